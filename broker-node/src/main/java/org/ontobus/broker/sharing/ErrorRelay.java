package org.ontobus.broker.sharing;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Function;
import org.ontobus.broker.grid.Calls;
import org.ontobus.broker.grid.Grid;
import org.ontobus.broker.grid.Threads;
import org.ontobus.broker.routing.Errors;
import org.ontobus.broker.routing.Subscriptions;
import org.ontobus.ontology.problems.RefusedException;

/**
 * Brings a filter's errors from the node that has matched to the subscription's own. They are summed for a moment, so a flood of
 * them costs a few signals, and they wait while that node is away.
 */
public final class ErrorRelay implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofMillis(500);
    private static final Duration PATIENCE = Duration.ofSeconds(5);
    private static final int BATCH = 500;

    private final ScheduledExecutorService thread = Threads.single("errors");
    private final Calls.Service<Batch, Boolean> service;

    record Entry(long key, Errors errors) {}

    record Batch(List<Entry> entries) {}

    /** {@code parts} tells which part a handle of another node's subscription stands for. */
    public <Q> ErrorRelay(Grid grid, Subscriptions<Q> subscriptions, Function<Q, Part> parts) {
        service = grid.calls().offer("errors", Batch.class, Boolean.class, batch -> {
            batch.entries.forEach(entry -> subscriptions.missedElsewhere(entry.key, entry.errors));
            return true;
        });
        Threads.repeat(thread, PAUSE, () -> {
            Map<UUID, List<Entry>> byNode = new HashMap<>();
            subscriptions.takeRemoteErrors(
                    queue -> grid.roll().isReachable(parts.apply(queue).node()), (queue, errors) -> {
                        Part part = parts.apply(queue);
                        byNode.computeIfAbsent(part.node(), unused -> new ArrayList<>())
                                .add(new Entry(part.key(), errors));
                    });
            byNode.forEach(this::send);
        });
    }

    @Override
    public void close() {
        Threads.stop(thread);
    }

    private void send(UUID node, List<Entry> entries) {
        try {
            for (int from = 0; from < entries.size() && !thread.isShutdown(); from += BATCH) {
                service.ask(node, new Batch(entries.subList(from, Math.min(entries.size(), from + BATCH))), PATIENCE);
            }
        } catch (RefusedException goneMeanwhile) {
            // It may have counted them, so they are not sent again. This node's log has them.
        }
    }
}
