package org.ontobus.ontology.reading;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.syntax.ContextFiles;
import org.ontobus.ontology.syntax.JsonContext;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.TypeSystem;

/** What the schemas say about JSON: the contexts of types and URLs, and the types of CloudEvents. Safe for any thread. */
final class JsonPlan {
    final JsonKeys keys;
    final ContextFiles files;
    final JsonContext empty;
    private final Map<EventType, Bound> contexts = new HashMap<>();
    private final Map<String, String> cloudTypes = new HashMap<>();

    /** A context's file, and the class that it was given to. */
    record Bound(String term, String file) {}

    JsonPlan(List<SchemaFile> schemas, TypeSystem types, Statements statements, Report report) {
        ContextFiles loaded = ContextFiles.among(schemas);
        Map<String, String> urls = new HashMap<>();
        for (Stated statement : statements.with("ob:context")) {
            String subject = statements.take(statement).subject().toString();
            String file = new SchemaFile(statement.file(), "").sibling(statement.text());
            EventType type = types.typeWithIri(subject);
            if (!loaded.names().contains(file)) {
                report.error(statement.place(notAContext(
                        statement, schemas.stream().anyMatch(each -> each.name().equals(file)))));
            } else if (type == null && !subject.matches("https?://[^#]*")) {
                report.error(statement.place(noType(statement, types)));
            } else if (type == null) {
                refuseSecond(statement, urls.put(subject, file), file, report);
            } else {
                Bound before = contexts.put(type, new Bound(subject, file));
                refuseSecond(statement, before == null ? null : before.file, file, report);
            }
        }
        for (Stated statement : statements.with("ob:cloudEventType")) {
            String term = statements.take(statement).subject().toString();
            String before = cloudTypes.put(statement.text(), term);
            if (types.typeWithIri(term) == null) {
                report.error(statement.place(noType(statement, types)));
            } else if (before != null && !before.equals(term)) {
                report.error(statement.place(
                        Problem.of(Code.BAD_SCHEMA, "this type of CloudEvent is also given to " + before)
                                .withFound(statement.text())));
            }
        }
        keys = new JsonKeys(types);
        files = loaded.answering(urls);
        empty = new JsonContext(files);
    }

    /** The context of the type, or of its nearest ancestor that has one. */
    @Nullable
    Bound context(EventType type) {
        for (int i = 0; !contexts.isEmpty() && i < type.lineage().size(); i++) {
            Bound bound = contexts.get(type.lineage().get(i));
            if (bound != null) {
                return bound;
            }
        }
        return null;
    }

    /** The class that is declared to be this type of CloudEvent. */
    @Nullable
    String cloudType(String name) {
        return cloudTypes.get(name);
    }

    private static Problem notAContext(Stated statement, boolean loaded) {
        return (loaded
                        ? Problem.of(Code.BAD_SCHEMA, "ob:context names a file that is no JSON-LD context")
                                .withAllowed("a JSON object with the key @context")
                        : Problem.of(Code.NOT_FETCHED, "ob:context names no file, and nothing is fetched")
                                .withAllowed("a path, relative to this file"))
                .withFound(statement.text());
    }

    private static Problem noType(Stated statement, TypeSystem types) {
        String term = statement.subject().toString();
        return Problem.of(Code.UNKNOWN_TYPE, statement.predicate() + " is said of what is no loaded type")
                .withFound(term)
                .withAllowed(types.typeNames().nearest(Names.localName(term)));
    }

    private static void refuseSecond(Stated statement, @Nullable String before, String file, Report report) {
        if (before != null && !before.equals(file)) {
            report.error(
                    statement.place(Problem.of(Code.BAD_SCHEMA, "there is already a context for this, in " + before)
                            .withFound(statement.text())));
        }
    }
}
