package org.ontobus.broker.console;

import java.time.InstantSource;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ontobus.broker.deploying.Deployments;
import org.ontobus.broker.grid.Grid;
import org.ontobus.broker.http.Route;
import org.ontobus.broker.routing.Router;
import org.ontobus.broker.status.Meshes;
import org.ontobus.broker.status.Rejections;
import org.ontobus.broker.status.Status;
import org.ontobus.ontology.problems.Limits;

/** All routes of the console. */
public final class Console {
    private Console() {}

    /** Also lets the other nodes ask this one for its part of what they show. */
    public static List<Route> routes(
            Grid grid,
            Router<?> router,
            Supplier<Status> status,
            Deployments rules,
            Rejections rejections,
            Meshes meshes,
            Limits limits,
            InstantSource clock) {
        return Stream.of(
                        new Pages().routes(),
                        new TypeRoutes(router::ontology, clock).routes(),
                        new Normalizing(router::ontology, limits, clock).routes(),
                        new RejectedRoutes(rejections).routes(),
                        new Causes(grid, router, rules).routes(),
                        new GridMap(grid, status, meshes).routes())
                .flatMap(List::stream)
                .map(Route::asInternal)
                .toList();
    }
}
