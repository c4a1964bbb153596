package org.ontobus.broker.access;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The types that some reader, on any node, has as an exception. Safe for any thread. */
final class Exceptions {
    private final Supplier<Foresight> foresight;
    private final Map<String, List<String>> byHolder = new HashMap<>();
    private volatile List<User> standIns = List.of();

    Exceptions(Supplier<Foresight> foresight) {
        this.foresight = foresight;
    }

    /** As {@link Logins#exceptions} describes them. */
    List<User> standIns() {
        return standIns;
    }

    /** Where events have widened an exception beyond what the ontology shows. */
    Stream<String> warnings() {
        Foresight now = foresight.get();
        Foresight declared = new Foresight(now.ontology, Set.of());
        return standIns.stream().flatMap(reader -> {
            Scope before = new Scope(List.of(Grants.ALL, Grants.EXCEPT + reader.name()), declared);
            return now.mixed()
                    .filter(type -> !reader.mayEvery(Right.SUBSCRIBE, type) && before.coversEvery(type))
                    .map(type -> "an event has been both " + type.name() + " and " + reader.name()
                            + ", so users with that exception see no query, rule or incident on " + type.name());
        });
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
        return new Account(exception.substring(Grants.EXCEPT.length()), () -> rest, foresight);
    }
}
