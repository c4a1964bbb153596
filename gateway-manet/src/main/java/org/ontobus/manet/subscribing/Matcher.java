package org.ontobus.manet.subscribing;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.host.Counters;
import org.ontobus.manet.summary.Advert;
import org.ontobus.manet.summary.Bloom;
import org.ontobus.manet.summary.Summary;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.types.EventType;

/**
 * Matches events of any edition against a fixed set of interests. An event is taken as its publisher read it. Only where
 * that edition makes nothing of it for an interest, and one that this node prefers does, is it read again there.
 */
public final class Matcher<T> {
    private static final int MAX_READINGS = 8;
    private static final int MAX_SUMMARIES = 256;

    private final Map<T, Interest> interests;
    private final List<Edition> preferred;
    private final Counters counters;
    private final Map<Integer, Reading<T>> readings = new HashMap<>();
    private final Map<List<Integer>, Summary> summaries = new HashMap<>();
    private final Map<EventType, Map<Reading<T>, Set<T>>> rereaders = new HashMap<>();

    /** An event, in the edition in which it matched these. */
    public record Match<T>(Envelope envelope, Edition edition, List<T> keys) {}

    public Matcher(Map<T, Interest> interests, List<Edition> preferred, Counters counters) {
        this.interests = new LinkedHashMap<>(interests);
        this.preferred = preferred;
        this.counters = counters;
    }

    /** Admits the digest of each advertised event in which {@link #match} would find anything. */
    public Summary summary(Edition edition, Advert advert, boolean byContent) {
        if (summaries.size() >= MAX_SUMMARIES) {
            summaries.clear();
        }
        return summaries.computeIfAbsent(
                List.of(edition.id(), advert.types()),
                unused -> edition.ontology().types().stream()
                        .filter(type -> advert.mayHave(edition.digester().tag(type)))
                        .map(type -> summary(edition, type, byContent))
                        .reduce(reading(edition).hasFollowers() ? Summary.ENDINGS : Summary.NOTHING, Summary::or));
    }

    public List<Match<T>> match(Envelope envelope, Edition edition) {
        List<Match<T>> matches = new ArrayList<>();
        collect(envelope, reading(edition), interests.keySet(), matches);
        rereaders(edition, envelope.event().type()).forEach((reading, keys) -> {
            try {
                Rereading.of(envelope, edition, reading.edition())
                        .forEach(each -> collect(each, reading, keys, matches));
            } catch (RefusedException e) {
                counters.drop("invalid-here");
            }
        });
        return matches;
    }

    private void collect(Envelope envelope, Reading<T> reading, Set<T> among, List<Match<T>> matches) {
        List<T> keys = reading.concerned(envelope, () -> counters.count("filter.errors")).stream()
                .filter(among::contains)
                .toList();
        if (!keys.isEmpty()) {
            matches.add(new Match<>(envelope, reading.edition(), keys));
        }
    }

    private Summary summary(Edition edition, EventType type, boolean byContent) {
        Summary whole = Summary.of(Bloom.of(edition.digester().tag(type)));
        if (!rereaders(edition, type).isEmpty()) {
            return whole;
        }
        Summary narrow = reading(edition).summary(type);
        return byContent || narrow.isEmpty() ? narrow : whole;
    }

    private Map<Reading<T>, Set<T>> rereaders(Edition edition, EventType type) {
        Map<Reading<T>, Set<T>> found = rereaders.get(type);
        if (found != null) {
            return found;
        }
        found = new LinkedHashMap<>();
        for (T key : interests.keySet()) {
            Reading<T> better = reading(edition).leadsTo(type.iri(), key)
                    ? null
                    : preferred.stream()
                            .map(this::reading)
                            .filter(each -> each.leadsTo(type.iri(), key))
                            .findFirst()
                            .orElse(null);
            if (better != null) {
                found.computeIfAbsent(better, unused -> new HashSet<>()).add(key);
            }
        }
        rereaders.put(type, found);
        return found;
    }

    private Reading<T> reading(Edition edition) {
        Reading<T> reading = readings.get(edition.id());
        // An edition that was put away and compiled again has new types.
        if (reading == null || !reading.edition().equals(edition)) {
            if (reading != null || readings.size() >= MAX_READINGS) {
                readings.clear();
                rereaders.clear();
            }
            reading = new Reading<>(edition, interests);
            readings.put(edition.id(), reading);
        }
        return reading;
    }
}
