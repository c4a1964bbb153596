package org.ontobus.ontology.loading;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.jena.graph.Node;
import org.apache.jena.vocabulary.RDF;
import org.apache.jena.vocabulary.XSD;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.syntax.Statements;

/**
 * What tells two versions of one schema file from two files, wherever they were kept.
 *
 * @param file the file
 * @param claims what only one file can declare: a root element, a Hermes type, an ontology
 * @param topics what it is about: a namespace, or the subjects of its statements
 * @param part whether it has meaning only through a file that names it
 */
public record FileIdentity(SchemaFile file, Set<String> claims, Set<String> topics, boolean part) {
    public static FileIdentity of(SchemaFile file) {
        Outline outline = Outline.of(file);
        Set<String> claims = new HashSet<>();
        Set<String> topics = new HashSet<>();
        switch (outline.kind()) {
            case XSD -> {
                outline.elements().keySet().forEach(name -> claims.add("element " + outline.namespace() + " " + name));
                topics.add("namespace " + outline.namespace());
            }
            case HERMES -> HermesHeading.readAll(file).forEach(heading -> claims.add("type " + heading.iri()));
            case RDF -> {
                Statements statements = alone(file);
                if (statements.all().isEmpty()) {
                    topics.add("context");
                }
                statements.typings("owl:Ontology").stream()
                        .map(Stated::subject)
                        .filter(FileIdentity::isAbsolute)
                        .forEach(subject -> claims.add("ontology " + subject));
                statements.all().stream()
                        .map(Stated::subject)
                        .filter(FileIdentity::isAbsolute)
                        .forEach(subject -> topics.add(subject.getURI()));
            }
            default -> topics.add("attachment");
        }
        boolean part = outline.kind() == Outline.Kind.ATTACHMENT
                || (outline.kind() == Outline.Kind.XSD && outline.namespace().isEmpty() && claims.isEmpty());
        return new FileIdentity(file, claims, topics, part);
    }

    public boolean isVersionOf(FileIdentity other) {
        return file.name().equals(other.file.name())
                || (!part && file.text().equals(other.file.text()))
                || !Collections.disjoint(claims, other.claims)
                || (baseName().equals(other.baseName()) && !Collections.disjoint(topics, other.topics));
    }

    /** Whether its text has the other's name, as it must to include or use it. */
    public boolean mentions(FileIdentity other) {
        return !file.name().equals(other.file.name())
                && (file.text().contains(other.baseName())
                        || file.text().contains(other.baseName().replace(" ", "%20")));
    }

    /** JSON-LD says nothing without the contexts that it names. */
    private static Statements alone(SchemaFile file) {
        try {
            return new Statements(List.of(file), new Report());
        } catch (RefusedException e) {
            if (e.code() != Code.NOT_FETCHED) {
                throw e;
            }
            return new Statements(List.of(), new Report());
        }
    }

    private String baseName() {
        return file.name().substring(file.name().lastIndexOf('/') + 1);
    }

    private static boolean isAbsolute(Node subject) {
        return subject.isURI() && !subject.getURI().startsWith("urn:ontobus:relative:");
    }
}
