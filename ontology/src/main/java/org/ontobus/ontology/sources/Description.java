package org.ontobus.ontology.sources;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.jena.graph.Node;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Spelling;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.syntax.Statements;

/** What one file says of one shape. Reading a statement takes it, so that nothing else applies it. */
final class Description {
    private static final Set<String> ANNOTATIONS = Set.of("sh:name", "sh:description", "sh:group", "sh:order");
    private static final Set<String> KINDS =
            Set.of("sh:NodeShape", "sh:PropertyShape", "ob:SourceShape", "ob:RootElement");

    /** The statement that led here. */
    final Stated origin;

    final Node node;
    private final Statements statements;
    private final List<Stated> about;
    private final Set<String> asked = new TreeSet<>(ANNOTATIONS);

    Description(Node node, Stated origin, Statements statements) {
        this.node = node;
        this.origin = origin;
        this.statements = statements;
        this.about = statements.about(node).stream()
                .filter(each -> each.file().equals(origin.file()))
                .toList();
    }

    /** A shape's identity. Two imports of schemas with a part in common each have their own shapes for it. */
    record Key(Node node, String file) {}

    Key key() {
        return new Key(node, origin.file());
    }

    static RefusedException mistake(Stated statement, Problem problem) {
        return new RefusedException(statement.place(problem));
    }

    static RefusedException mistake(Stated statement, String message) {
        return mistake(statement, Problem.of(Code.BAD_SCHEMA, message));
    }

    static RefusedException badValue(Stated statement, String allowed) {
        return mistake(
                statement,
                Problem.of(Code.BAD_SCHEMA, statement.predicate() + " has a wrong value")
                        .withFound(statement.object().isBlank() ? "[ ... ]" : statement.text())
                        .withAllowed(allowed));
    }

    /** The shape that a statement points to: this file's, or else that of another imported file. */
    Description follow(Stated link) {
        Node target = link.object();
        Description here = new Description(target, link, statements);
        if (target.isBlank() || (target.isURI() && here.isShape())) {
            return here;
        }
        if (target.isLiteral()) {
            throw badValue(link, "a shape");
        }
        return statements.about(target, "rdf:type").stream()
                .filter(Description::marksSource)
                .findFirst()
                .map(typing -> new Description(target, typing, statements))
                .orElseThrow(() -> mistake(
                        link,
                        Problem.of(Code.BAD_SCHEMA, link.predicate() + " names no source shape")
                                .withFound(link.text())
                                .withAllowed(Spelling.nearest(
                                        Names.localName(link.text()),
                                        statements.with("rdf:type").stream()
                                                .filter(Description::marksSource)
                                                .map(typing -> Names.localName(
                                                        typing.subject().toString()))
                                                .toList()))));
    }

    /** Looks without taking. */
    List<Stated> peek(String... predicates) {
        List<String> wanted = Arrays.asList(predicates);
        return about.stream().filter(each -> wanted.contains(each.predicate())).toList();
    }

    boolean has(String... predicates) {
        return !peek(predicates).isEmpty();
    }

    /** In the file's order. */
    List<Stated> all(String... predicates) {
        Collections.addAll(asked, predicates);
        List<Stated> found = peek(predicates);
        found.forEach(statements::take);
        return found;
    }

    /** The one statement with any of these predicates. */
    @Nullable
    Stated one(String... predicates) {
        List<Stated> found = all(predicates);
        for (Stated other : found) {
            Stated first = found.get(0);
            if (!other.predicate().equals(first.predicate()) || !other.object().equals(first.object())) {
                throw mistake(other, "the shape already has " + first.predicate() + ", on line " + first.line());
            }
        }
        return found.isEmpty() ? null : found.get(0);
    }

    boolean flag(String predicate, boolean otherwise) {
        Stated statement = one(predicate);
        if (statement != null && !statement.text().matches("true|false|1|0")) {
            throw badValue(statement, "true, false");
        }
        return statement == null ? otherwise : statement.isTrue();
    }

    /** The members of the list that is the statement's object. */
    List<Stated> items(Stated statement) {
        List<Stated> items = statements.items(statement.object());
        if (items.isEmpty() && !statement.text().equals(Names.RDF_SYNTAX + "nil")) {
            throw badValue(statement, "a list, in parentheses");
        }
        return items.stream()
                .map(item -> new Stated(item.subject(), statement.predicate(), item.object(), item.file(), item.line()))
                .toList();
    }

    /** Refuses what was not read, since it would look like a constraint and have no effect. */
    void finish() {
        boolean root = peek("rdf:type").stream().anyMatch(typing -> kind(typing).equals("ob:RootElement"));
        for (Stated statement : about) {
            String term = statement.predicate();
            if (ANNOTATIONS.contains(term) || (term.equals("rdf:type") && KINDS.contains(kind(statement)))) {
                statements.take(statement);
            } else if (!statements.isTaken(statement)
                    && (term.startsWith("sh:") || (term.startsWith("ob:") && !root))) {
                throw mistake(
                        statement,
                        Problem.of(
                                        Code.BAD_SCHEMA,
                                        term
                                                + " does not apply at this place of a source's shape; further SHACL goes in a shape of its own, with sh:targetClass")
                                .withAllowed(Spelling.nearest(term, asked)));
            }
        }
    }

    private boolean isShape() {
        return about.stream()
                .anyMatch(each -> each.predicate().startsWith("sh:")
                        || (each.predicate().equals("rdf:type") && KINDS.contains(kind(each))));
    }

    private static boolean marksSource(Stated typing) {
        return kind(typing).equals("ob:SourceShape") || kind(typing).equals("ob:RootElement");
    }

    private static String kind(Stated typing) {
        return Statements.shortName(typing.text());
    }
}
