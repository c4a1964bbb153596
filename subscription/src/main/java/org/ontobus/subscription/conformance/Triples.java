package org.ontobus.subscription.conformance;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;

/** A graph in the order in which it was written, with its nodes' statements at hand. */
final class Triples {
    final Set<Triple> all;
    private final Map<Node, List<Triple>> bySubject = new LinkedHashMap<>();
    private final Map<Node, List<Triple>> byObject = new LinkedHashMap<>();

    Triples(Set<Triple> all) {
        this.all = all;
        for (Triple triple : all) {
            bySubject
                    .computeIfAbsent(triple.getSubject(), unused -> new ArrayList<>())
                    .add(triple);
            byObject.computeIfAbsent(triple.getObject(), unused -> new ArrayList<>())
                    .add(triple);
        }
    }

    List<Triple> from(Node subject) {
        return bySubject.getOrDefault(subject, List.of());
    }

    List<Triple> to(Node object) {
        return byObject.getOrDefault(object, List.of());
    }

    List<Node> blankNodes() {
        return nodes().filter(Node::isBlank).toList();
    }

    /** The nodes that a blank node of the expected graph may stand for: the IRIs that it does not name itself. */
    List<Node> unnamedIn(Triples expected) {
        return nodes().filter(node -> node.isURI()
                        && expected.from(node).isEmpty()
                        && expected.to(node).isEmpty())
                .toList();
    }

    /** The triple with these nodes in place of its blank ones. */
    static Triple bound(Triple triple, Map<Node, Node> binding) {
        return Triple.create(
                binding.getOrDefault(triple.getSubject(), triple.getSubject()),
                triple.getPredicate(),
                binding.getOrDefault(triple.getObject(), triple.getObject()));
    }

    private Stream<Node> nodes() {
        return Stream.concat(bySubject.keySet().stream(), byObject.keySet().stream())
                .distinct();
    }
}
