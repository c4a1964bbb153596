package org.ontobus.broker.http;

import java.util.List;
import java.util.function.BiFunction;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.access.User;
import org.ontobus.broker.webhooks.Webhooks;

/** The routes by which webhooks are managed. */
public record WebhookRoutes(Webhooks webhooks) {
    private static final int MOST_BYTES = 1 << 20;
    private static final int MOST_LETTERS = 1000;

    /** The body of a request that names a webhook. */
    public record Named(String name) {}

    public List<Route> all() {
        return List.of(
                Route.get("/webhooks", "Lists the user's webhooks, or all of them to an administrator.")
                        .needs(Right.SUBSCRIBE, Right.ADMINISTER)
                        .gives(Webhooks.Listing.class)
                        .by(request -> Answer.ok(webhooks.list(request.user()))),
                Route.post("/webhooks", "Adds or replaces a webhook, to a host that the operator allows.")
                        .needs(Right.SUBSCRIBE)
                        .takes(Webhooks.Add.class)
                        .atMost(MOST_BYTES)
                        .gives(Webhooks.Added.class)
                        .by(request -> Answer.ok(webhooks.add(request.user(), request.as(Webhooks.Add.class)))),
                Route.get("/webhooks/dead", "Lists the events that a webhook has given up.")
                        .needs(Right.SUBSCRIBE, Right.ADMINISTER)
                        .parameter("name", "The webhook.")
                        .parameter("limit", "How many to list; 100 by default, and 1000 at most.")
                        .gives(Webhooks.DeadLetters.class)
                        .by(request -> Answer.ok(webhooks.dead(
                                request.user(),
                                request.parameter("name"),
                                Math.min(MOST_LETTERS, request.limit(Request.USUAL_LIMIT))))),
                change("remove", "Removes a webhook, with its backlog.", Webhooks.Webhook.class, webhooks::remove),
                change(
                        "pause",
                        "Has a webhook's events wait.",
                        Webhooks.Webhook.class,
                        (user, name) -> webhooks.pause(user, name, true)),
                change(
                        "resume",
                        "Has a paused or failing webhook go on now.",
                        Webhooks.Webhook.class,
                        (user, name) -> webhooks.pause(user, name, false)),
                change(
                        "retry",
                        "Sends a webhook's dead letters again.",
                        Webhooks.Cleared.class,
                        (user, name) -> webhooks.clearDead(user, name, true)),
                change(
                        "discard",
                        "Drops a webhook's dead letters.",
                        Webhooks.Cleared.class,
                        (user, name) -> webhooks.clearDead(user, name, false)));
    }

    private static <T> Route change(String verb, String summary, Class<T> answer, BiFunction<User, String, T> work) {
        return Route.post("/webhooks/" + verb, summary)
                .needs(Right.SUBSCRIBE, Right.ADMINISTER)
                .takes(Named.class)
                .atMost(MOST_BYTES)
                .gives(answer)
                .by(request -> Answer.ok(work.apply(request.user(), request.as(Named.class).name)));
    }
}
