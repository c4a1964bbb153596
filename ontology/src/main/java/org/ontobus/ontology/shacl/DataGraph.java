package org.ontobus.ontology.shacl;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.GraphMemFactory;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.Triple;
import org.apache.jena.graph.impl.GraphBase;
import org.apache.jena.util.iterator.ExtendedIterator;
import org.apache.jena.vocabulary.RDF;
import org.apache.jena.vocabulary.RDFS;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.events.EventNodes;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.work.Budget;

/** An event as Jena's validator is given it: its triples, and the classes that the plan sees its nodes in. */
final class DataGraph {
    final Budget budget;
    final Graph paid;
    private final Graph graph = GraphMemFactory.createDefaultGraphSameTerm();
    private final Set<Triple> inferred = new HashSet<>();

    private final Map<Node, Field> fields = new HashMap<>();
    private final Set<String> placed = new HashSet<>();

    DataGraph(EventNodes nodes, NodeClasses.OfEvent classes) {
        budget = Budget.ofShapes(nodes.event());
        paid = new PaidGraph(graph, inferred, budget);
        fields.put(nodes.term(nodes.event().root()), nodes.event().root());
        state(
                nodes.term(nodes.event().root()),
                RDF.Nodes.type,
                NodeFactory.createURI(nodes.event().type().iri()));
        addClasses(nodes.term(nodes.event().root()), nodes.event().root(), classes);
        for (Field node : nodes.all()) {
            Node subject = nodes.term(node);
            for (Field field : node.children()) {
                if (field.datatype().kind() != Datatype.Kind.NIL) {
                    Node object = nodes.term(field);
                    state(subject, NodeFactory.createURI(field.property().iri()), object);
                    if (fields.putIfAbsent(object, field) == null) {
                        addClasses(object, field, classes);
                    }
                }
            }
        }
    }

    /** The event's own triples in such a graph. */
    static Graph statedIn(Graph graph) {
        Set<Triple> inferred = ((PaidGraph) graph).inferred;
        return new GraphBase() {
            @Override
            protected ExtendedIterator<Triple> graphBaseFind(Triple pattern) {
                return graph.find(pattern).filterDrop(inferred::contains);
            }
        };
    }

    /** The first field that holds a term, or else one that is made for it. */
    Field field(Node term) {
        Field field = fields.get(term);
        return field != null ? field : EventNodes.field(Property.VALUE, term);
    }

    private void state(Node subject, Node predicate, Node object) {
        Triple triple = Triple.create(subject, predicate, object);
        graph.add(triple);
        inferred.remove(triple);
    }

    private void infer(Node subject, Node predicate, Node object) {
        Triple triple = Triple.create(subject, predicate, object);
        if (!graph.contains(triple)) {
            graph.add(triple);
            inferred.add(triple);
        }
    }

    private void addClasses(Node node, Field field, NodeClasses.OfEvent classes) {
        for (String iri : classes.direct(field)) {
            Node type = NodeFactory.createURI(iri);
            infer(node, RDF.Nodes.type, type);
            if (placed.add(iri)) {
                classes.above(iri).forEach(parent -> infer(type, RDFS.Nodes.subClassOf, NodeFactory.createURI(parent)));
            }
        }
    }
}
