package org.ontobus.ontology.mapping;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.constraints.ValueType;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Spelling;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Member;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.Shape;
import org.ontobus.ontology.types.TypeSystem;
import org.ontobus.ontology.xpath.Focus;

/** Compiles the statements of a mapping from one source type, and checks every name in them. */
final class BlockCompiler {
    private static final List<String> OF_BLOCK = List.of("ob:each", "ob:when", "ob:language", "ob:with");
    private static final List<String> OF_VALUE = List.of("ob:select", "ob:codes", "ob:otherwise");
    private static final List<String> OF_REFERENCE = List.of("ob:key", "ob:keyOf", "ob:each", "ob:when");
    private static final List<String> DOCUMENTATION = List.of("rdfs:label", "rdfs:comment", "rdfs:seeAlso");

    private final Statements statements;
    private final TypeSystem types;
    private final Set<Node> open = new HashSet<>();

    private final EventType from;

    BlockCompiler(Statements statements, TypeSystem types, EventType from) {
        this.from = from;
        this.statements = statements;
        this.types = types;
    }

    /** {@code further} are the terms, beyond those of every block, that are no properties here. */
    Block block(Node node, Focus around, Shape shape, List<String> further) {
        if (!open.add(node) || open.size() > Limits.DEFAULT.eventDepth()) {
            throw wrong(statements.about(node).get(0), Problem.of(Code.BAD_MAPPING, "the mapping nests without end"));
        }
        Expression each = expression(node, "ob:each", around);
        Focus focus = each == null ? around : each.focus;
        List<String> terms = Stream.concat(OF_BLOCK.stream(), further.stream()).toList();
        List<Block.Part> parts = new ArrayList<>();
        for (Stated statement : statements.about(node)) {
            String predicate = statements.take(statement).predicate();
            if (predicate.equals("ob:with")) {
                parts.add(new Block.With(block(described(statement), focus, shape, List.of())));
            } else if (isFurther(statement, terms)) {
                parts.add(part(statement, member(statement, shape, terms), focus));
            }
        }
        open.remove(node);
        return new Block(
                each,
                conditions(node, focus),
                expression(node, "ob:language", focus),
                expression(node, "ob:iri", focus),
                shape,
                List.copyOf(parts));
    }

    List<Expression> conditions(Node node, Focus focus) {
        return statements.about(node, "ob:when").stream()
                .map(statement -> condition(statements.take(statement), focus))
                .toList();
    }

    private Expression condition(Stated statement, Focus focus) {
        Expression condition = new Expression(statement, focus, types);
        if (!statement.text().contains("[") && condition.focus.isBoolean()) {
            throw wrong(
                    statement,
                    Problem.of(Code.BAD_MAPPING, "a path to a boolean holds even where that is false")
                            .withFound(statement.text())
                            .withAllowed(statement.text() + " = true(), exists(" + statement.text() + ")"));
        }
        return condition;
    }

    @Nullable
    Expression expression(Node node, String term, Focus focus) {
        return only(node, term)
                .map(statement -> new Expression(statement, focus, types))
                .orElse(null);
    }

    Optional<Stated> only(Node node, String term) {
        List<Stated> found = statements.about(node, term);
        if (found.size() > 1) {
            throw wrong(found.get(1), Problem.of(Code.BAD_MAPPING, term + " is given twice"));
        }
        return found.stream().findFirst().map(statements::take);
    }

    /** Refuses any statement about the node but these. */
    void allowOnly(Node node, List<String> terms, String beside) {
        for (Stated statement : statements.about(node)) {
            String predicate = statements.take(statement).predicate();
            if (isFurther(statement, terms)) {
                throw wrong(
                        statement,
                        Problem.of(Code.BAD_MAPPING, "this term cannot stand beside " + beside)
                                .withFound(predicate)
                                .withAllowed(String.join(", ", terms)));
            }
        }
    }

    static RefusedException wrong(Stated statement, Problem problem) {
        return new RefusedException(statement.place(problem));
    }

    private static boolean isFurther(Stated statement, List<String> terms) {
        return !terms.contains(statement.predicate())
                && !DOCUMENTATION.contains(statement.predicate())
                && !statement.object().hasURI(Names.CORE + "Mapping");
    }

    private Member member(Stated statement, Shape shape, List<String> terms) {
        Property property = types.property(Statements.fullName(statement.predicate()));
        if (shape.member(property) != null || types.placeless().contains(property) || property.equals(Property.TYPE)) {
            return shape.memberOrUndeclared(property);
        }
        List<String> namesakes = shape.named(property.name()).stream()
                .map(member -> "<" + member.property().iri() + ">")
                .toList();
        Stream<String> names =
                shape.members().stream().map(member -> member.property().name());
        throw wrong(
                statement,
                Problem.of(Code.BAD_MAPPING, "what the mapping makes has no such property")
                        .withFound(statement.predicate())
                        .withAllowed(
                                namesakes.isEmpty()
                                        ? Spelling.nearest(
                                                statement.predicate().startsWith("ob:")
                                                        ? statement.predicate()
                                                        : property.name(),
                                                Stream.concat(
                                                                names,
                                                                terms.stream().filter(term -> term.startsWith("ob:")))
                                                        .toList())
                                        : String.join(", ", namesakes)));
    }

    private Block.Part part(Stated statement, Member member, Focus focus) {
        Node object = statement.object();
        if (Expression.isXPath(object)) {
            return new Block.Selected(member, new Expression(statement, focus, types), null);
        }
        Expression select = expression(object, "ob:select", focus);
        if (select != null) {
            allowOnly(object, OF_VALUE, "ob:select");
            return new Block.Selected(member, select, codes(object));
        }
        if (!statements.about(object, "ob:key").isEmpty()
                || !statements.about(object, "ob:keyOf").isEmpty()) {
            return new Block.Referring(member, reference(statement, focus));
        }
        if (object.isBlank()) {
            return new Block.Nested(
                    member, block(described(statement), focus, member.shape(), List.of("ob:iri")), statement);
        }
        if (member.property().equals(Property.TYPE)) {
            return new Block.Constant(
                    member,
                    new Block.Literal(
                            Datatype.LINK,
                            MappingCompiler.type(statement, types).iri()));
        }
        if (object.isURI()
                && types.hasProperty(object.getURI())
                && !member.valueTypes().isEmpty()) {
            throw wrong(
                    statement,
                    Problem.of(
                                    Code.BAD_MAPPING,
                                    "an IRI is a constant link; the value of a property is taken by a path in quotes")
                            .withFound(object.getURI())
                            .withAllowed('"' + Names.localName(object.getURI()) + '"'));
        }
        return new Block.Constant(member, literal(statement));
    }

    private Reference reference(Stated statement, Focus around) {
        Node node = statement.object();
        allowOnly(node, OF_REFERENCE, "ob:key");
        EventType type = only(node, "ob:keyOf")
                .map(named -> MappingCompiler.type(named, types))
                .orElse(from);
        EventType.Key key = type.key();
        Stated list = only(node, "ob:key").orElse(null);
        if (key == null) {
            throw wrong(
                    statement,
                    Problem.of(Code.BAD_MAPPING, type.name() + " has no owl:hasKey, so no identity can be computed"));
        }
        List<Stated> items = list == null ? List.of() : statements.items(list.object());
        if (items.size() != key.properties().size()) {
            throw wrong(
                    list == null ? statement : list,
                    Problem.of(Code.BAD_MAPPING, "ob:key needs a list, with XPath for each part of the key")
                            .withAllowed(key.properties().stream()
                                    .map(part -> "\"" + part.name() + "\"")
                                    .collect(Collectors.joining(" ", "( ", " )"))));
        }
        Expression each = expression(node, "ob:each", around);
        Focus focus = each == null ? around : each.focus;
        return new Reference(
                new Block(each, conditions(node, focus), null, null, Shape.VALUE, List.of()),
                type,
                items.stream().map(item -> new Expression(item, focus, types)).toList());
    }

    private Block.@Nullable Codes codes(Node value) {
        Stated list = only(value, "ob:codes").orElse(null);
        Stated otherwise = only(value, "ob:otherwise").orElse(null);
        Problem malformed = Problem.of(
                Code.BAD_MAPPING, "ob:codes needs a list of pairs, such as ( (\"H\" \"High\") (\"L\" \"Low\") )");
        if (list == null) {
            if (otherwise != null) {
                throw wrong(otherwise, malformed);
            }
            return null;
        }
        Map<String, Block.Literal> meanings = new LinkedHashMap<>();
        for (Stated item : statements.items(list.object())) {
            List<Stated> pair = statements.items(item.object());
            if (pair.size() != 2) {
                throw wrong(item, malformed);
            }
            if (meanings.put(pair.get(0).text(), literal(pair.get(1))) != null) {
                throw wrong(
                        item,
                        Problem.of(Code.BAD_MAPPING, "the code is listed twice")
                                .withFound(pair.get(0).text()));
            }
        }
        if (meanings.isEmpty()) {
            throw wrong(list, malformed);
        }
        return new Block.Codes(meanings, otherwise == null ? null : literal(otherwise));
    }

    private Node described(Stated statement) {
        if (statements.about(statement.object()).isEmpty()) {
            throw wrong(
                    statement,
                    Problem.of(Code.BAD_MAPPING, "this needs properties, in square brackets")
                            .withFound(statement.predicate()));
        }
        return statement.object();
    }

    private static Block.Literal literal(Stated statement) {
        Node node = statement.object();
        if (node.isURI()) {
            return new Block.Literal(Datatype.LINK, node.getURI());
        } else if (!node.isLiteral()) {
            throw wrong(statement, Problem.of(Code.BAD_MAPPING, "a constant must be a literal or an IRI"));
        }
        Datatype datatype = !node.getLiteralLanguage().isEmpty()
                ? Datatype.tagged(node.getLiteralLanguage())
                : Expression.isXPath(node) ? Datatype.UNTYPED : Datatype.of(node.getLiteralDatatypeURI());
        ValueType type = ValueType.builtIn(datatype.iri());
        if (type != null && type.check(statement.text()) == null) {
            throw wrong(
                    statement,
                    Problem.of(Code.BAD_MAPPING, "the constant is not of its datatype")
                            .withFound(statement.text())
                            .withAllowed(type.toString()));
        }
        return new Block.Literal(datatype, statement.text());
    }
}
