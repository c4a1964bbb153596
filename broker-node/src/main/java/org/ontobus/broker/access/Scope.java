package org.ontobus.broker.access;

import static org.ontobus.broker.access.Foresight.isOneOf;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.TypeSystem;

/** One right's entries under one ontology. A name that is unknown or ambiguous gives nothing, and excepts all that it might mean. */
final class Scope {
    private static final int MOST_REMEMBERED = 4096;
    final List<String> doubts = new ArrayList<>();
    final boolean anyExcepted;
    private final Foresight foresight;
    private final TypeSystem types;
    private final Set<String> given = new HashSet<>();
    private final Set<String> excepted = new HashSet<>();
    private final List<List<String>> addresses = new ArrayList<>();
    private final boolean fromRoot;
    private final Map<String, Boolean> byIris = new ConcurrentHashMap<>();
    private final Map<EventType, Boolean> some = new ConcurrentHashMap<>();
    private final Map<EventType, Boolean> every = new ConcurrentHashMap<>();
    private final Map<EventType, Boolean> incidents = new ConcurrentHashMap<>();

    Scope(List<String> entries, Foresight foresight) {
        this.foresight = foresight;
        types = foresight.ontology.typeSystem();
        for (String entry : entries) {
            if (entry.startsWith(Grants.ADDRESS)) {
                addresses.add(segments(entry.substring(Grants.ADDRESS.length())));
            } else if (entry.startsWith(Grants.EXCEPT)) {
                resolve(entry.substring(1), excepted, true);
            } else {
                resolve(entry.equals(Grants.ALL) ? types.baseEvent().iri() : entry, given, false);
            }
        }
        fromRoot = given.contains(types.baseEvent().iri());
        anyExcepted = entries.stream().anyMatch(entry -> entry.startsWith(Grants.EXCEPT));
    }

    boolean coversAll() {
        return fromRoot && !anyExcepted;
    }

    boolean coversAny() {
        return !given.isEmpty();
    }

    boolean covers(List<EventType> all) {
        boolean covered = fromRoot;
        for (int i = 0; i < all.size(); i++) {
            String iri = all.get(i).iri();
            if (excepted.contains(iri)) {
                return false;
            }
            covered = covered || given.contains(iri);
        }
        return covered;
    }

    /** A stored event also has the supertypes that its types have got since. */
    boolean covers(@Nullable String iris) {
        if (iris == null || coversAll()) {
            return coversAll();
        } else if (byIris.size() > MOST_REMEMBERED) {
            byIris.clear();
        }
        return byIris.computeIfAbsent(iris, unused -> {
            Set<String> all = new HashSet<>(List.of(iris.split(" ", -1)));
            List.copyOf(all).stream()
                    .map(types::typeWithIri)
                    .filter(Objects::nonNull)
                    .forEach(type -> type.lineage().forEach(each -> all.add(each.iri())));
            return Collections.disjoint(all, excepted) && (fromRoot || !Collections.disjoint(all, given));
        });
    }

    boolean coversSome(EventType type) {
        return covers(type.lineage())
                || (!isOneOf(type, excepted)
                        && some.computeIfAbsent(
                                type,
                                unused -> foresight
                                        .kinds(type)
                                        .anyMatch(kind ->
                                                !isOneOf(kind, excepted) && foresight.mayBeOneOf(kind, given))));
    }

    boolean coversEvery(EventType type) {
        return covers(type.lineage())
                && (excepted.isEmpty() || every.computeIfAbsent(type, unused -> !foresight.mayCombine(type, excepted)));
    }

    boolean coversComputed(EventType type) {
        return coversAll()
                || (coversEvery(type)
                        && !incidents.computeIfAbsent(
                                type, unused -> foresight.kinds(type).anyMatch(Clearance::isIncident)));
    }

    /** The address may itself be a pattern, and is covered if all that it stands for is. */
    boolean coversAddress(String address) {
        List<String> segments = segments(address);
        return addresses.stream().anyMatch(pattern -> includes(pattern, segments));
    }

    private void resolve(String name, Set<String> into, boolean widely) {
        try {
            EventType type = types.type(name);
            into.add(type.iri());
            into.addAll(type.terms());
        } catch (RefusedException e) {
            doubts.add(e.problems().get(0).toString());
            if (widely) {
                into.add(name);
                types.typeNames().candidates(name).stream()
                        .map(types::typeWithIri)
                        .filter(Objects::nonNull)
                        .forEach(type -> into.addAll(type.terms()));
            }
        }
    }

    private static List<String> segments(String address) {
        return List.of(address.split("\\.", -1));
    }

    private static boolean includes(List<String> pattern, List<String> address) {
        for (int i = 0; i < pattern.size(); i++) {
            String segment = pattern.get(i);
            if (segment.equals("#") && i == pattern.size() - 1) {
                return true;
            } else if (i == address.size()
                    || address.get(i).equals("#")
                    || !(segment.equals("*") || segment.equals(address.get(i)))) {
                return false;
            }
        }
        return pattern.size() == address.size();
    }
}
