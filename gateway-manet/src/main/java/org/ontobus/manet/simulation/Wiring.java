package org.ontobus.manet.simulation;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Links that are made and cut by hand. */
public final class Wiring implements Topology {
    private final List<BitSet> links;

    public Wiring(int nodes) {
        links = Stream.generate(BitSet::new).limit(nodes).toList();
    }

    public static Wiring line(int nodes) {
        Wiring line = new Wiring(nodes);
        IntStream.range(1, nodes).forEach(node -> line.set(node - 1, node, true));
        return line;
    }

    public Wiring set(int one, int other, boolean up) {
        links.get(one).set(other, up);
        links.get(other).set(one, up);
        return this;
    }

    @Override
    public int nodes() {
        return links.size();
    }

    @Override
    public int[] inRange(int node, long atMicros) {
        return links.get(node).stream().toArray();
    }
}
