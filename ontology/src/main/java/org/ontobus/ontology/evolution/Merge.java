package org.ontobus.ontology.evolution;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.loading.FileIdentity;
import org.ontobus.ontology.syntax.SchemaFile;

/**
 * A set of schema files after a push. A pushed file takes the place of its earlier version, and all others stay.
 *
 * @param schemas the files, in the order in which they load
 * @param replaced for the name of each pushed file as it is kept, the names of the files whose place it takes
 */
public record Merge(Schemas schemas, Map<String, List<String>> replaced) {
    /** Throws a {@link RefusedException} if a pushed file is malformed. */
    public static Merge of(List<SchemaFile> present, List<SchemaFile> pushed) {
        List<FileIdentity> old = present.stream().map(FileIdentity::of).toList();
        List<FileIdentity> fresh = pushed.stream().map(FileIdentity::of).toList();
        IdentityHashMap<FileIdentity, FileIdentity> successors = new IdentityHashMap<>();
        for (FileIdentity file : old) {
            Stream.concat(
                            fresh.stream()
                                    .filter(each -> each.file()
                                            .name()
                                            .equals(file.file().name())),
                            fresh.stream().filter(file::isVersionOf))
                    .findFirst()
                    .ifPresent(successor -> successors.put(file, successor));
        }
        List<FileIdentity> staying =
                old.stream().filter(file -> !successors.containsKey(file)).toList();
        Map<String, SchemaFile> files = new LinkedHashMap<>();
        Map<String, List<String>> replaced = new LinkedHashMap<>();
        Set<String> placed = new HashSet<>();
        for (FileIdentity file : old) {
            FileIdentity successor = successors.get(file);
            SchemaFile kept = successor == null ? file.file() : successor.file();
            if (successor != null
                    && file.part()
                    && !kept.name().equals(file.file().name())
                    && staying.stream().anyMatch(each -> each.mentions(file))) {
                // A file that stays looks for this part where it was. Sent alone, the new one is meant for that file.
                if (fresh.stream().anyMatch(each -> each.mentions(successor))) {
                    files.put(file.file().name(), file.file());
                    continue;
                }
                kept = new SchemaFile(file.file().name(), kept.text());
            }
            files.put(kept.name(), kept);
            if (successor != null) {
                placed.add(successor.file().name());
                replaced.computeIfAbsent(kept.name(), unused -> new ArrayList<>())
                        .add(file.file().name());
            }
        }
        pushed.stream().filter(file -> !placed.contains(file.name())).forEach(file -> {
            files.put(file.name(), file);
            replaced.put(file.name(), List.of());
        });
        return new Merge(new Schemas(List.copyOf(files.values())), replaced);
    }
}
