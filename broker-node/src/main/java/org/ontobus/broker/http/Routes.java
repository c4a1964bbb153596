package org.ontobus.broker.http;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ontobus.broker.deploying.Deployments;
import org.ontobus.broker.evolution.Catalog;
import org.ontobus.broker.evolution.Export;
import org.ontobus.broker.evolution.Push;
import org.ontobus.broker.evolution.Registry;
import org.ontobus.broker.evolution.Review;
import org.ontobus.broker.evolution.Rollback;
import org.ontobus.broker.explaining.Explanation;
import org.ontobus.broker.explaining.Question;
import org.ontobus.broker.hermes.Advertisements;
import org.ontobus.broker.lifecycle.ActiveEvents;
import org.ontobus.broker.pressure.Upkeep;
import org.ontobus.broker.querying.ContinuousQueries;
import org.ontobus.broker.status.Listing;
import org.ontobus.broker.status.Resend;
import org.ontobus.broker.status.Status;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;

/** What the API offers, as a table. It knows nothing of the server that serves it. */
public record Routes(
        Function<Listing, Status> status,
        Function<Question, Explanation> explain,
        Registry registry,
        Function<Resend, Resend.Outcome> resend,
        Advertisements advertisements,
        Upkeep upkeep,
        ActiveEvents active,
        Deployments rules,
        ContinuousQueries queries,
        GridRoutes grid,
        List<Route> more) {
    /** The body of {@code /health}. {@code reasons} say why it is down. */
    record Health(
            String status,
            List<String> reasons,
            String name,
            String ontology,
            int subscriptions,
            Status.Counts events) {}

    public List<Route> all() {
        return Stream.of(
                        general(),
                        schemas(),
                        new SubscriptionRoutes(upkeep).all(),
                        new ActiveRoutes(active).all(),
                        new RuleRoutes(rules).all(),
                        new QueryRoutes(queries).all(),
                        new IncidentRoutes(rules.desks()).all(),
                        grid.all(),
                        more)
                .flatMap(List::stream)
                .toList();
    }

    private List<Route> general() {
        return List.of(
                Route.get("/health", "Tells whether the node is up.")
                        .probe()
                        .gives(Health.class)
                        .also(503, "It is down, for the reasons given.")
                        .by(request -> health()),
                listing(Route.get("/status", "Gives the node's state."))
                        .gives(Status.class)
                        .by(request -> Answer.ok(status.apply(listing(request, Request.USUAL_LIMIT))
                                .with(rules.status()))),
                listing(Route.get("/subscriptions", "Lists the node's subscriptions."))
                        .givesListOf(Status.SubscriptionStatus.class)
                        .by(request -> Answer.ok(status.apply(listing(request, Integer.MAX_VALUE))
                                .subscriptions())),
                Route.post("/explain", "Shows how documents would fare with a subscription.")
                        .takes(Question.class)
                        .gives(Explanation.class)
                        .by(request -> Answer.ok(explain.apply(request.as(Question.class)))),
                Route.get("/advertisements", "Lists what Hermes publishers have advertised.")
                        .givesListOf(Advertisements.Advertiser.class)
                        .by(request -> Answer.ok(advertisements.list())),
                Route.post("/rejected/resend", "Publishes refused events again.")
                        .takes(Resend.class)
                        .gives(Resend.Outcome.class)
                        .by(request -> Answer.ok(resend.apply(request.as(Resend.class)))));
    }

    private List<Route> schemas() {
        String breaks = "The change would break something. The problem has the whole review.";
        return List.of(
                Route.get("/schemas", "Lists the schema files, their types and their revisions.")
                        .gives(Catalog.class)
                        .by(request -> Answer.ok(registry.catalog())),
                Route.post("/schemas", "Adds, replaces or removes schema files.")
                        .takes(Push.class)
                        .gives(Review.class)
                        .refuses(409, breaks)
                        .by(request -> changed(registry.push(request.as(Push.class)))),
                Route.post("/schemas/diff", "Tells what a push would change.")
                        .takes(Push.class)
                        .gives(Review.class)
                        .by(request -> Answer.ok(registry.review(request.as(Push.class)))),
                Route.post("/schemas/export", "Gives the JSON Schema of a type's events.")
                        .takes(Export.class)
                        .gives(Export.Result.class)
                        .by(request -> Answer.ok(registry.export(request.as(Export.class)))),
                Route.post("/schemas/rollback", "Returns to an earlier revision of the schemas.")
                        .takes(Rollback.class)
                        .gives(Review.class)
                        .refuses(409, breaks)
                        .by(request -> changed(registry.rollback(request.as(Rollback.class)))));
    }

    private static Route.Builder listing(Route.Builder route) {
        return route.parameter("name", "Only the subscriptions whose name has this text.")
                .parameter("sort", "Their order; by name by default.")
                .parameter("limit", "How many to list.");
    }

    private static Listing listing(Request request, int usualLimit) {
        return new Listing(
                request.parameter("name"),
                Listing.Order.named(request.parameter("sort", "name")),
                request.limit(usualLimit));
    }

    private Answer health() {
        Status now = status.apply(Listing.NONE);
        return Answer.json(
                now.healthy() ? 200 : 503,
                new Health(
                        now.healthy() ? "up" : "down",
                        now.ailments(),
                        now.name(),
                        now.ontology(),
                        now.subscriptionCount(),
                        now.events()));
    }

    private static Answer changed(Review review) {
        if (review.refusals().isEmpty()) {
            return Answer.ok(review);
        }
        Problem first = review.refusals().get(0);
        return Answer.problem(
                first.code() == Code.NOT_OWNER ? 403 : 409,
                first.toString(),
                Map.of("problems", review.refusals(), "review", review));
    }
}
