package org.ontobus.broker.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.util.RawValue;
import java.util.List;
import org.ontobus.broker.querying.ContinuousQueries;
import org.ontobus.correlation.queries.hosting.Reports;

/** The routes of the continuous queries and their tables. */
public record QueryRoutes(ContinuousQueries queries) {
    /** The body of a request that names a query or a table. */
    public record Named(String name) {}

    /** The node to hand the queries to, or empty for any. */
    public record HandOff(String to) {}

    /** A table's file, with its content in Base64. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Load(String name, String file, byte[] content) {}

    /** The rows that a query keeps. */
    public record Rows(List<JsonNode> rows) {}

    List<Route> all() {
        return List.of(
                Route.get("/queries", "Lists the continuous queries.")
                        .gives(ContinuousQueries.Listing.class)
                        .by(request -> Answer.ok(queries.list())),
                Route.post("/queries", "Adds or replaces a continuous query.")
                        .takes(ContinuousQueries.Add.class)
                        .gives(Reports.QueryStatus.class)
                        .by(request -> Answer.ok(queries.add(request.as(ContinuousQueries.Add.class)))),
                Route.get("/queries/results", "Gives the rows that a query keeps.")
                        .parameter("name", "The query.")
                        .gives(Rows.class)
                        .by(request -> Answer.ok(new Rows(queries.results(request.parameter("name")).stream()
                                .<JsonNode>map(row -> new POJONode(new RawValue(row)))
                                .toList()))),
                Route.get("/queries/explain", "Tells where and how a query runs.")
                        .parameter("name", "The query.")
                        .gives(Reports.Explanation.class)
                        .by(request -> Answer.ok(queries.explain(request.parameter("name")))),
                Route.post("/queries/remove", "Removes a query.")
                        .takes(Named.class)
                        .gives(Named.class)
                        .by(request -> {
                            Named query = request.as(Named.class);
                            queries.remove(query.name);
                            return Answer.ok(query);
                        }),
                Route.post("/queries/hand-off", "Hands this node's queries to another.")
                        .takes(HandOff.class)
                        .gives(ContinuousQueries.Listing.class)
                        .by(request -> {
                            queries.handOff(request.as(HandOff.class).to);
                            return Answer.ok(queries.list());
                        }),
                Route.get("/tables", "Lists the tables that queries can join.")
                        .gives(ContinuousQueries.Tables.class)
                        .by(request -> Answer.ok(queries.tables())),
                Route.post("/tables", "Loads or replaces a table.")
                        .takes(Load.class)
                        .gives(ContinuousQueries.Tables.class)
                        .by(request -> {
                            Load table = request.as(Load.class);
                            return Answer.ok(queries.putTable(table.name, table.file, table.content));
                        }),
                Route.post("/tables/remove", "Removes a table.")
                        .takes(Named.class)
                        .gives(ContinuousQueries.Tables.class)
                        .by(request -> Answer.ok(queries.removeTable(request.as(Named.class).name))));
    }
}
