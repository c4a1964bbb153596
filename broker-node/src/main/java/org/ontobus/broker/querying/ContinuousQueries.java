package org.ontobus.broker.querying;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.ontobus.broker.grid.Calls;
import org.ontobus.broker.grid.Grid;
import org.ontobus.broker.grid.Peer;
import org.ontobus.correlation.queries.hosting.Reports;
import org.ontobus.correlation.queries.keeping.Row;
import org.ontobus.correlation.queries.tables.Table;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/**
 * The continuous queries of a grid, and their tables, from any of its nodes. Every method throws a {@link RefusedException}
 * with the reason where it cannot do as asked. Safe for any thread.
 */
public final class ContinuousQueries {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Grid grid;
    private final QueryThread thread;
    private final QueryRights rights;
    private final Calls.Service<String, Reports.NodeStatus> statuses;
    private final Calls.Service<String, Rows> rows;
    private final Calls.Service<String, Reports.Explanation> explanations;

    /**
     * A query to add.
     *
     * @param replace whether it may take the place, and end the rows, of another of its name
     * @param here whether it stays on this node even if a buddy runs a similar one
     */
    public record Add(String name, String text, boolean replace, boolean here) {}

    /** All queries by name, and the nodes that answered. */
    public record Listing(List<Reports.QueryStatus> queries, List<Reports.NodeStatus> nodes) {}

    /** The tables, and what was irregular in the file that was just loaded. */
    public record Tables(List<Reports.TableStatus> tables, List<Problem> warnings) {}

    record Rows(List<String> rows) {}

    ContinuousQueries(Grid grid, QueryThread thread, UnaryOperator<String> typeOfText, Supplier<Ontology> ontology) {
        rights = new QueryRights(name -> typeOf(thread, name), typeOfText, ontology);
        this.grid = grid;
        this.thread = thread;
        statuses = grid.calls()
                .offer("queries", String.class, Reports.NodeStatus.class, unused -> thread.ask(Reports::here));
        rows = grid.calls()
                .offer(
                        "query-rows",
                        String.class,
                        Rows.class,
                        name -> thread.ask(reports -> new Rows(
                                reports.rows(name).stream().map(Row::json).toList())));
        explanations = grid.calls()
                .offer(
                        "query-explanation",
                        String.class,
                        Reports.Explanation.class,
                        name -> thread.ask(reports -> reports.explain(name)));
    }

    /** Every event that is published on a reachable node after this returns is for the query. Gives where it runs. */
    public Reports.QueryStatus add(Add query) {
        thread.await(host -> host.add(query.name, query.text, query.replace, query.here));
        return thread.ask(reports -> reports.status(query.name));
    }

    public Reports.QueryStatus add(String name, String text) {
        return add(new Add(name, text, false, false));
    }

    public void remove(String name) {
        thread.await(host -> host.remove(name));
    }

    /** The rows that a query keeps, each a JSON object: the oldest first, or the best. */
    public List<String> results(String name) {
        return askItsNode(name, rows).rows;
    }

    public Reports.Explanation explain(String name) {
        return askItsNode(name, explanations);
    }

    public Listing list() {
        Map<String, Reports.QueryStatus> queries = new TreeMap<>();
        thread.ask(Reports::posted).forEach(query -> queries.put(query.name(), query));
        List<Supplier<Reports.NodeStatus>> answers = Stream.concat(
                        Stream.of(grid.roll().self().id()),
                        grid.roll().reachable().stream().map(Peer::id))
                .map(node -> statuses.begin(node, "", PATIENCE))
                .toList();
        List<Reports.NodeStatus> nodes = new ArrayList<>();
        for (Supplier<Reports.NodeStatus> answer : answers) {
            try {
                Reports.NodeStatus node = answer.get();
                node.queries()
                        .forEach(query -> queries.computeIfPresent(
                                query.name(), (unused, posted) -> posted.node().equals(query.node()) ? query : posted));
                nodes.add(new Reports.NodeStatus(
                        node.node(), List.of(), node.streams(), node.skipped(), node.forgotten()));
            } catch (RefusedException silent) {
                // Its queries are listed as they are posted.
            }
        }
        nodes.sort(Comparator.comparing(Reports.NodeStatus::node));
        return new Listing(List.copyOf(queries.values()), nodes);
    }

    /** Hands all that this node runs to the node of this name, or with empty text to any, with their rows and open intervals. */
    public void handOff(String to) {
        String refusal = thread.await(host -> host.handOff(to));
        if (!refusal.isEmpty()) {
            throw new RefusedException(Code.UNAVAILABLE, "some queries stay here: " + refusal);
        }
    }

    /** Loads or replaces a table on every node. The file's name tells RDF from CSV. */
    public Tables putTable(String name, String file, byte[] content) {
        List<Problem> warnings = new ArrayList<>();
        Table table = Table.read(file, content, warnings::add);
        thread.await(host -> host.putTable(name, table));
        return new Tables(thread.ask(Reports::tables), warnings);
    }

    public Tables removeTable(String name) {
        thread.await(host -> host.putTable(name, null));
        return tables();
    }

    public Tables tables() {
        return new Tables(thread.ask(Reports::tables), List.of());
    }

    public QueryRights rights() {
        return rights;
    }

    private static Optional<String> typeOf(QueryThread thread, String name) {
        try {
            return Optional.of(
                    thread.ask(reports -> reports.locate(name).posting().type()));
        } catch (RefusedException e) {
            if (e.code() != Code.UNKNOWN_NAME) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private <T> T askItsNode(String name, Calls.Service<String, T> service) {
        UUID node = nodeOf(name);
        if (!grid.roll().isReachable(node)) {
            throw new RefusedException(
                    Code.UNAVAILABLE,
                    "the query runs on the node " + grid.roll().nameOf(node)
                            + ", which is out of touch; another takes it over if that lasts");
        }
        try {
            return service.ask(node, name, PATIENCE);
        } catch (RefusedException e) {
            // A node lets go of a query only once all know where it has gone.
            if (e.code() != Code.UNAVAILABLE || nodeOf(name).equals(node)) {
                throw e;
            }
            return service.ask(nodeOf(name), name, PATIENCE);
        }
    }

    private UUID nodeOf(String name) {
        return thread.ask(reports -> reports.locate(name).node());
    }
}
