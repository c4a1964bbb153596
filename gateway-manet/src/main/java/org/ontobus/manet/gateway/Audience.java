package org.ontobus.manet.gateway;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.host.Counters;
import org.ontobus.manet.subscribing.Interest;
import org.ontobus.manet.subscribing.Reading;
import org.ontobus.manet.transcoding.Transcoder;

/**
 * What each peer wants, before any merging. It holds back what only a merged subscription has let through, and abridges the
 * rest no further than keeps it wanted. Safe for any thread.
 */
final class Audience {
    private final Counters counters;
    private Orders.Wishes wishes = Orders.Wishes.NONE;
    private @Nullable Reading<Interest> reading;
    private @Nullable Transcoder transcoder;
    private @Nullable Edition transcoded;

    Audience(Counters counters) {
        this.counters = counters;
    }

    synchronized void follow(Orders.Wishes now) {
        if (!now.equals(wishes)) {
            wishes = now;
            reading = null;
        }
    }

    boolean wants(Envelope envelope, Edition edition) {
        return !reading(edition).concerned(envelope, () -> {}).isEmpty();
    }

    /** The form for the radio, or null if nobody wants it. */
    @Nullable
    Envelope thin(Envelope full, Edition edition) {
        Reading<Interest> wanting = reading(edition);
        List<Interest> matched = wanting.match(full, () -> counters.count("filter.errors"));
        return matched.isEmpty() && !wants(full, edition)
                ? null
                : transcoder(edition)
                        .abridge(
                                full,
                                thin -> Set.copyOf(wanting.match(full.holding(thin), () -> {}))
                                        .containsAll(matched));
    }

    /** What could not be abridged as the present ontology says. */
    synchronized Map<String, Long> faults() {
        return transcoder == null
                ? Map.of()
                : Map.of(
                        "dropped.unreadable-image",
                        transcoder.unreadableImages(),
                        "gateway.unsimplified-places",
                        transcoder.unsimplifiedPlaces());
    }

    private synchronized Reading<Interest> reading(Edition edition) {
        if (reading == null || !reading.edition().equals(edition)) {
            reading = new Reading<>(edition, wishes.all().collect(Collectors.toMap(each -> each, each -> each)));
        }
        return reading;
    }

    private synchronized Transcoder transcoder(Edition edition) {
        if (transcoder == null || !edition.equals(transcoded)) {
            transcoder = new Transcoder(edition.ontology());
            transcoded = edition;
        }
        return transcoder;
    }
}
