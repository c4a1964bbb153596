package org.ontobus.broker.access;

import static java.util.stream.Collectors.flatMapping;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.TypeSystem;

/** Which types one event can have together: as one ontology foresees, or as {@link Mixtures} has noted. Immutable. */
public final class Foresight {
    final Ontology ontology;
    final Set<String> mixtures;
    private final TypeSystem types;
    private final List<Set<EventType>> noted;

    Foresight(Ontology ontology, Set<String> mixtures) {
        this.ontology = ontology;
        this.mixtures = mixtures;
        types = ontology.typeSystem();
        noted = List.copyOf(mixtures.stream()
                .collect(groupingBy(
                        mixture -> mixture.startsWith(Mixtures.POOLED) ? Mixtures.POOLED : mixture,
                        flatMapping(this::resolve, toSet())))
                .values());
    }

    /** Whether an event that counts as one of this type can also have one of those. */
    boolean mayCombine(EventType type, Set<String> iris) {
        Set<EventType> kinds = kinds(type).collect(toSet());
        return kinds.stream().anyMatch(kind -> mayBeOneOf(kind, iris))
                || joins(types.byProperties(), kinds, kind -> mayBeOneOf(kind, iris))
                // These name their defined classes too.
                || joins(noted, kinds, kind -> isOneOf(kind, iris));
    }

    /** Whether it knows that each two of these types can be together. */
    boolean foresees(List<EventType> all) {
        return all.stream()
                .allMatch(one -> all.stream()
                        .allMatch(other -> one.isA(other) || other.isA(one) || mayCombine(one, Set.of(other.iri()))));
    }

    /** The types that are in some mixture. */
    Stream<EventType> mixed() {
        return noted.stream().flatMap(Set::stream).distinct().sorted(Comparator.comparing(EventType::iri));
    }

    /** The types that an event which counts as one of this type can have as its own. */
    Stream<EventType> kinds(EventType type) {
        return types.subtypes(type).stream()
                .flatMap(each -> types.isDefined(each)
                        ? Stream.concat(Stream.of(each), types.qualifying(each).stream())
                        : Stream.of(each));
    }

    boolean mayBeOneOf(EventType kind, Set<String> iris) {
        return isOneOf(kind, iris)
                || types.types().stream()
                        .anyMatch(each -> types.isDefined(each)
                                && isOneOf(each, iris)
                                && types.qualifying(each).stream().anyMatch(kind::isA));
    }

    static boolean isOneOf(EventType type, Set<String> iris) {
        return type.lineage().stream().anyMatch(each -> iris.contains(each.iri()));
    }

    private static boolean joins(List<Set<EventType>> groups, Set<EventType> kinds, Predicate<EventType> other) {
        return groups.stream()
                .anyMatch(group ->
                        !Collections.disjoint(kinds, group) && group.stream().anyMatch(other));
    }

    private Stream<EventType> resolve(String mixture) {
        return Stream.of(mixture.split(" ", -1)).map(types::typeWithIri).filter(Objects::nonNull);
    }
}
