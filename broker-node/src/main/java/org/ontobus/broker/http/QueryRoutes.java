package org.ontobus.broker.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.util.RawValue;
import java.util.List;
import org.ontobus.broker.http.Route.Answer;
import org.ontobus.broker.querying.ContinuousQueries;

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
                Route.get("/queries", queries::list),
                new Route("POST", "/queries", body -> Answer.ok(queries.add(body.as(ContinuousQueries.Add.class)))),
                new Route(
                        "GET",
                        "/queries/results",
                        request -> Answer.ok(new Rows(queries.results(name(request)).stream()
                                .<JsonNode>map(row -> new POJONode(new RawValue(row)))
                                .toList()))),
                new Route("GET", "/queries/explain", request -> Answer.ok(queries.explain(name(request)))),
                new Route("POST", "/queries/remove", body -> {
                    Named query = body.as(Named.class);
                    queries.remove(query.name);
                    return Answer.ok(query);
                }),
                new Route("POST", "/queries/hand-off", body -> {
                    queries.handOff(body.as(HandOff.class).to);
                    return Answer.ok(queries.list());
                }),
                Route.get("/tables", queries::tables),
                new Route("POST", "/tables", body -> {
                    Load table = body.as(Load.class);
                    return Answer.ok(queries.putTable(table.name, table.file, table.content));
                }),
                new Route("POST", "/tables/remove", body -> Answer.ok(queries.removeTable(body.as(Named.class).name))));
    }

    private static String name(Route.Body request) {
        return Routes.known(request.query(), "name").getOrDefault("name", "");
    }
}
