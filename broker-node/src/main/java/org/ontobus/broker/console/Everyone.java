package org.ontobus.broker.console;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ontobus.broker.grid.Calls;
import org.ontobus.broker.grid.Grid;
import org.ontobus.broker.grid.Peer;
import org.ontobus.ontology.problems.RefusedException;

/** Puts one question to all nodes that are in touch, at once. */
final class Everyone {
    private Everyone() {}

    /** The answers of those that gave one in time, this node's among them. */
    static <Q, A> Map<UUID, A> ask(Grid grid, Calls.Service<Q, A> service, Q question, Duration patience) {
        Map<UUID, Supplier<A>> coming = new LinkedHashMap<>();
        Stream.concat(
                        Stream.of(grid.roll().self().id()),
                        grid.roll().reachable().stream().map(Peer::id))
                .forEach(node -> coming.put(node, service.begin(node, question, patience)));
        Map<UUID, A> answers = new LinkedHashMap<>();
        coming.forEach((node, answer) -> {
            try {
                answers.put(node, answer.get());
            } catch (RefusedException silent) {
                // The caller shows what is missing.
            }
        });
        return answers;
    }
}
