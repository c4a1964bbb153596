package org.ontobus.ontology.owl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.jena.graph.Node;
import org.apache.xerces.impl.xpath.regex.RegularExpression;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.constraints.ValueType;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.syntax.Times;

/** Reads class expressions and data ranges, and takes the statements that it understands. */
public final class Concepts {
    private static final int MAX_DEPTH = 64;
    private static final Set<String> LITERALS =
            Set.of("rdfs:Literal", "rdf:PlainLiteral", "rdf:langString", "owl:real", "owl:rational");
    private static final List<String> CONSTRUCTORS = List.of(
            "owl:intersectionOf",
            "owl:unionOf",
            "owl:oneOf",
            "owl:complementOf",
            "owl:datatypeComplementOf",
            "owl:onProperty",
            "owl:onDatatype");
    private static final Set<String> CARDINALITIES = Set.of(
            "owl:minCardinality",
            "owl:maxCardinality",
            "owl:cardinality",
            "owl:minQualifiedCardinality",
            "owl:maxQualifiedCardinality",
            "owl:qualifiedCardinality",
            "owl:hasSelf");

    private final Statements statements;
    private final Report report;
    private final Function<Node, @Nullable String> iris;
    private final Set<Node> onPath = new HashSet<>();
    private final Map<Node, Concept> built = new HashMap<>();

    /** {@code iris} gives a node's IRI, or null if it has none. */
    public Concepts(Statements statements, Report report, Function<Node, @Nullable String> iris) {
        this.statements = statements;
        this.report = report;
        this.iris = iris;
    }

    public static boolean isConstructor(String predicate) {
        return CONSTRUCTORS.contains(predicate);
    }

    /** Whether the node names a datatype that the ontology defines. */
    public boolean isDatatype(Node node) {
        return statements.first(node, "owl:onDatatype").isPresent()
                || statements.about(node, "rdf:type").stream()
                        .anyMatch(type -> Statements.shortName(type.text()).equals("rdfs:Datatype"))
                || statements.about(node, "owl:equivalentClass").stream()
                        .anyMatch(same -> statements
                                .first(same.object(), "owl:onDatatype")
                                .isPresent());
    }

    /** What a node stands for where {@code mention} names it. */
    public Concept of(Node node, Stated mention) {
        String iri = iris.apply(node);
        if (iri == null) {
            return constructed(node, mention);
        }
        String name = Statements.shortName(iri);
        if (name.equals("owl:Thing") || name.equals("rdfs:Resource")) {
            return Concept.anything();
        } else if (name.equals("owl:Nothing")) {
            return Concept.nothing();
        } else if (iri.startsWith(Names.XSD_TYPES) || LITERALS.contains(name)) {
            return new Concept.Typed(iri);
        } else if (!isDatatype(node)) {
            return new Concept.Named(iri);
        }
        Node definition = statements
                .first(node, "owl:equivalentClass")
                .map(Stated::object)
                .orElse(node);
        if (definition.isURI() && definition.getURI().startsWith(Names.XSD_TYPES)) {
            return new Concept.Typed(definition.getURI());
        }
        return statements.about(definition).stream().anyMatch(each -> isConstructor(each.predicate()))
                ? constructed(definition, mention)
                : new Concept.Typed(iri);
    }

    /** The expression that the statements about a node build, even if the node has a name. */
    public Concept constructed(Node node, Stated mention) {
        Concept known = built.get(node);
        if (known != null) {
            return known;
        } else if (onPath.size() >= MAX_DEPTH || !onPath.add(node)) {
            return malformed("the class expression contains itself, or nests too deeply", mention);
        }
        List<Concept> parts = new ArrayList<>();
        for (Stated statement : statements.about(node)) {
            if (isConstructor(statement.predicate())) {
                parts.add(construct(statements.take(statement)));
            }
        }
        onPath.remove(node);
        Concept concept = parts.isEmpty()
                ? new Concept.Opaque(mention)
                : parts.size() == 1 ? parts.get(0) : new Concept.All(parts);
        built.put(node, concept);
        return concept;
    }

    /** The members of the list that is the statement's object. */
    public List<Concept> members(Stated statement) {
        return items(statement).stream().map(item -> of(item.object(), item)).toList();
    }

    private Concept construct(Stated statement) {
        return switch (statement.predicate()) {
            case "owl:intersectionOf" -> new Concept.All(members(statement));
            case "owl:unionOf" -> new Concept.Any(members(statement));
            case "owl:oneOf" ->
                new Concept.OneOf(items(statement).stream().map(Stated::object).toList());
            case "owl:onProperty" -> restriction(statement);
            case "owl:onDatatype" -> faceted(statement);
            default -> new Concept.Not(of(statement.object(), statement));
        };
    }

    private Concept restriction(Stated on) {
        if (!on.object().isURI()) {
            return new Concept.Opaque(
                    statements.first(on.object(), "owl:inverseOf").orElse(on));
        }
        String property = on.text();
        List<Concept> parts = new ArrayList<>();
        for (Stated each : statements.about(on.subject())) {
            switch (each.predicate()) {
                case "owl:hasValue" ->
                    parts.add(new Concept.Some(
                            property,
                            new Concept.OneOf(List.of(statements.take(each).object()))));
                case "owl:someValuesFrom" ->
                    parts.add(
                            new Concept.Some(property, of(statements.take(each).object(), each)));
                case "owl:allValuesFrom" ->
                    parts.add(
                            new Concept.Only(property, of(statements.take(each).object(), each)));
                default -> {
                    if (CARDINALITIES.contains(each.predicate())) {
                        parts.add(counted(property, each));
                    }
                }
            }
        }
        if (parts.isEmpty()) {
            return new Concept.Opaque(on);
        }
        return parts.size() == 1 ? parts.get(0) : new Concept.All(parts);
    }

    /** "At least one" is the only count that needs no proof that two values differ. */
    private Concept counted(String property, Stated count) {
        if (!count.predicate().startsWith("owl:min") || !count.text().equals("1")) {
            return new Concept.Opaque(count);
        }
        statements.take(count);
        return new Concept.Some(
                property,
                statements
                        .first(count.subject(), "owl:onClass")
                        .or(() -> statements.first(count.subject(), "owl:onDataRange"))
                        .map(filler -> of(statements.take(filler).object(), filler))
                        .orElse(Concept.anything()));
    }

    private Concept faceted(Stated on) {
        List<Concept> parts = new ArrayList<>(List.of(of(on.object(), on)));
        for (Stated list : statements.about(on.subject(), "owl:withRestrictions")) {
            for (Stated item : items(statements.take(list))) {
                statements.about(item.object()).forEach(facet -> parts.add(facet(statements.take(facet))));
            }
        }
        return new Concept.All(parts);
    }

    private Concept facet(Stated facet) {
        String name = facet.predicate().equals("rdf:langRange")
                ? "langRange"
                : facet.predicate().replace(Names.XSD_TYPES, "");
        Node bound = facet.object();
        if (!bound.isLiteral()) {
            return malformed(name + " needs a literal", facet);
        }
        Datatype datatype = Datatype.of(bound.getLiteralDatatypeURI());
        ValueType type = ValueType.builtIn(datatype.iri());
        if (type != null && type.check(facet.text()) == null) {
            return malformed("the bound is no xsd:" + Names.localName(datatype.iri()), facet);
        }
        boolean understood = switch (name) {
            case "minInclusive", "minExclusive", "maxInclusive", "maxExclusive" ->
                datatype.isNumber()
                        || datatype.kind() == Datatype.Kind.TIME
                        || (datatype.isPlain()
                                && (facet.text().matches("[-+]?\\d+(\\.\\d+)?") || Times.parse(facet.text()) != null));
            case "length", "minLength", "maxLength" -> facet.text().matches("\\d{1,9}");
            case "pattern", "langRange" -> true;
            default -> false;
        };
        if (name.equals("pattern")) {
            try {
                var unused = new RegularExpression(bound.getLiteralLexicalForm(), "X");
            } catch (RuntimeException e) {
                return malformed("the pattern is no XSD regular expression", facet);
            }
        }
        return understood ? new Concept.Facet(name, bound) : new Concept.Opaque(facet);
    }

    private List<Stated> items(Stated statement) {
        List<Stated> items = statements.items(statement.object());
        if (items.isEmpty()) {
            malformed(statement.predicate() + " needs a list with something in it, in parentheses", statement);
        }
        return items;
    }

    private Concept malformed(String message, Stated statement) {
        Problem problem = Problem.of(Code.BAD_SCHEMA, message);
        report.error(statement.place(statement.object().isBlank() ? problem : problem.withFound(statement.text())));
        return new Concept.Opaque(statement);
    }
}
