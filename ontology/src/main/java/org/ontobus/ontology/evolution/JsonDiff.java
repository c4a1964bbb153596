package org.ontobus.ontology.evolution;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.ContextFiles;
import org.ontobus.ontology.syntax.Json;
import org.ontobus.ontology.syntax.JsonContext;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.TypeSystem;

/** Compares how JSON is read: the JSON-LD contexts, and the types of CloudEvents. */
final class JsonDiff {
    private final Side before;
    private final Side after;

    /** What a context says of a key: the IRI or keyword that it stands for, if that is known, and all else. */
    private record Meaning(String iri, String rest) {}

    JsonDiff(Ontology before, Ontology after) {
        this.before = new Side(before);
        this.after = new Side(after);
    }

    List<Finding> compare(EventType was, EventType now) {
        List<Finding> found = new ArrayList<>();
        before.cloudTypes.forEach((name, type) -> {
            EventType still = after.cloudTypes.get(name);
            if (type.equals(was) && (still == null || !still.isA(now))) {
                String source = "the CloudEvent type " + name;
                found.add(Finding.of(Change.Breaks.BOTH, "", "is no longer " + source)
                        .with(new Loss(was.iri(), source)));
            }
        });
        after.cloudTypes.forEach((name, type) -> {
            if (type.equals(now) && !before.cloudTypes.containsKey(name)) {
                found.add(Finding.compatible("", "is now the CloudEvent type " + name));
            }
        });
        EventType holder = before.holder(was);
        compare(before.ofType.get(holder), after.ofType.get(after.holder(now)), "its context", was, holder, found);
        return found;
    }

    /** The contexts that documents name themselves, which an event of any type may do. */
    List<Finding> compareNamed() {
        List<Finding> found = new ArrayList<>();
        EventType any = before.ontology.baseEvent();
        before.named.forEach((name, file) -> {
            String still = after.fileFor(name);
            if (still == null) {
                found.add(Finding.of(Change.Breaks.PUBLISHERS, "", "can no longer name the context " + name));
            } else {
                compare(file, still, "the context " + name, any, any, found);
            }
        });
        return found;
    }

    private void compare(
            @Nullable String oldFile,
            @Nullable String newFile,
            String context,
            EventType type,
            EventType holder,
            List<Finding> found) {
        Map<String, Meaning> was = before.meanings(oldFile);
        Map<String, Meaning> now = after.meanings(newFile);
        was.forEach((key, meaning) -> {
            if (!meaning.equals(now.get(key))) {
                String what =
                        now.containsKey(key) ? "reads the key " + key + " differently" : "has lost the key " + key;
                // A keyword, such as @type or @nest, bears on the whole event.
                String term = meaning.iri.startsWith("@") || key.equals("@vocab") ? holder.iri() : meaning.iri;
                found.add(Finding.of(Change.Breaks.BOTH, "", what + " in " + context)
                        .with(new Loss(term, "the JSON key " + key)));
            }
        });
        now.forEach((key, meaning) -> {
            if (was.containsKey(key)) {
                return;
            }
            // Until now, the key went by the vocabulary, or else by the name of a property.
            Meaning vocabulary = was.get("@vocab");
            Property meant = after.ontology.typeSystem().property(meaning.iri);
            Optional<String> displaced = (vocabulary != null
                            ? Stream.of(vocabulary.iri + key).filter(before.ontology.typeSystem()::hasProperty)
                            : type.shape().named(key).stream()
                                    .map(member -> member.property().iri()))
                    .filter(iri -> !after.ontology.typeSystem().property(iri).equals(meant))
                    .findFirst();
            Finding different =
                    Finding.of(Change.Breaks.BOTH, "", "reads the key " + key + " differently in " + context);
            if (displaced.isPresent()) {
                found.add(different.with(new Loss(displaced.get(), "the JSON key " + key)));
            } else {
                found.add(
                        key.startsWith("@")
                                ? different
                                : Finding.compatible("", "has the new key " + key + " in " + context));
            }
        });
    }

    /** What one ontology says of JSON. */
    private static final class Side {
        final Ontology ontology;
        final Map<String, EventType> cloudTypes = new TreeMap<>();
        final Map<EventType, String> ofType = new HashMap<>();

        /** The files of the other contexts, by their URL or else their file name. */
        final Map<String, String> named = new TreeMap<>();

        private final ContextFiles files;
        private final Map<String, Map<String, Meaning>> known = new HashMap<>();

        Side(Ontology ontology) {
            this.ontology = ontology;
            TypeSystem types = ontology.typeSystem();
            for (Stated each : ontology.statements().with("ob:cloudEventType")) {
                cloudTypes.put(
                        each.text(),
                        Objects.requireNonNull(types.typeWithIri(each.subject().toString())));
            }
            for (Stated each : ontology.statements().with("ob:context")) {
                String file = new SchemaFile(each.file(), "").sibling(each.text());
                EventType type = types.typeWithIri(each.subject().toString());
                if (type == null) {
                    named.put(each.subject().toString(), file);
                } else {
                    ofType.put(type, file);
                }
            }
            files = ContextFiles.among(ontology.schemas().files()).answering(named);
            ontology.schemas().files().stream()
                    .filter(file -> files.names().contains(file.name()) && ContextFiles.isOnlyContext(file))
                    .map(SchemaFile::name)
                    .filter(file -> !ofType.containsValue(file) && !named.containsValue(file))
                    .forEach(file -> {
                        String name = file.substring(file.lastIndexOf('/') + 1);
                        named.put(fileFor(name) == null ? file : name, file);
                    });
        }

        /** The nearest of the type's lineage that has a context, or else the root. */
        EventType holder(EventType type) {
            return type.lineage().stream()
                    .filter(ofType::containsKey)
                    .findFirst()
                    .orElse(ontology.baseEvent());
        }

        @Nullable
        String fileFor(String url) {
            try {
                return files.fileFor(url, 0);
            } catch (RefusedException notLoaded) {
                return null;
            }
        }

        Map<String, Meaning> meanings(@Nullable String file) {
            return file == null ? Map.of() : known.computeIfAbsent(file, this::read);
        }

        private Map<String, Meaning> read(String file) {
            Map<String, Json> entries = new TreeMap<>();
            gather(file, new HashSet<>(), entries);
            entries.keySet().removeAll(Set.of("@version", "@protected"));
            Map<String, Meaning> meanings = new TreeMap<>();
            JsonContext empty = new JsonContext(files);
            entries.forEach((key, definition) -> {
                Json id = definition.isObject() ? definition.get("@id") : definition;
                String written = id == null ? key : id.text();
                String iri;
                try {
                    iri = key.startsWith("@") ? written : empty.withFile(file).name(key);
                } catch (JsonContext.Beyond | RefusedException notPlain) {
                    iri = written;
                }
                meanings.put(key, new Meaning(Objects.requireNonNullElse(iri, written), text(definition, "@id")));
            });
            return meanings;
        }

        /** The definitions in a file and in those that it includes, of which the later win. */
        private void gather(@Nullable String file, Set<String> open, Map<String, Json> entries) {
            if (file == null || !open.add(file)) {
                return;
            }
            for (Json layer : files.context(file).items()) {
                Json included = layer.isObject() ? layer.get("@import") : layer;
                if (layer.isNull()) {
                    entries.clear();
                } else if (included != null) {
                    gather(fileFor(included.text()), open, entries);
                }
                layer.children().forEach(entry -> entries.put(entry.key(), entry));
            }
        }

        /** What a value holds but for one key, whatever the order of its keys. */
        private static String text(Json value, String except) {
            Stream<String> parts = value.children().stream()
                    .filter(each -> !each.key().equals(except))
                    .map(each -> each.key() + ":" + (each.isScalar() ? each.toString() : text(each, "@version")));
            return (value.isObject() ? parts.sorted() : parts).collect(Collectors.joining(",", "{", "}"));
        }
    }
}
