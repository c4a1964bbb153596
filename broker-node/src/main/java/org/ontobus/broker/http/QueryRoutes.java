package org.ontobus.broker.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.util.RawValue;
import java.util.List;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.access.User;
import org.ontobus.broker.querying.ContinuousQueries;
import org.ontobus.broker.querying.QueryRights;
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
        QueryRights rights = queries.rights();
        return List.of(
                Route.get("/queries", "Lists the continuous queries.")
                        .needs(Right.SUBSCRIBE, Right.ADMINISTER)
                        .gives(ContinuousQueries.Listing.class)
                        .by(request -> Answer.ok(rights.seen(request.user(), queries.list()))),
                Route.post("/queries", "Adds or replaces a continuous query.")
                        .needs(Right.ADMINISTER)
                        .takes(ContinuousQueries.Add.class)
                        .gives(Reports.QueryStatus.class)
                        .by(request -> Answer.ok(
                                queries.add(rights.addable(request.user(), request.as(ContinuousQueries.Add.class))))),
                Route.get("/queries/results", "Gives the rows that a query keeps.")
                        .needs(Right.SUBSCRIBE)
                        .parameter("name", "The query.")
                        .gives(Rows.class)
                        .by(request -> Answer.ok(new Rows(
                                queries.results(rights.readable(request.user(), request.parameter("name"))).stream()
                                        .<JsonNode>map(row -> new POJONode(new RawValue(row)))
                                        .toList()))),
                Route.get("/queries/explain", "Tells where and how a query runs.")
                        .needs(Right.SUBSCRIBE, Right.ADMINISTER)
                        .parameter("name", "The query.")
                        .gives(Reports.Explanation.class)
                        .by(request -> Answer.ok(explain(request.parameter("name"), request.user()))),
                Route.post("/queries/remove", "Removes a query.")
                        .needs(Right.ADMINISTER)
                        .takes(Named.class)
                        .gives(Named.class)
                        .by(request -> {
                            Named query = request.as(Named.class);
                            queries.remove(rights.administered(request.user(), query.name));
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
                        .needs(Right.ADMINISTER)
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

    /** The others of its group have the same type. */
    private Reports.Explanation explain(String query, User user) {
        return queries.explain(
                user.mayAll(Right.ADMINISTER) ? query : queries.rights().readable(user, query));
    }
}
