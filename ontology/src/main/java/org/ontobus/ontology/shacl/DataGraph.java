package org.ontobus.ontology.shacl;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.GraphMemFactory;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.vocabulary.RDF;
import org.apache.jena.vocabulary.RDFS;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.events.EventNodes;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.types.Property;

/** An event as Jena's validator is given it: its triples, and the classes that the plan sees its nodes in. */
final class DataGraph {
    final Graph graph = GraphMemFactory.createDefaultGraphSameTerm();

    private final Map<Node, Field> fields = new HashMap<>();
    private final Set<String> placed = new HashSet<>();

    DataGraph(EventNodes nodes, NodeClasses.OfEvent classes) {
        fields.put(nodes.term(nodes.event().root()), nodes.event().root());
        addClasses(nodes.term(nodes.event().root()), nodes.event().root(), classes);
        for (Field node : nodes.all()) {
            Node subject = nodes.term(node);
            for (Field field : node.children()) {
                if (field.datatype().kind() != Datatype.Kind.NIL) {
                    Node object = nodes.term(field);
                    graph.add(subject, NodeFactory.createURI(field.property().iri()), object);
                    if (fields.putIfAbsent(object, field) == null) {
                        addClasses(object, field, classes);
                    }
                }
            }
        }
    }

    /** The first field that holds a term, or else one that is made for it. */
    Field field(Node term) {
        Field field = fields.get(term);
        return field != null ? field : EventNodes.field(Property.VALUE, term);
    }

    private void addClasses(Node node, Field field, NodeClasses.OfEvent classes) {
        for (String iri : classes.direct(field)) {
            Node type = NodeFactory.createURI(iri);
            graph.add(node, RDF.Nodes.type, type);
            if (placed.add(iri)) {
                classes.above(iri)
                        .forEach(parent -> graph.add(type, RDFS.Nodes.subClassOf, NodeFactory.createURI(parent)));
            }
        }
    }
}
