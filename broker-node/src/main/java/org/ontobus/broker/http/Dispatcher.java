package org.ontobus.broker.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.ontobus.broker.access.User;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes each request to its route. Every one passes {@link #admit}, before its body is read. It knows of no server. */
public final class Dispatcher {
    private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);
    private static final int MOST_PARAMETERS = 1000;

    private final List<Route> routes;
    private final SameOrigin origin;
    private final Sessions sessions;

    /** Whether a request is let in. */
    public sealed interface Verdict {}

    /** The answer to a request whose body is not wanted. */
    public record TurnedAway(Answer answer) implements Verdict {}

    /** A request whose body may be read, up to {@code mostBytes}, and then be given to {@code action}. */
    public record Admitted(int mostBytes, String limitName, Function<byte[], Answer> action) implements Verdict {
        /** With no greater a limit than this. */
        public Admitted within(int bytes, String name) {
            return bytes < mostBytes ? new Admitted(bytes, name, action) : this;
        }

        public Answer tooLarge() {
            return Answer.problem(
                    413,
                    new RefusedException(
                            Code.TOO_LARGE,
                            "the body is larger than " + limitName + ", which is " + mostBytes + " bytes"));
        }
    }

    public Dispatcher(List<Route> routes, SameOrigin origin, Sessions sessions) {
        this.routes = routes;
        this.origin = origin;
        this.sessions = sessions;
    }

    /** Whether it only asks how the node is, and so must not wait behind other requests. */
    public boolean isProbe(Head head) {
        return routes.stream()
                .anyMatch(route ->
                        route.entry() == Route.Entry.PROBE && route.path().equals(head.target()));
    }

    /** May take as long as checking a password does. */
    public Verdict admit(Head head) {
        try {
            return judge(head);
        } catch (RuntimeException e) {
            return new TurnedAway(failure(head, e));
        }
    }

    private Verdict judge(Head head) {
        String path;
        Map<String, List<String>> query;
        try {
            QueryStringDecoder url = new QueryStringDecoder(
                    head.target().replaceFirst("^(?i)https?://[^/?]*", ""), UTF_8, true, MOST_PARAMETERS, true);
            path = url.path();
            query = url.parameters();
        } catch (IllegalArgumentException e) {
            return away(400, "The URL has a % that two hexadecimal digits do not follow.");
        }
        String method = head.method().equals("HEAD") ? "GET" : head.method();
        List<Route> here =
                routes.stream().filter(route -> route.match(path).isPresent()).toList();
        Route route = here.stream()
                .filter(each -> each.method().equals(method))
                .findFirst()
                .orElse(null);
        Route.Entry entry = route == null ? Route.Entry.USERS : route.entry();
        if (entry != Route.Entry.PROBE) {
            Optional<String> objection =
                    origin.objection(head, sessions.areNeeded(), entry == Route.Entry.OPEN && method.equals("GET"));
            if (objection.isPresent()) {
                return away(403, objection.get());
            }
        }
        if (route == null) {
            return new TurnedAway(here.isEmpty() ? nothingHere() : wrongMethod(here));
        }
        User user = entry == Route.Entry.USERS ? sessions.user(head).orElse(null) : null;
        if (entry == Route.Entry.USERS && user == null) {
            return new TurnedAway(Sessions.challenge(head));
        }
        if (user != null && !route.rights().isEmpty() && route.rights().stream().noneMatch(user::mayAny)) {
            String rights =
                    route.rights().stream().map(right -> "'" + right + "'").collect(joining(" or "));
            throw new RefusedException(Code.FORBIDDEN, user.name() + " lacks the right " + rights);
        }
        // No form can send this media type, and no script of another origin without first asking.
        if (route.takes() != null
                && route.takes().json() != null
                && !head.mediaType().equals(Answer.JSON)) {
            return away(415, "The body must be application/json.");
        }
        checkKnown(route, query.keySet());
        Map<String, String> segments = route.match(path).orElseThrow();
        return new Admitted(
                route.mostBytes(),
                route.limitName(),
                body -> run(route, new Request(head, user, segments, query, body)));
    }

    private static void checkKnown(Route route, Set<String> parameters) {
        Set<String> known = route.parameters().keySet();
        for (String key : parameters) {
            if (!known.isEmpty() && !known.contains(key)) {
                throw new RefusedException(Problem.of(Code.MALFORMED, "there is no such parameter")
                        .withFound(key)
                        .withAllowed(String.join(", ", known)));
            }
        }
    }

    private Answer nothingHere() {
        return Answer.problem(
                404,
                "There is nothing here. The routes are "
                        + routes.stream().map(Route::path).distinct().collect(joining(", ")) + ".");
    }

    private static Answer wrongMethod(List<Route> here) {
        String allowed = here.stream()
                .map(each -> each.method().replace("GET", "GET, HEAD"))
                .distinct()
                .collect(joining(", "));
        return Answer.problem(405, "This route takes " + allowed + ".").with("Allow", allowed);
    }

    private static Answer run(Route route, Request request) {
        try {
            return route.action().answer(request);
        } catch (JsonProcessingException e) {
            return Answer.problem(400, "The body is not what this route takes: " + e.getOriginalMessage());
        } catch (IOException | RuntimeException | StackOverflowError e) {
            return failure(request.head(), e);
        }
    }

    private static Answer failure(Head head, Throwable cause) {
        if (cause instanceof RefusedException refusal) {
            return Answer.problem(
                    switch (refusal.code()) {
                        case UNAVAILABLE -> 503;
                        case FORBIDDEN -> 403;
                        default -> 422;
                    },
                    refusal);
        }
        // The query may hold what is not for a log.
        LOG.error("{} {} failed", head.method(), Problem.printable(head.target().split("\\?", 2)[0]), cause);
        return Answer.problem(500, "The node itself failed: " + cause);
    }

    private static Verdict away(int status, String detail) {
        return new TurnedAway(Answer.problem(status, detail));
    }
}
