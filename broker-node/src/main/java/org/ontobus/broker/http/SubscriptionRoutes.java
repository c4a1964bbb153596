package org.ontobus.broker.http;

import java.util.List;
import java.util.function.BiFunction;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.access.User;
import org.ontobus.broker.pressure.Upkeep;
import org.ontobus.broker.status.Limit;

/** What an operator can do to a subscription, over HTTP. */
public record SubscriptionRoutes(Upkeep upkeep) {
    /** A subscription as in {@link Upkeep.Named}, with a {@link Limit}. An empty {@code whenFull} refuses. */
    public record Limited(String name, String node, long events, long bytes, String whenFull) {}

    List<Route> all() {
        return List.of(
                change(
                        "purge",
                        "Drops a subscription's backlog.",
                        Upkeep.Named.class,
                        (named, user) -> upkeep.purge(upkeep.administered(named, user))),
                change(
                        "remove",
                        "Removes a subscription.",
                        Upkeep.Named.class,
                        (named, user) -> upkeep.remove(upkeep.administered(named, user))),
                change("limit", "Limits a subscription's backlog.", Limited.class, this::limit));
    }

    private static <T> Route change(
            String verb, String summary, Class<T> body, BiFunction<T, User, Upkeep.Report> work) {
        return Route.post("/subscriptions/" + verb, summary)
                .needs(Right.ADMINISTER)
                .takes(body)
                .gives(Upkeep.Report.class)
                .also(207, "It was not done on every node.")
                .by(request -> answer(work.apply(request.as(body), request.user())));
    }

    private Upkeep.Report limit(Limited request, User user) {
        Limit.WhenFull policy =
                request.whenFull.isEmpty() ? Limit.WhenFull.REFUSE : Limit.WhenFull.named(request.whenFull);
        return upkeep.limit(
                upkeep.administered(new Upkeep.Named(request.name, request.node), user),
                new Limit(request.events, request.bytes, policy));
    }

    /** 207 tells a client that looks no further that some part was left out. */
    private static Answer answer(Upkeep.Report report) {
        return Answer.json(
                report.parts().stream().allMatch(part -> part.problem().isEmpty()) ? 200 : 207, report);
    }
}
