package org.ontobus.manet.lives;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.host.Lapsing;
import org.ontobus.manet.subscribing.Interest;
import org.ontobus.manet.subscribing.Reading;
import org.ontobus.manet.subscribing.Subscriptions;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Life;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Property;
import org.ontobus.subscription.Filter;
import org.ontobus.subscription.sql.GivenOptions;

/**
 * Picks what one subscription gets of the events that come for it. If it follows, those include every event that ends any
 * other, since nobody else knows what it has had.
 */
final class Follower {
    private static final int MAX_FOLLOWED = 20_000;
    private static final int MAX_ENDERS = 256;

    private final Host host;
    private final Interest interest;
    private final boolean follows;
    private final Fates got;
    private final Lapsing<String, Ender> enders;
    private @Nullable Reading<Interest> reading;

    /** One that may have overtaken what it ends. {@code withheld} if it has not been delivered. */
    private record Ender(Fate fate, Envelope envelope, Edition edition, boolean withheld) {
        /** What it inherits was ended by updates that it has replaced, and the gateway may have sent one before it knew. */
        boolean hasOvertaken(Fate other) {
            return fate.hasOvertaken(other)
                    || (other.timeMs() < fate.timeMs()
                            && other.publisher().equals(fate.publisher())
                            && !Collections.disjoint(Fate.inherited(envelope), other.ends()));
        }
    }

    Follower(Host host, Interest interest, boolean follows, @Nullable String shelved) {
        this.host = host;
        this.interest = new Interest(
                interest.type(),
                interest.channel(),
                GivenOptions.withoutLives(interest.selector()),
                interest.resolution());
        this.follows = follows;
        got = new Fates(host, MAX_FOLLOWED, follows ? shelved : null);
        enders = new Lapsing<>(host.agenda(), Subscriptions.WINDOW.toMillis(), MAX_ENDERS);
    }

    /** What to deliver now: this event, or nothing, or in its place those that have overtaken it. */
    List<Envelope> take(Envelope envelope, Edition edition) {
        Fate fate = Fate.of(envelope);
        boolean matches = !reading(edition).match(envelope, () -> {}).isEmpty();
        List<String> inherited = Fate.inherited(envelope);
        boolean endsOne = !got.endedBy(fate.alsoEnding(asForebears(inherited))).isEmpty();
        boolean followed = !matches && endsOne && !hasStandIn(envelope.event(), edition);
        if (!matches && !followed) {
            note(new Ender(fate, envelope, edition, true));
            return List.of();
        }
        if (follows) {
            got.add(fate.alsoNamed(asForebears(fate.ends())));
        }
        List<Ender> later = fate.cancellation()
                ? List.of()
                : enders.values().stream()
                        .filter(each -> each.hasOvertaken(fate))
                        .toList();
        note(new Ender(fate, envelope, edition, false));
        if (later.isEmpty()) {
            return List.of(followed ? envelope.marked(Lifeline.FOLLOWED, true) : envelope);
        }
        host.counters().drop("superseded");
        // Only if the subscriber has something that this would have ended need it hear of what came of that.
        return !endsOne
                ? List.of()
                : later.stream()
                        .filter(each -> each.withheld)
                        .flatMap(each -> take(each.envelope, each.edition).stream())
                        .toList();
    }

    /** An heir names only where a run of skipped updates began. One of those that did arrive is known by the same beginning. */
    private static List<String> asForebears(List<String> names) {
        return names.stream().map(name -> "after " + name).toList();
    }

    private void note(Ender ender) {
        if (!ender.fate.ends().isEmpty()) {
            enders.put(ender.fate.id(), ender);
        }
    }

    /** Whether it is of another type, and its document gave an event of the subscription's type that says the same. */
    private boolean hasStandIn(Event event, Edition edition) {
        Ontology ontology = edition.ontology();
        Filter filter = reading(edition).filter(interest);
        if (filter == null || event.types().contains(filter.type())) {
            return false;
        }
        EventType source = ontology.typeSystem().typeWithIri(event.sourceType());
        if (source != null && source.isA(filter.type())) {
            return source.shape().members().stream()
                    .anyMatch(member -> member.property().lifePart() == Property.LifePart.CANCELS
                            || member.property().lifePart() == Property.LifePart.SUPERSEDES);
        }
        try {
            return reading(edition).leadsTo(event.type().iri(), interest)
                    && new EventReader(ontology)
                            .read(Format.JSONLD.write(event)).events().stream()
                                    .anyMatch(made -> made.types().contains(filter.type())
                                            && !Life.of(made).ends().isEmpty());
        } catch (RefusedException abridged) {
            return false;
        }
    }

    private Reading<Interest> reading(Edition edition) {
        if (reading == null || !reading.edition().equals(edition)) {
            reading = new Reading<>(edition, Map.of(interest, interest));
        }
        return reading;
    }
}
