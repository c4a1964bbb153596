package org.ontobus.broker.hermes;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.ontobus.broker.routing.Admission;
import org.ontobus.broker.routing.Publication;
import org.ontobus.broker.storage.HermesStore;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.loading.TypePolicies;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.types.EventType;

/**
 * Which publishers have advertised which types. Those of a publisher with a name are stored; those of an anonymous one
 * end with its connection. Safe for any thread, and checked without a lock.
 */
public final class Advertisements implements Admission {
    private final HermesStore store;
    private final Map<String, Set<String>> byName = new ConcurrentHashMap<>();
    private final Map<String, Set<String>> byConnection = new ConcurrentHashMap<>();

    /** The IRIs of the types that one publisher has advertised. */
    public record Advertiser(String publisher, List<String> types) {}

    public Advertisements(HermesStore store) {
        this.store = store;
        store.advertisements()
                .forEach((publisher, advertised) -> byName.put(publisher, Set.copyOf(advertised.types())));
    }

    /** An event that a mapping makes is covered by an advertisement of what the publisher sent. */
    @Override
    public void check(Publication publication, Ontology ontology, List<Event> events) {
        TypePolicies policies = ontology.policies();
        if (!policies.anyRequiresAdvertisement()) {
            return;
        }
        Set<String> advertised = of(publication);
        for (Event event : events) {
            EventType source = ontology.typeSystem().typeWithIri(event.sourceType());
            Optional<EventType> demanding = event.types().stream()
                    .filter(policies::requiresAdvertisement)
                    .findFirst();
            if (demanding.isPresent()
                    && Stream.concat(
                                    event.types().stream(), source == null ? Stream.empty() : source.lineage().stream())
                            .allMatch(type -> Collections.disjoint(type.terms(), advertised))) {
                throw new RefusedException(Problem.of(
                                Code.NOT_ADVERTISED,
                                demanding.get().name() + " requires an advertisement, and " + publication.publisher()
                                        + " has sent none")
                        .withAllowed("a Hermes advertisement of the type or an ancestor, before the first event"));
            }
        }
    }

    public List<Advertiser> list() {
        return Stream.concat(
                        new TreeMap<>(byName).entrySet().stream(),
                        byConnection.values().stream().map(types -> Map.entry(Publication.ANONYMOUS, types)))
                .map(each -> new Advertiser(
                        each.getKey(), each.getValue().stream().sorted().toList()))
                .toList();
    }

    public void disconnected(String connection) {
        byConnection.remove(connection);
    }

    synchronized void set(Publication publication, EventType type, boolean advertised) {
        Set<String> types = new TreeSet<>(of(publication));
        types.removeAll(type.terms());
        if (advertised) {
            types.add(type.iri());
        }
        boolean named = !publication.publisher().equals(Publication.ANONYMOUS);
        if (named) {
            store.save(publication.publisher(), new HermesStore.Advertised(List.copyOf(types)));
        }
        (named ? byName : byConnection)
                .compute(
                        named ? publication.publisher() : publication.connection(),
                        (key, earlier) -> types.isEmpty() ? null : types);
    }

    private Set<String> of(Publication publication) {
        return publication.publisher().equals(Publication.ANONYMOUS)
                ? byConnection.getOrDefault(publication.connection(), Set.of())
                : byName.getOrDefault(publication.publisher(), Set.of());
    }
}
