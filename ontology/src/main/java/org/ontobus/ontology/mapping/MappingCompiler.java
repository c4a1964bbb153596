package org.ontobus.ontology.mapping;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.saxon.Stylesheet;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.TypeSystem;
import org.ontobus.ontology.xpath.Focus;

/** Finds the mappings among the statements, and compiles each once for each of its source types. */
final class MappingCompiler {
    private static final List<String> OF_MAPPING = List.of("ob:from", "ob:to", "ob:optional");

    private final List<SchemaFile> files;
    private final TypeSystem types;
    private final Statements statements;

    MappingCompiler(List<SchemaFile> files, TypeSystem types, Statements statements) {
        this.files = files;
        this.types = types;
        this.statements = statements;
    }

    List<Mappings.Mapping> compile(Report report) {
        Map<Node, Stated> declarations = new LinkedHashMap<>();
        Stream.of(statements.typings("ob:Mapping"), statements.with("ob:from"), statements.with("ob:to"))
                .flatMap(List::stream)
                .forEach(statement ->
                        declarations.putIfAbsent(statements.take(statement).subject(), statement));
        List<Mappings.Mapping> mappings = new ArrayList<>();
        for (Stated declaration : declarations.values()) {
            try {
                List<Stated> sources = statements.about(declaration.subject(), "ob:from");
                if (sources.isEmpty()) {
                    throw lacks(declaration, "ob:from, the type that it reads");
                }
                sources.forEach(from -> mappings.add(mapping(declaration, type(from, types))));
            } catch (RefusedException e) {
                e.problems().forEach(report::error);
                // Its other statements would only be warned of as having no effect.
                takeAll(declaration.subject(), statements, new HashSet<>());
            }
        }
        return List.copyOf(mappings);
    }

    /** The type that a statement's object names. */
    static EventType type(Stated statement, TypeSystem types) {
        EventType type = statement.object().isURI() ? types.typeWithIri(statement.text()) : null;
        if (type == null) {
            throw unknownType(statement, statement.text(), types);
        }
        return type;
    }

    static RefusedException unknownType(Stated statement, String iri, TypeSystem types) {
        List<String> namesakes = types.typeNames().candidates(Names.localName(iri));
        if (namesakes.isEmpty()) {
            // A namespace that lacks its # has run into the name.
            namesakes = types.types().stream()
                    .flatMap(type -> type.terms().stream())
                    .filter(term -> term.replace("#", "").equals(iri))
                    .toList();
        }
        return BlockCompiler.wrong(
                statement,
                Problem.of(Code.BAD_MAPPING, "no loaded schema has this type")
                        .withFound(iri)
                        .withAllowed(
                                namesakes.isEmpty()
                                        ? types.typeNames().nearest(Names.localName(iri))
                                        : "<" + String.join(">, <", namesakes) + ">"));
    }

    private Mappings.Mapping mapping(Stated declaration, EventType from) {
        Node node = declaration.subject();
        BlockCompiler blocks = new BlockCompiler(statements, types, from);
        EventType to = type(
                blocks.only(node, "ob:to").orElseThrow(() -> lacks(declaration, "ob:to, the type that it makes")),
                types);
        boolean optional = blocks.only(node, "ob:optional").map(Stated::isTrue).orElse(false);
        Focus root = Focus.on(from, types);
        Stated program = blocks.only(node, "ob:xslt")
                .or(() -> blocks.only(node, "ob:sparql"))
                .orElse(null);
        if (program != null) {
            blocks.allowOnly(node, with("ob:when", program.predicate()), program.predicate());
            return new Mappings.Mapping(
                    declaration, from, to, blocks.conditions(node, root), optional, program(program, to));
        }
        Block block = blocks.block(node, root, to.shape(), with("ob:iri", "ob:groupBy"));
        if (block.parts().isEmpty()) {
            throw lacks(declaration, "a property to give its events, or ob:xslt or ob:sparql");
        }
        Expression groupBy = blocks.expression(node, "ob:groupBy", block.each() == null ? root : block.each().focus);
        return new Mappings.Mapping(
                declaration, from, to, List.of(), optional, new Template(to, block, groupBy, declaration));
    }

    private Recipe program(Stated statement, EventType to) {
        if (statement.predicate().equals("ob:xslt")) {
            return new Transformation(to, Stylesheet.compile(attached(statement)), statement);
        }
        boolean inline = statement.text().contains("{");
        return Construction.compile(inline ? null : attached(statement), statement, to, types, statements.prefixes());
    }

    private SchemaFile attached(Stated statement) {
        String name = new SchemaFile(statement.file(), "").sibling(statement.text());
        return files.stream()
                .filter(file -> file.name().equals(name))
                .findFirst()
                .orElseThrow(() -> BlockCompiler.wrong(
                        statement,
                        Problem.of(
                                        Code.NOT_FETCHED,
                                        statement.predicate()
                                                + " names no file beside this one, and nothing is fetched")
                                .withFound(statement.text())));
    }

    static void takeAll(Node node, Statements statements, Set<Node> seen) {
        if (seen.add(node)) {
            statements.about(node).stream()
                    .map(statements::take)
                    .map(Stated::object)
                    .filter(Node::isBlank)
                    .forEach(inner -> takeAll(inner, statements, seen));
        }
    }

    private static List<String> with(String... terms) {
        return Stream.concat(OF_MAPPING.stream(), Stream.of(terms)).toList();
    }

    private static RefusedException lacks(Stated declaration, String what) {
        return BlockCompiler.wrong(declaration, Problem.of(Code.BAD_MAPPING, "the mapping needs " + what));
    }
}
