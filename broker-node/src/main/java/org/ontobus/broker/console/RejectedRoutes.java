package org.ontobus.broker.console;

import java.util.List;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.http.Answer;
import org.ontobus.broker.http.Request;
import org.ontobus.broker.http.Route;
import org.ontobus.broker.status.Rejections;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/** The refused messages that a user may read. */
record RejectedRoutes(Rejections rejections) {
    private static final int MOST_LISTED = 200;

    List<Route> routes() {
        return List.of(Route.get(
                        "/rejected",
                        "Lists the messages on this node's ontobus.rejected, the newest first. They stay there.")
                .needs(Right.SUBSCRIBE)
                .parameter("limit", "How many; 50 unless given, and at most " + MOST_LISTED + ".")
                .parameter("skip", "How many of the newest to pass over.")
                .gives(Rejections.Excerpt.class)
                .by(this::list));
    }

    private Answer list(Request request) {
        String skip = request.parameter("skip", "0");
        if (!skip.matches("\\d{1,9}")) {
            throw new RefusedException(Problem.of(Code.MALFORMED, "skip is no whole number of up to 9 digits")
                    .withFound(skip));
        }
        return Answer.ok(
                rejections.list(request.user(), Integer.parseInt(skip), Math.min(request.limit(50), MOST_LISTED)));
    }
}
