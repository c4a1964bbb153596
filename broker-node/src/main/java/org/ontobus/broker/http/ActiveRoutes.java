package org.ontobus.broker.http;

import java.util.List;
import java.util.Map;
import org.ontobus.broker.lifecycle.ActiveEvents;

/** The active events of the grid, over HTTP. */
record ActiveRoutes(ActiveEvents active) {
    List<Route> all() {
        return List.of(
                new Route("GET", "/active", request -> answer(active.list(query(request.query())))),
                new Route(
                        "POST",
                        "/active/cancel",
                        body -> Route.Answer.ok(active.cancel(body.as(ActiveEvents.Cancel.class)))));
    }

    private static ActiveEvents.Query query(Map<String, String> query) {
        Routes.known(query, "type", "channel", "selector", "format", "limit");
        return new ActiveEvents.Query(
                query.getOrDefault("type", ""),
                query.getOrDefault("channel", ""),
                query.getOrDefault("selector", ""),
                query.getOrDefault("format", ""),
                Routes.limit(query, Routes.USUAL_LIMIT));
    }

    /** 207 tells a client that looks no further that some node was left out. */
    private static Route.Answer answer(ActiveEvents.Found found) {
        return new Route.Answer(found.missing().isEmpty() ? 200 : 207, found);
    }
}
