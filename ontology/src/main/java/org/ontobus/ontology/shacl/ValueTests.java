package org.ontobus.ontology.shacl;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.jena.datatypes.RDFDatatype;
import org.apache.jena.datatypes.TypeMapper;
import org.apache.jena.sparql.expr.ExprEvalException;
import org.apache.jena.sparql.expr.NodeValue;
import org.apache.jena.sparql.expr.nodevalue.NodeFunctions;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.events.EventNodes;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.types.Property;

/** The constraints that judge each value by itself. */
final class ValueTests {
    /** What {@link #compare} gives for values that have no order. */
    static final int UNORDERED = 2;

    /** Up to this length, a number's digits fit a double exactly. */
    private static final int SHORT_NUMBER = 15;

    private static final Set<String> NODE_KINDS = Set.of(
            "sh:IRI", "sh:BlankNode", "sh:Literal", "sh:BlankNodeOrIRI", "sh:BlankNodeOrLiteral", "sh:IRIOrLiteral");

    /** A test, and what it allows in words. */
    record Test(String allowed, BiPredicate<Field, ValidationRun> passes) {}

    private ValueTests() {}

    /** The test for a statement of a shape, or null if it states no such constraint. */
    static @Nullable Test of(Stated statement, ShapeStatements shapes) {
        return switch (statement.predicate()) {
            case "sh:class" -> {
                String iri = shapes.iri(statement);
                yield new Test(
                        "a node of the class " + Names.localName(iri), (value, run) -> run.classes.isIn(value, iri));
            }
            case "sh:datatype" -> datatype(shapes.iri(statement));
            case "sh:nodeKind" -> nodeKind(statement);
            case "sh:minInclusive" -> bounded(statement, "at least ", 0, 1);
            case "sh:minExclusive" -> bounded(statement, "above ", 1, 1);
            case "sh:maxInclusive" -> bounded(statement, "at most ", -1, 0);
            case "sh:maxExclusive" -> bounded(statement, "below ", -1, -1);
            case "sh:minLength" ->
                length(shapes.count(statement), Long.MAX_VALUE, "of length " + statement.text() + " or more");
            case "sh:maxLength" -> length(0, shapes.count(statement), "of length " + statement.text() + " or less");
            case "sh:pattern" ->
                pattern(
                        statement,
                        shapes.first(statement.subject(), "sh:flags")
                                .map(Stated::text)
                                .orElse(null));
            case "sh:languageIn" -> {
                List<String> ranges =
                        shapes.items(statement).stream().map(Stated::text).toList();
                yield new Test(
                        "text in " + String.join(", ", ranges),
                        (value, run) -> !value.datatype().language().isEmpty()
                                && ranges.stream()
                                        .anyMatch(range -> NodeFunctions.langMatches(
                                                value.datatype().language(), range)));
            }
            case "sh:in" -> {
                List<Term> listed = shapes.items(statement).stream()
                        .map(item -> Term.of(item.object()))
                        .toList();
                Set<Term> terms = new HashSet<>(listed);
                String shown = listed.stream().limit(30).map(Term::shown).collect(Collectors.joining(", "));
                yield new Test(
                        listed.size() > 30 ? shown + " and " + (listed.size() - 30) + " more" : shown,
                        (value, run) -> !run.nodes.isBlank(value) && terms.contains(Term.of(value, run.nodes)));
            }
            default -> null;
        };
    }

    /** -1, 0 or 1 as SPARQL orders two values, or {@link #UNORDERED}. */
    static int compare(Field one, Field other, EventNodes nodes) {
        if (!EventNodes.isLiteral(one) || !EventNodes.isLiteral(other)) {
            return Term.of(one, nodes).equals(Term.of(other, nodes)) ? 0 : UNORDERED;
        } else if (isShortNumber(one) && isShortNumber(other)) {
            double difference = Double.parseDouble(one.lexical()) - Double.parseDouble(other.lexical());
            if (difference != 0) {
                return difference < 0 ? -1 : 1;
            }
        }
        try {
            int order = NodeValue.compare(NodeValue.makeNode(nodes.term(one)), NodeValue.makeNode(nodes.term(other)));
            return Math.abs(order) > 1 ? UNORDERED : order;
        } catch (ExprEvalException incomparable) {
            return UNORDERED;
        }
    }

    private static boolean isShortNumber(Field value) {
        String text = value.lexical();
        return value.datatype().isNumber()
                && !text.isEmpty()
                && text.length() <= SHORT_NUMBER
                && Character.isDigit(text.charAt(text.length() - 1))
                && !value.datatype().iri().endsWith("#float")
                && text.indexOf('e') < 0
                && text.indexOf('E') < 0;
    }

    private static Test datatype(String iri) {
        Datatype wanted = Datatype.of(iri);
        // Readers have already checked the forms of numbers, booleans and times.
        boolean checked = wanted.kind() != Datatype.Kind.STRING || wanted.isPlain();
        RDFDatatype form = checked || !iri.startsWith(Names.XSD_TYPES)
                ? null
                : TypeMapper.getInstance().getTypeByName(iri);
        return new Test(
                name(iri),
                (value, run) -> value.datatype().iri().equals(wanted.iri())
                        && (wanted.isPlain() || value.datatype().kind() == wanted.kind())
                        && (form == null || form.isValid(value.lexical())));
    }

    static String name(String datatype) {
        return Statements.shortName(datatype).replace(Names.XSD_TYPES, "xsd:");
    }

    private static Test nodeKind(Stated statement) {
        String kind = Statements.shortName(statement.text());
        if (!NODE_KINDS.contains(kind)) {
            throw ShapeStatements.malformed(statement, String.join(", ", new TreeSet<>(NODE_KINDS)));
        }
        boolean literal = kind.contains("Literal");
        boolean blank = kind.contains("BlankNode");
        boolean iri = kind.contains("IRI");
        return new Test(
                kind, (value, run) -> EventNodes.isLiteral(value) ? literal : run.nodes.isBlank(value) ? blank : iri);
    }

    private static Test bounded(Stated statement, String wording, int least, int most) {
        if (!statement.object().isLiteral() || !statement.object().getLiteral().isWellFormed()) {
            throw ShapeStatements.malformed(statement, "a well-formed literal");
        }
        Field bound = EventNodes.field(Property.VALUE, statement.object());
        Field trimmed = Field.value(
                Property.VALUE,
                Field.Role.TEXT,
                bound.datatype(),
                bound.datatype().isNumber() ? bound.trimmed() : bound.lexical(),
                0);
        return new Test(wording + statement.text(), (value, run) -> {
            int order = compare(value, trimmed, run.nodes);
            return order >= least && order <= most;
        });
    }

    private static Test length(long least, long most, String allowed) {
        return new Test(allowed, (value, run) -> {
            if (run.nodes.isBlank(value)) {
                return false;
            }
            String text = EventNodes.isLiteral(value) ? value.lexical() : run.nodes.iri(value);
            // Jena counts UTF-16 units, and a verdict must not depend on which of us runs the shape.
            return text.length() >= least && text.length() <= most;
        });
    }

    private static Test pattern(Stated statement, @Nullable String flags) {
        if (!statement.object().isLiteral()) {
            throw ShapeStatements.malformed(statement, "a regular expression, in quotes");
        }
        String text = statement.object().getLiteralLexicalForm();
        try {
            Pattern pattern = org.apache.jena.sparql.expr.RegexEngine.makePattern("sh:pattern", text, flags);
            return new Test(
                    "matching " + text,
                    (value, run) -> !run.nodes.isBlank(value)
                            && pattern.matcher(EventNodes.isLiteral(value) ? value.lexical() : run.nodes.iri(value))
                                    .find());
        } catch (RuntimeException e) {
            throw ShapeStatements.malformed(statement, "a regular expression, with flags from s, m, i, x and q");
        }
    }
}
