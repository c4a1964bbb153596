package org.ontobus.subscription.yaml;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** Bounds what a YAML document is with its aliases written out, since its readers walk it as a tree. */
final class Aliases {
    private static final int DEEPEST = 512;
    private static final int MOST_ADDED_VALUES = 1_000_000;

    private record Size(long values, int depth) {}

    private final IdentityHashMap<Node, Size> sizes = new IdentityHashMap<>();

    private Aliases() {}

    static Node checked(Node root) {
        new Aliases().measure(root, 1);
        return root;
    }

    private Size measure(Node node, int level) {
        Size known = sizes.get(node);
        if (level + (known == null ? 0 : known.depth()) > DEEPEST) {
            throw refusal(
                    node, Code.TOO_DEEP, "the YAML nests deeper than " + DEEPEST + " levels, or a value holds itself");
        } else if (known != null) {
            return known;
        }
        long values = 1;
        int depth = 0;
        for (Node child : children(node)) {
            Size size = measure(child, level + 1);
            values += size.values();
            depth = Math.max(depth, size.depth() + 1);
        }
        if (values - sizes.size() > MOST_ADDED_VALUES) {
            throw refusal(node, Code.TOO_LARGE, "the aliases stand for more than " + MOST_ADDED_VALUES + " values");
        }
        Size size = new Size(values, depth);
        sizes.put(node, size);
        return size;
    }

    private static List<Node> children(Node node) {
        if (node instanceof MappingNode mapping) {
            return mapping.getValue().stream()
                    .flatMap(entry -> Stream.of(entry.getKeyNode(), entry.getValueNode()))
                    .toList();
        }
        return node instanceof SequenceNode list ? list.getValue() : List.of();
    }

    private static RefusedException refusal(Node node, Code code, String message) {
        return new Yaml("", node).refusal(Problem.of(code, message));
    }
}
