package org.ontobus.ontology;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.GraphMemFactory;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.shacl.vocabulary.SHACL;
import org.apache.jena.vocabulary.OWL2;
import org.apache.jena.vocabulary.RDF;
import org.apache.jena.vocabulary.RDFS;
import org.jetbrains.annotations.ApiStatus;
import org.ontobus.ontology.loading.SchemaImport;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Member;

/**
 * An ontology as one RDF graph: what its RDF files state, its XSDs as OWL and SHACL, and the types that other files declare. Beyond each type's
 * parents, nothing is inferred. Safe for any thread, as long as nobody changes the graphs that it gives.
 */
@ApiStatus.Internal
public final class OntologyGraph {
    private final Ontology ontology;
    private final Graph whole = GraphMemFactory.createDefaultGraphSameTerm();

    public OntologyGraph(Ontology ontology) {
        this.ontology = ontology;
        add(ontology.statements());
        String imported = SchemaImport.turtleOfXsds(ontology.schemas().files());
        add(new Statements(
                imported.isEmpty() ? List.of() : List.of(new SchemaFile("imported.ttl", imported)), new Report()));
        ontology.types().forEach(this::declare);
        Map.of(
                        "rdf",
                        RDF.getURI(),
                        "rdfs",
                        RDFS.getURI(),
                        "owl",
                        OWL2.getURI(),
                        "xsd",
                        Names.XSD_TYPES,
                        "sh",
                        Statements.SHACL,
                        "ob",
                        Names.CORE)
                .forEach(whole.getPrefixMapping()::setNsPrefix);
    }

    public Ontology ontology() {
        return ontology;
    }

    /** What describes these types: all that is reached from them, their properties and their shapes, without passing another type. */
    public Graph of(Predicate<EventType> shown) {
        if (ontology.types().stream().allMatch(shown)) {
            return whole;
        }
        Predicate<Node> hidden = node -> {
            EventType type = node.isURI() ? ontology.typeSystem().typeWithIri(node.getURI()) : null;
            return type != null && !shown.test(type);
        };
        Deque<Node> open = new ArrayDeque<>();
        ontology.types().stream()
                .filter(shown)
                .flatMap(type -> type.terms().stream())
                .map(NodeFactory::createURI)
                .forEach(term -> {
                    open.add(term);
                    Stream.of(RDFS.Nodes.domain, SHACL.targetClass)
                            .forEach(predicate -> whole.find(Node.ANY, predicate, term)
                                    .forEach(triple -> open.add(triple.getSubject())));
                });
        Graph part = GraphMemFactory.createDefaultGraphSameTerm();
        Set<Node> seen = new HashSet<>();
        Set<String> stems =
                new HashSet<>(Set.of(RDF.getURI(), RDFS.getURI(), OWL2.getURI(), Names.XSD_TYPES, Statements.SHACL));
        while (!open.isEmpty()) {
            Node subject = open.remove();
            if (!hidden.test(subject) && seen.add(subject)) {
                stems.add(subject.isURI() ? Names.stemOf(subject.getURI()) : "");
                whole.find(subject, Node.ANY, Node.ANY)
                        .filterDrop(triple -> hidden.test(triple.getObject()))
                        .forEach(triple -> {
                            part.add(triple);
                            open.add(triple.getObject());
                        });
            }
        }
        whole.getPrefixMapping().getNsPrefixMap().forEach((prefix, stem) -> {
            if (stems.contains(stem)) {
                part.getPrefixMapping().setNsPrefix(prefix, stem);
            }
        });
        return part;
    }

    private void add(Statements statements) {
        for (Stated stated : statements.all()) {
            whole.add(
                    stated.subject(), NodeFactory.createURI(Statements.fullName(stated.predicate())), stated.object());
        }
        statements.prefixes().forEach((prefix, stems) -> {
            if (prefix.matches("[A-Za-z][\\w-]*") && whole.getPrefixMapping().getNsPrefixURI(prefix) == null) {
                whole.getPrefixMapping().setNsPrefix(prefix, stems.iterator().next());
            }
        });
    }

    /** A Hermes type is in no RDF file, and every type is an event without saying so. */
    private void declare(EventType type) {
        Node term = NodeFactory.createURI(type.iri());
        boolean described = whole.contains(term, RDF.Nodes.type, Node.ANY);
        whole.add(term, RDF.Nodes.type, OWL2.Class.asNode());
        for (EventType ancestor : type.lineage()) {
            boolean parent = !ancestor.equals(type)
                    && type.lineage().stream()
                            .noneMatch(between ->
                                    !between.equals(type) && !between.equals(ancestor) && between.isA(ancestor));
            if (parent) {
                whole.add(term, RDFS.Nodes.subClassOf, NodeFactory.createURI(ancestor.iri()));
            }
        }
        if (!described && type.source() != null) {
            whole.add(term, RDF.Nodes.type, SHACL.NodeShape);
            for (Member member : type.shape().members()) {
                Node shape = NodeFactory.createBlankNode();
                whole.add(term, SHACL.property, shape);
                whole.add(
                        shape,
                        SHACL.path,
                        NodeFactory.createURI(member.property().iri()));
                if (member.valueTypes().size() == 1) {
                    whole.add(
                            shape,
                            SHACL.datatype,
                            NodeFactory.createURI(
                                    member.valueTypes().get(0).datatype().iri()));
                }
            }
        }
    }
}
