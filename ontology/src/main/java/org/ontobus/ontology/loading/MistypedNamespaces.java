package org.ontobus.ontology.loading;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.types.Definitions;

/**
 * Finds a namespace that has lost its {@code #}, as when it is copied from an XML document. All that is said in it
 * would be about other terms, and so pass unseen.
 */
final class MistypedNamespaces {
    /** Of a namespace's last segment. It keeps the work on a very long name in proportion. */
    private static final int LONGEST_SEGMENT = 80;

    private final Definitions definitions;
    private final Statements statements;

    private MistypedNamespaces(Definitions definitions, Statements statements) {
        this.definitions = definitions;
        this.statements = statements;
    }

    /** Once for each file and namespace. */
    static void warn(Definitions definitions, Statements statements, Report report) {
        MistypedNamespaces namespaces = new MistypedNamespaces(definitions, statements);
        Set<String> judged = new HashSet<>();
        Set<List<String>> warned = new HashSet<>();
        for (Stated statement : statements.all()) {
            for (String iri : irisOf(statement)) {
                String meant = iri.indexOf('#') < 0 && judged.add(statement.file() + " " + iri)
                        ? namespaces.meantBy(iri)
                        : iri;
                if (!meant.equals(iri) && warned.add(List.of(statement.file(), Names.stemOf(meant)))) {
                    report.warn(statement.place(Problem.of(
                            Code.DANGLING_TERM, "<" + iri + "> is not <" + meant + ">; end its namespace with #")));
                }
            }
        }
    }

    private static List<String> irisOf(Stated statement) {
        return Stream.concat(
                        Stream.of(statement.subject(), statement.object())
                                .filter(Node::isURI)
                                .map(Node::getURI),
                        Stream.of(Statements.fullName(statement.predicate())))
                .toList();
    }

    /** The known term that this would be with a {@code #} put in, or else itself. */
    private String meantBy(String iri) {
        if (definitions.sourceTerms.contains(iri)) {
            return iri;
        }
        int name = Names.stemOf(iri).length();
        // With a slash it may well be a term of its own, and then it is declared as one.
        if (name > 0 && name < iri.length() && !isDeclared(iri)) {
            String other = iri.substring(0, name - 1) + "#" + iri.substring(name);
            if (definitions.sourceTerms.contains(other)) {
                return other;
            }
        }
        for (int at = name + 1; at < Math.min(iri.length(), name + LONGEST_SEGMENT); at++) {
            String other = iri.substring(0, at) + "#" + iri.substring(at);
            if (Character.isLetter(iri.charAt(at)) && isKnown(other)) {
                return other;
            }
        }
        return iri;
    }

    private boolean isKnown(String iri) {
        return definitions.sourceTerms.contains(iri)
                || Statements.isShort(Statements.shortName(iri))
                || Names.stemOf(iri).equals(Names.XSD_TYPES)
                || isDeclared(iri);
    }

    private boolean isDeclared(String iri) {
        return statements.first(NodeFactory.createURI(iri), "rdf:type").isPresent();
    }
}
