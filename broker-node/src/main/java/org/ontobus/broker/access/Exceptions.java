package org.ontobus.broker.access;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ontobus.ontology.Ontology;

/** The types that some reader, on any node, has as an exception. Safe for any thread. */
final class Exceptions {
    private final Supplier<Ontology> ontology;
    private final Map<String, List<String>> byHolder = new HashMap<>();
    private volatile List<User> standIns = List.of();

    Exceptions(Supplier<Ontology> ontology) {
        this.ontology = ontology;
    }

    /** As {@link Logins#exceptions} describes them. */
    List<User> standIns() {
        return standIns;
    }

    /** These take the place of the holder's earlier grants. */
    synchronized void note(String holder, List<Grants> given) {
        List<String> entries = given.stream()
                .flatMap(
                        grants -> Stream.concat(grants.of(Right.SUBSCRIBE).stream(), grants.of(Right.GATEWAY).stream()))
                .filter(entry -> entry.startsWith(Grants.EXCEPT))
                .toList();
        if (entries.equals(byHolder.getOrDefault(holder, List.of()))) {
            return;
        }
        byHolder.compute(holder, (unused, before) -> entries.isEmpty() ? null : entries);
        standIns = byHolder.values().stream()
                .flatMap(List::stream)
                .distinct()
                .map(this::allBut)
                .toList();
    }

    private User allBut(String exception) {
        Grants rest = new Grants(Map.of(Right.SUBSCRIBE, List.of(Grants.ALL, exception)));
        return new Account(exception.substring(Grants.EXCEPT.length()), () -> rest, ontology);
    }
}
