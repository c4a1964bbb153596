package org.ontobus.broker.http;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.access.User;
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
import org.ontobus.broker.routing.Router;
import org.ontobus.broker.status.Listing;
import org.ontobus.broker.status.Resend;
import org.ontobus.broker.status.Status;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.types.EventType;

/** What the API offers, as a table. It knows nothing of the server that serves it. */
public record Routes(
        Function<Listing, Status> status,
        Router<?> router,
        Registry registry,
        BiFunction<Resend, User, Resend.Outcome> resend,
        Advertisements advertisements,
        Upkeep upkeep,
        ActiveEvents active,
        Deployments rules,
        ContinuousQueries queries,
        GridRoutes grid,
        List<Route> more) {
    /** The body of {@code /health}. {@code reasons} say why it is down. Anyone may ask, so a node with users tells only its status. */
    record Health(
            String status,
            List<String> reasons,
            String name,
            String ontology,
            int subscriptions,
            Status.@Nullable Counts events) {}

    public List<Route> all() {
        return Stream.of(
                        general(),
                        schemas(),
                        new SubscriptionRoutes(upkeep).all(),
                        new ActiveRoutes(active).all(),
                        new RuleRoutes(rules).all(),
                        new QueryRoutes(queries).all(),
                        new IncidentRoutes(rules.desks(), rules.rights()).all(),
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
                        .needs(Right.SUBSCRIBE, Right.ADMINISTER)
                        .gives(Status.class)
                        .by(request -> Answer.ok(status.apply(listing(request, Request.USUAL_LIMIT))
                                .with(rules.rights().seen(request.user(), rules.status())))),
                listing(Route.get("/subscriptions", "Lists the node's subscriptions."))
                        .needs(Right.SUBSCRIBE, Right.ADMINISTER)
                        .givesListOf(Status.SubscriptionStatus.class)
                        .by(request -> Answer.ok(status.apply(listing(request, Integer.MAX_VALUE))
                                .subscriptions())),
                Route.post("/explain", "Shows how documents would fare with a subscription.")
                        .anyUser()
                        .takes(Question.class)
                        .gives(Explanation.class)
                        .by(request ->
                                Answer.ok(router.onlooker().explain(request.as(Question.class), request.user()))),
                Route.get("/advertisements", "Lists what Hermes publishers have advertised.")
                        .givesListOf(Advertisements.Advertiser.class)
                        .by(request -> Answer.ok(advertisements.list())),
                Route.post("/rejected/resend", "Publishes refused events again.")
                        .needs(Right.ADMINISTER)
                        .takes(Resend.class)
                        .gives(Resend.Outcome.class)
                        .by(request -> Answer.ok(resend.apply(request.as(Resend.class), request.user()))));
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
                        .by(request -> changed(registry.push(push(request)))),
                Route.post("/schemas/diff", "Tells what a push would change.")
                        .readOnly()
                        .takes(Push.class)
                        .gives(Review.class)
                        .by(request -> Answer.ok(registry.review(push(request)))),
                Route.post("/schemas/export", "Gives the JSON Schema of a type's events.")
                        .anyUser()
                        .takes(Export.class)
                        .gives(Export.Result.class)
                        .by(request -> Answer.ok(export(request.as(Export.class), request.user()))),
                Route.post("/schemas/rollback", "Returns to an earlier revision of the schemas.")
                        .takes(Rollback.class)
                        .gives(Review.class)
                        .refuses(409, breaks)
                        .by(request -> changed(registry.rollback(rollback(request)))));
    }

    private Export.Result export(Export wanted, User user) {
        EventType type = router.ontology().type(wanted.type());
        if (Stream.of(Right.values()).noneMatch(right -> user.maySome(right, type))) {
            throw user.refusal(Right.SUBSCRIBE, type.name());
        }
        return registry.export(wanted);
    }

    private Push push(Request request) throws IOException {
        Push push = request.as(Push.class);
        return new Push(
                push.files(),
                push.remove(),
                push.exact(),
                request.author(push.owner()),
                push.force(),
                push.anyOwner(),
                push.events());
    }

    private Rollback rollback(Request request) throws IOException {
        Rollback back = request.as(Rollback.class);
        return new Rollback(back.to(), request.author(back.owner()), back.force(), back.anyOwner());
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
                request.limit(usualLimit),
                request.user());
    }

    private Answer health() {
        Status now = status.apply(Listing.NONE);
        if (!router.logins().isOpen()) {
            return Answer.json(
                    now.healthy() ? 200 : 503, new Health(now.healthy() ? "up" : "down", List.of(), "", "", 0, null));
        }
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
