package org.ontobus.broker.http;

import java.util.List;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.lifecycle.ActiveEvents;

/** The active events of the grid, over HTTP. */
record ActiveRoutes(ActiveEvents active) {
    List<Route> all() {
        return List.of(
                Route.get("/active", "Lists the active events of the grid.")
                        .needs(Right.SUBSCRIBE)
                        .parameter("type", "Only events of this type and its subtypes.")
                        .parameter("channel", "Only those on these channels.")
                        .parameter("selector", "Only those that this selector matches.")
                        .parameter("format", "Gives each event itself, in this format.")
                        .parameter("limit", "How many to list; 100 by default.")
                        .gives(ActiveEvents.Found.class)
                        .also(207, "Some nodes did not answer.")
                        .by(request -> answer(active.list(query(request), request.user()))),
                Route.post("/active/cancel", "Cancels an active event.")
                        .needs(Right.ADMINISTER)
                        .takes(ActiveEvents.Cancel.class)
                        .gives(ActiveEvents.Cancelled.class)
                        .by(request ->
                                Answer.ok(active.cancel(request.as(ActiveEvents.Cancel.class), request.user()))));
    }

    private static ActiveEvents.Query query(Request request) {
        return new ActiveEvents.Query(
                request.parameter("type"),
                request.parameter("channel"),
                request.parameter("selector"),
                request.parameter("format"),
                request.limit(Request.USUAL_LIMIT));
    }

    /** 207 tells a client that looks no further that some node was left out. */
    private static Answer answer(ActiveEvents.Found found) {
        return Answer.json(found.missing().isEmpty() ? 200 : 207, found);
    }
}
