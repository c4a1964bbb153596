package org.ontobus.broker.querying;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.evolution.Registry;
import org.ontobus.broker.grid.Grid;
import org.ontobus.broker.storage.SubscriptionRecord;
import org.ontobus.correlation.queries.hosting.Reports;
import org.ontobus.correlation.queries.language.Queries;
import org.ontobus.ontology.problems.RefusedException;

/** Puts a node's queries together, and starts and stops them. */
public final class Querying implements AutoCloseable {
    private final QueryThread thread;
    private final ContinuousQueries queries;

    /** What the broker gives them. {@code feed} has the router keep events for them, until what it returns is run. */
    public record Hooks(Conveyor conveyor, BiFunction<String, SubscriptionRecord, Runnable> feed) {}

    /** Before the grid is started. */
    public Querying(Hooks hooks, Grid grid, Registry registry, QuerySettings settings) {
        Feeds feeds = new Feeds(hooks.feed, settings.timeline());
        registry.consult(feeds);
        thread = new QueryThread(hooks.conveyor, grid, feeds, registry::ontology, settings);
        queries = new ContinuousQueries(
                grid,
                thread,
                text -> new Queries(registry.ontology(), settings.limits())
                        .compile(text, "", feeds.tables)
                        .type()
                        .iri(),
                registry::ontology);
    }

    /** Once the node has heard the others, one of which may have taken its queries over. */
    public void start() {
        thread.start();
    }

    /** This node's part, or null if the queries do not tell it in this time. */
    public Reports.@Nullable NodeStatus glance(Duration patience) {
        try {
            return thread.await(
                    host -> CompletableFuture.completedFuture(host.reports().here()), patience);
        } catch (RefusedException busy) {
            return null;
        }
    }

    public ContinuousQueries queries() {
        return queries;
    }

    @Override
    public void close() {
        thread.close();
    }
}
