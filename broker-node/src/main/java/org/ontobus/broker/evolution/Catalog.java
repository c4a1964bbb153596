package org.ontobus.broker.evolution;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.ontobus.broker.storage.Revision;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.types.EventType;

/**
 * What a node's schemas are now.
 *
 * @param revision the number of the latest change
 * @param ontology the ontology's version
 * @param types its types, by name
 * @param files its files, in the order in which they load
 * @param history the revisions that are kept, oldest first
 */
public record Catalog(
        int revision, String ontology, List<Type> types, List<Revision.FileEntry> files, List<Entry> history) {
    /** One type, with the names of its direct parents. Its owner is empty if anyone may change it. */
    public record Type(
            String name, String iri, int version, String owner, List<String> parents, boolean requiresAdvertisement) {}

    /** One revision, with the names of the files that it brought. */
    public record Entry(int revision, String time, String author, String action, String ontology, List<String> files) {}

    static Catalog of(List<Revision> revisions, Ontology ontology) {
        Revision head = revisions.get(revisions.size() - 1);
        List<Type> types = ontology.types().stream()
                .map(type -> {
                    Revision.TypeEntry entry = head.types().getOrDefault(type.iri(), new Revision.TypeEntry("", 1));
                    return new Type(
                            type.name(),
                            type.iri(),
                            entry.version(),
                            entry.owner(),
                            parents(type),
                            ontology.policies().requiresAdvertisement(type));
                })
                .sorted(Comparator.comparing(Type::name).thenComparing(Type::iri))
                .toList();
        List<Entry> history = new ArrayList<>();
        List<Revision.FileEntry> earlier = List.of();
        for (Revision revision : revisions) {
            Set<String> known = earlier.stream().map(Revision.FileEntry::digest).collect(Collectors.toSet());
            history.add(new Entry(
                    revision.number(),
                    revision.time(),
                    revision.author(),
                    revision.action(),
                    revision.ontology(),
                    revision.files().stream()
                            .filter(file -> !known.contains(file.digest()))
                            .map(Revision.FileEntry::name)
                            .toList()));
            earlier = revision.files();
        }
        return new Catalog(head.number(), ontology.version(), types, head.files(), history);
    }

    private static List<String> parents(EventType type) {
        List<EventType> ancestors = type.lineage().subList(1, type.lineage().size());
        return ancestors.stream()
                .filter(parent -> ancestors.stream().noneMatch(other -> !other.equals(parent) && other.isA(parent)))
                .map(EventType::name)
                .toList();
    }
}
