package org.ontobus.ontology.syntax;

import org.apache.jena.graph.Node;
import org.ontobus.ontology.problems.Problem;

/**
 * One statement of a schema file.
 *
 * @param subject its subject
 * @param predicate its predicate's {@linkplain Statements#shortName short name}, such as {@code rdfs:range}
 * @param object its object
 * @param file the file's name
 * @param line its line, which is 0 for JSON-LD
 */
public record Stated(Node subject, String predicate, Node object, String file, int line) {
    /** A literal's trimmed text, or an IRI. */
    public String text() {
        return object.isLiteral() ? Text.trim(object.getLiteralLexicalForm()) : object.toString();
    }

    public boolean isTrue() {
        return text().equals("true") || text().equals("1");
    }

    /** Its file and line, for a message that is about another place. */
    public String where() {
        return line > 0 ? file + ":" + line : file;
    }

    /** The problem, at this statement's place. */
    public Problem place(Problem problem) {
        return problem.in(file).at(line);
    }
}
