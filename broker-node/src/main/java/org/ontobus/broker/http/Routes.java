package org.ontobus.broker.http;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ontobus.broker.deploying.Deployments;
import org.ontobus.broker.evolution.Export;
import org.ontobus.broker.evolution.Push;
import org.ontobus.broker.evolution.Registry;
import org.ontobus.broker.evolution.Review;
import org.ontobus.broker.evolution.Rollback;
import org.ontobus.broker.explaining.Explanation;
import org.ontobus.broker.explaining.Question;
import org.ontobus.broker.hermes.Advertisements;
import org.ontobus.broker.http.Route.Answer;
import org.ontobus.broker.lifecycle.ActiveEvents;
import org.ontobus.broker.pressure.Upkeep;
import org.ontobus.broker.querying.ContinuousQueries;
import org.ontobus.broker.status.Listing;
import org.ontobus.broker.status.Resend;
import org.ontobus.broker.status.Status;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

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
        GridRoutes grid) {
    static final String HEALTH = "/health";

    static final int USUAL_LIMIT = 100;

    /** The body of {@code /health}. {@code reasons} say why it is down. */
    record Health(
            String status,
            List<String> reasons,
            String name,
            String ontology,
            int subscriptions,
            Status.Counts events) {}

    List<Route> all() {
        return Stream.of(
                        general(),
                        new SubscriptionRoutes(upkeep).all(),
                        new ActiveRoutes(active).all(),
                        new RuleRoutes(rules).all(),
                        new QueryRoutes(queries).all(),
                        new IncidentRoutes(rules.desks()).all(),
                        grid.all())
                .flatMap(List::stream)
                .toList();
    }

    private List<Route> general() {
        return List.of(
                new Route("GET", HEALTH, body -> health()),
                new Route(
                        "GET",
                        "/status",
                        request -> Answer.ok(status.apply(listing(request.query(), USUAL_LIMIT))
                                .with(rules.status()))),
                new Route(
                        "GET",
                        "/subscriptions",
                        request -> Answer.ok(status.apply(listing(request.query(), Integer.MAX_VALUE))
                                .subscriptions())),
                new Route("POST", "/explain", body -> Answer.ok(explain.apply(body.as(Question.class)))),
                Route.get("/advertisements", advertisements::list),
                Route.get("/schemas", registry::catalog),
                new Route("POST", "/schemas", body -> changed(registry.push(body.as(Push.class)))),
                new Route("POST", "/schemas/diff", body -> Answer.ok(registry.review(body.as(Push.class)))),
                new Route("POST", "/schemas/export", body -> Answer.ok(registry.export(body.as(Export.class)))),
                new Route("POST", "/schemas/rollback", body -> changed(registry.rollback(body.as(Rollback.class)))),
                new Route("POST", "/rejected/resend", body -> Answer.ok(resend.apply(body.as(Resend.class)))));
    }

    private static Listing listing(Map<String, String> query, int usualLimit) {
        int limit = limit(known(query, "name", "sort", "limit"), usualLimit);
        return new Listing(
                query.getOrDefault("name", ""), Listing.Order.named(query.getOrDefault("sort", "name")), limit);
    }

    /** The query, if it has no other parameters than these. */
    static Map<String, String> known(Map<String, String> query, String... parameters) {
        List<String> known = List.of(parameters);
        for (String key : query.keySet()) {
            if (!known.contains(key)) {
                throw new RefusedException(Problem.of(Code.MALFORMED, "there is no such parameter")
                        .withFound(key)
                        .withAllowed(String.join(", ", known)));
            }
        }
        return query;
    }

    static int limit(Map<String, String> query, int usualLimit) {
        String limit = query.getOrDefault("limit", Integer.toString(usualLimit));
        if (!limit.matches("\\d{1,18}")) {
            throw new RefusedException(
                    Problem.of(Code.MALFORMED, "the limit is no whole number").withFound(limit));
        }
        return (int) Math.min(Long.parseLong(limit), Integer.MAX_VALUE);
    }

    private Answer health() {
        Status now = status.apply(Listing.NONE);
        return new Answer(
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
