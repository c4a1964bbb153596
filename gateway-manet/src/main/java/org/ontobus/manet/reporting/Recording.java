package org.ontobus.manet.reporting;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ontobus.manet.link.Frame;
import org.ontobus.manet.simulation.Outcome;
import org.ontobus.manet.simulation.Simulation;
import org.ontobus.manet.simulation.Topology;
import org.ontobus.manet.simulation.World;

/** A run, looked at in even steps. */
public final class Recording {
    private static final int MAX_STEPS = 300;

    /** Keeps the page of a large mesh to a few megabytes. */
    private static final int MAX_NODE_STEPS = 30_000;

    final List<Still> stills = new ArrayList<>();
    final Simulation simulation;
    private final World world;
    private final long[] sentBefore;

    /**
     * One moment. Counts are from the start of the run.
     *
     * @param places x and y of each node, in thousandths of the picture
     * @param links pairs of nodes
     * @param busy the bytes that each node has sent since the last still
     * @param bytes by the kind of frame
     */
    record Still(
            double seconds,
            List<Integer> places,
            List<Integer> links,
            List<Long> busy,
            long wanted,
            long delivered,
            Map<Frame, Long> bytes) {}

    private Recording(Simulation simulation) {
        this.simulation = simulation;
        world = simulation.world();
        sentBefore = new long[world.topology().nodes()];
    }

    /** Runs it to its end. */
    public static Recording of(Simulation simulation) {
        Recording recording = new Recording(simulation);
        World world = simulation.world();
        int steps = Math.max(
                10, Math.min(MAX_STEPS, MAX_NODE_STEPS / world.topology().nodes()));
        for (int step = 0; step <= steps; step++) {
            world.run(simulation.end().multipliedBy(step).dividedBy(steps).minus(world.elapsed()));
            recording.look(simulation.outcome());
        }
        return recording;
    }

    private void look(Outcome outcome) {
        long micros = world.elapsed().toNanos() / 1000;
        List<Integer> places = new ArrayList<>();
        List<Integer> links = new ArrayList<>();
        List<Long> busy = new ArrayList<>();
        for (int node = 0; node < sentBefore.length; node++) {
            Topology.Point place = world.topology().place(node, micros);
            places.addAll(List.of((int) (1000 * place.x()), (int) (1000 * place.y())));
            for (int other : world.topology().inRange(node, micros)) {
                links.addAll(other > node ? List.of(node, other) : List.of());
            }
            long sent = world.station(node).host().counters().get("sent.bytes");
            busy.add(sent - sentBefore[node]);
            sentBefore[node] = sent;
        }
        Map<Frame, Long> bytes = new EnumMap<>(Frame.class);
        Stream.of(Frame.values()).forEach(kind -> bytes.put(kind, world.total(kind.counter)));
        stills.add(new Still(micros / 1e6, places, links, busy, outcome.wanted(), outcome.delivered(), bytes));
    }
}
