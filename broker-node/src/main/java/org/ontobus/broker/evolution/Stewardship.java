package org.ontobus.broker.evolution;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.storage.Revision;
import org.ontobus.broker.storage.Revision.TypeEntry;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.evolution.Change;
import org.ontobus.ontology.evolution.OntologyDiff;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.types.EventType;

/** Keeps the owners and versions of types from one revision to the next. */
final class Stewardship {
    private static final int MAX_NAMED = 20;

    private Stewardship() {}

    /** The types after a change, with new ones given to its author. {@code diff} is null if there is nothing to compare with. */
    static Map<String, TypeEntry> types(
            Ontology after, @Nullable OntologyDiff diff, List<Revision> history, String author) {
        Map<String, TypeEntry> earlier =
                history.isEmpty() ? Map.of() : history.get(history.size() - 1).types();
        Set<String> changed = diff == null
                ? Set.of()
                : diff.changes().stream().map(Change::type).collect(Collectors.toSet());
        Map<String, TypeEntry> types = new TreeMap<>();
        for (EventType type : after.types()) {
            String known = type.terms().stream()
                    .filter(earlier::containsKey)
                    .findFirst()
                    .orElse(type.iri());
            TypeEntry entry = earlier.get(known);
            EventType was = diff == null ? null : diff.before().typeSystem().typeWithIri(known);
            boolean same = diff != null && was != null && !diff.differs(was) && !changed.contains(known);
            int version = entry != null && same
                    ? entry.version()
                    : 1
                            + history.stream()
                                    .map(revision -> revision.types().get(known))
                                    .filter(Objects::nonNull)
                                    .mapToInt(TypeEntry::version)
                                    .max()
                                    .orElse(0);
            types.put(
                    type.iri(),
                    new TypeEntry(
                            Objects.requireNonNullElse(
                                    after.policies().owner(type), entry == null ? author : entry.owner()),
                            version));
        }
        return types;
    }

    /** What a change does to the types and files of owners other than its author. */
    static List<Problem> trespasses(OntologyDiff diff, Proposal proposal, Revision head, String author) {
        Set<String> going = proposal.changes().stream()
                .flatMap(change -> change.replaces().stream())
                .collect(Collectors.toSet());
        Stream<Map.Entry<String, String>> types = head.types().entrySet().stream()
                .filter(type -> diff.altered().contains(type.getKey()))
                .map(type -> Map.entry(
                        "the type " + Names.localName(type.getKey()),
                        type.getValue().owner()));
        // A file that names its types' owners has handed them over, and they answer for it.
        Set<String> named = diff.before().types().stream()
                .filter(type -> diff.altered().contains(type.iri()))
                .map(diff.before().policies()::owner)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
        Stream<Map.Entry<String, String>> files = head.files().stream()
                .filter(file -> going.contains(file.name()) && !named.contains(author))
                .map(file -> Map.entry("the file " + file.name(), file.owner()));
        return Stream.concat(types, files)
                .filter(owned ->
                        !owned.getValue().isEmpty() && !owned.getValue().equals(author))
                .limit(MAX_NAMED)
                .map(owned -> Problem.of(
                                Code.NOT_OWNER,
                                owned.getKey() + " belongs to " + owned.getValue()
                                        + ", and only its owner may change it")
                        .withFound(author))
                .toList();
    }
}
