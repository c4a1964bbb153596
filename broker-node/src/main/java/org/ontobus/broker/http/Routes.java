package org.ontobus.broker.http;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.ontobus.broker.evolution.Export;
import org.ontobus.broker.evolution.Push;
import org.ontobus.broker.evolution.Registry;
import org.ontobus.broker.evolution.Review;
import org.ontobus.broker.evolution.Rollback;
import org.ontobus.broker.hermes.Advertisements;
import org.ontobus.broker.http.Route.Answer;
import org.ontobus.broker.status.Resend;
import org.ontobus.broker.status.Status;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;

/** What the API offers, as a table. It knows nothing of the server that serves it. */
public record Routes(
        Supplier<Status> status,
        Registry registry,
        Function<Resend, Resend.Outcome> resend,
        Advertisements advertisements) {
    static final String HEALTH = "/health";

    /** The body of {@code /health}. */
    record Health(String status, String name, String ontology, int subscriptions, Status.Counts events) {}

    List<Route> all() {
        return List.of(
                new Route("GET", HEALTH, body -> health()),
                Route.get("/subscriptions", () -> status.get().subscriptions()),
                Route.get("/advertisements", advertisements::list),
                Route.get("/schemas", registry::catalog),
                new Route("POST", "/schemas", body -> changed(registry.push(body.as(Push.class)))),
                new Route("POST", "/schemas/diff", body -> Answer.ok(registry.review(body.as(Push.class)))),
                new Route("POST", "/schemas/export", body -> Answer.ok(registry.export(body.as(Export.class)))),
                new Route("POST", "/schemas/rollback", body -> changed(registry.rollback(body.as(Rollback.class)))),
                new Route("POST", "/rejected/resend", body -> Answer.ok(resend.apply(body.as(Resend.class)))));
    }

    private Answer health() {
        Status now = status.get();
        return new Answer(
                now.healthy() ? 200 : 503,
                new Health(
                        now.healthy() ? "up" : "down",
                        now.name(),
                        now.ontology(),
                        now.subscriptions().size(),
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
