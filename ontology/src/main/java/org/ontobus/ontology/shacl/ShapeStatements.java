package org.ontobus.ontology.shacl;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.ontobus.ontology.events.Provenance;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.TypeSystem;

/** Reads the parameters of shapes, and refuses those that SHACL calls ill-formed. */
final class ShapeStatements {
    /** The parameters whose values are shapes, paths or other structures. */
    private static final Set<String> NESTING = names(
            "property node not and or xone qualifiedValueShape path inversePath alternativePath zeroOrMorePath oneOrMorePath zeroOrOnePath"
                    + " sparql prefixes declare parameter validator nodeValidator propertyValidator");

    private static final Set<String> PLAIN = names(
            "class datatype nodeKind minCount maxCount minExclusive minInclusive maxExclusive maxInclusive minLength maxLength pattern flags"
                    + " languageIn uniqueLang equals disjoint lessThan lessThanOrEquals qualifiedMinCount qualifiedMaxCount"
                    + " qualifiedValueShapesDisjoint closed ignoredProperties hasValue in severity message deactivated select ask prefix"
                    + " namespace optional labelTemplate");

    final Statements statements;
    final TypeSystem types;

    /** The statements of all the shapes that are in use. */
    final Set<Stated> used = new LinkedHashSet<>();

    /** The parameters of the constraint components that the ontology defines. */
    final Set<String> ownParameters = new HashSet<>();

    private final Set<Node> visited = new HashSet<>();

    ShapeStatements(Statements statements, TypeSystem types) {
        this.statements = statements;
        this.types = types;
        for (Stated parameter : statements.with("sh:parameter")) {
            first(parameter.object(), "sh:path")
                    .ifPresent(path -> ownParameters.add(Statements.shortName(path.text())));
        }
        statements.with("sh:parameter").forEach(parameter -> use(parameter.subject()));
    }

    static boolean isParameter(String predicate) {
        return NESTING.contains(predicate) || PLAIN.contains(predicate);
    }

    /** Takes the statements of a shape and of all that it refers to. */
    void use(Node node) {
        if (!visited.add(node)) {
            return;
        }
        for (Stated statement : statements.about(node)) {
            String predicate = statement.predicate();
            boolean list = predicate.equals("rdf:first") || predicate.equals("rdf:rest");
            if (list
                    || isParameter(predicate)
                    || ownParameters.contains(predicate)
                    || predicate.equals("owl:imports")) {
                used.add(statements.take(statement));
                if (statement.object().isBlank()
                        || !PLAIN.contains(predicate)
                        || first(statement.object(), "rdf:first").isPresent()) {
                    use(statement.object());
                }
            }
        }
    }

    Optional<Stated> first(Node shape, String name) {
        return statements.first(shape, name);
    }

    /** SHACL switches only on the literal {@code true}. */
    static boolean isOn(Stated statement) {
        if (!statement.object().isLiteral()
                || !statement.object().getLiteralDatatypeURI().equals(Names.XSD_TYPES + "boolean")) {
            throw malformed(statement, "true or false, without quotes");
        }
        return statement.text().equals("true");
    }

    String iri(Stated statement) {
        if (!statement.object().isURI()) {
            throw malformed(statement, "an IRI");
        }
        return statement.text();
    }

    Property property(Stated statement) {
        return types.property(iri(statement));
    }

    long count(Stated statement) {
        if (!statement.object().isLiteral() || !statement.text().matches("\\+?\\d{1,18}")) {
            throw malformed(statement, "a whole number of 0 or more");
        }
        return Long.parseLong(statement.text());
    }

    List<Stated> items(Stated statement) {
        List<Stated> items = statements.items(statement.object());
        if (items.isEmpty() && !Statements.shortName(statement.text()).equals("rdf:nil")) {
            throw malformed(statement, "a list, in parentheses");
        }
        return items;
    }

    /** What a closed shape allows: what it lists, and what Ontobus itself adds to an event that has those. */
    Set<Property> allowedIn(Node shape) {
        Set<Property> allowed = new LinkedHashSet<>();
        for (Stated each : statements.about(shape, "sh:property")) {
            first(each.object(), "sh:path")
                    .filter(path -> path.object().isURI())
                    .ifPresent(path -> allowed.add(property(path)));
        }
        statements
                .about(shape, "sh:ignoredProperties")
                .forEach(list -> items(list).forEach(item -> allowed.add(property(item))));
        List.copyOf(allowed).forEach(property -> allowed.addAll(property.facts().ancestors()));
        allowed.add(types.property(Provenance.DERIVED_FROM));
        return allowed;
    }

    static RefusedException malformed(Stated statement, String allowed) {
        Problem problem = Problem.of(Code.BAD_SCHEMA, "the value of " + statement.predicate() + " is not allowed")
                .withAllowed(allowed);
        return new RefusedException(
                statement.place(statement.object().isBlank() ? problem : problem.withFound(statement.text())));
    }

    private static Set<String> names(String locals) {
        return Stream.of(locals.split(" ", -1)).map(local -> "sh:" + local).collect(Collectors.toSet());
    }
}
