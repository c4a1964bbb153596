package org.ontobus.broker.console;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.grid.Calls;
import org.ontobus.broker.grid.Grid;
import org.ontobus.broker.http.Answer;
import org.ontobus.broker.http.Route;
import org.ontobus.broker.status.GridStatus;
import org.ontobus.broker.status.Meshes;
import org.ontobus.broker.status.Status;

/** The whole grid with its meshes, as each node tells of itself. */
final class GridMap {
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final Grid grid;
    private final Supplier<Status> status;
    private final Calls.Service<String, NodeView> glance;

    /** One node. If it does not answer, only its name is known. Counts start at zero when it does. */
    record NodeView(
            String name,
            boolean answers,
            long accepted,
            long refused,
            int subscriptions,
            List<GridStatus.LinkStatus> links,
            List<Meshes.GatewayView> gateways) {}

    /** The nodes are in the order of their names. */
    record GridView(String registrar, List<NodeView> nodes) {}

    GridMap(Grid grid, Supplier<Status> status, Meshes meshes) {
        this.grid = grid;
        this.status = status;
        glance = grid.calls().offer("glance", String.class, NodeView.class, unused -> {
            Status now = status.get();
            return new NodeView(
                    now.name(),
                    true,
                    now.events().accepted(),
                    now.events().refused(),
                    now.subscriptionCount(),
                    now.grid().links(),
                    meshes.gateways());
        });
    }

    List<Route> routes() {
        return List.of(Route.get(
                        "/grid/map",
                        "Asks every node for its counts, its links, and what its gateways report of their meshes.")
                .gives(GridView.class)
                .by(request -> {
                    request.user().requireAll(Right.ADMINISTER);
                    return Answer.ok(survey());
                }));
    }

    private GridView survey() {
        Map<UUID, NodeView> answers = Everyone.ask(grid, glance, "", PATIENCE);
        GridStatus known = status.get().grid();
        return new GridView(
                known.registrar(),
                known.nodes().stream()
                        .map(node -> answers.getOrDefault(
                                UUID.fromString(node.id()),
                                new NodeView(node.name(), false, 0, 0, 0, List.of(), List.of())))
                        .sorted(Comparator.comparing(NodeView::name))
                        .toList());
    }
}
