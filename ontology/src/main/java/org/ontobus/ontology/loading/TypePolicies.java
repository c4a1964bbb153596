package org.ontobus.ontology.loading;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.TypeSystem;

/** What the schemas say of who owns a type and who may publish it, in RDF or in Hermes type messages. Immutable. */
public final class TypePolicies {
    private final Map<String, String> owners = new HashMap<>();
    private final Set<EventType> advertised = new HashSet<>();

    private TypePolicies() {}

    public static TypePolicies compile(List<SchemaFile> files, TypeSystem types, Statements statements, Report report) {
        TypePolicies policies = new TypePolicies();
        Set<String> demanding = new HashSet<>();
        for (Stated statement : statements.with("ob:owner")) {
            policies.owners.put(typeOf(statement, types, statements, report), statement.text());
        }
        for (Stated statement : statements.with("ob:requiresAdvertisement")) {
            String type = typeOf(statement, types, statements, report);
            if (statement.isTrue()) {
                demanding.add(type);
            }
        }
        // Its text is read when a rule takes the type's events as alerts.
        statements.with("ob:alerting").forEach(statement -> typeOf(statement, types, statements, report));
        for (SchemaFile file : files) {
            for (HermesHeading heading : HermesHeading.readAll(file)) {
                if (!heading.owner().isEmpty()) {
                    policies.owners.put(heading.iri(), heading.owner());
                }
                if (heading.advertised()) {
                    demanding.add(heading.iri());
                }
            }
        }
        demanding.stream()
                .map(types::typeWithIri)
                .filter(Objects::nonNull)
                .forEach(type -> policies.advertised.addAll(types.subtypes(type)));
        return policies;
    }

    /** The owner that a schema names for this very type, if one does. */
    public @Nullable String owner(EventType type) {
        return type.terms().stream()
                .map(owners::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** Whether it, or one of its ancestors, may be published only after an advertisement. */
    public boolean requiresAdvertisement(EventType type) {
        return advertised.contains(type);
    }

    public boolean anyRequiresAdvertisement() {
        return !advertised.isEmpty();
    }

    static String typeOf(Stated statement, TypeSystem types, Statements statements, Report report) {
        String subject = statements.take(statement).subject().toString();
        if (types.typeWithIri(subject) == null) {
            report.error(statement.place(
                    Problem.of(Code.UNKNOWN_TYPE, statement.predicate() + " is said of something that is no type")
                            .withFound(subject)
                            .withAllowed(types.typeNames().nearest(Names.localName(subject)))));
        }
        return subject;
    }
}
