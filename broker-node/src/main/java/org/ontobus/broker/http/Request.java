package org.ontobus.broker.http;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.access.User;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/** A request that has been let in. */
public final class Request {
    static final int USUAL_LIMIT = 100;

    private final Head head;
    private final @Nullable User user;
    private final Map<String, String> segments;
    private final Map<String, List<String>> query;
    private final byte[] body;

    Request(
            Head head,
            @Nullable User user,
            Map<String, String> segments,
            Map<String, List<String>> query,
            byte[] body) {
        this.head = head;
        this.user = user;
        this.segments = segments;
        this.query = query;
        this.body = body;
    }

    /** Who asks. An open route has none. */
    public User user() {
        return requireNonNull(user, "an open route has no user");
    }

    /** The user's name. Only a node without users takes the one that the request claims. */
    public String author(String claimed) {
        return user().equals(User.ANYONE) ? claimed : user().name();
    }

    public Head head() {
        return head;
    }

    /** Empty if it is absent. */
    public String header(String name) {
        return head.header(name);
    }

    /** The value of a variable in the route's path. */
    public String segment(String name) {
        return requireNonNull(segments.get(name), name);
    }

    /** The last value of a parameter in the URL, or empty. */
    public String parameter(String name) {
        return parameter(name, "");
    }

    public String parameter(String name, String usual) {
        List<String> values = query.get(name);
        return values == null ? usual : values.get(values.size() - 1);
    }

    /** All values of a parameter in the URL. */
    public List<String> parameters(String name) {
        return query.getOrDefault(name, List.of());
    }

    /** A parameter that is {@code true}, or stands alone. */
    public boolean flag(String name) {
        String value = parameter(name, "false");
        if (!List.of("", "true", "false").contains(value)) {
            throw new RefusedException(Problem.of(Code.MALFORMED, name + " is no truth value")
                    .withFound(value)
                    .withAllowed("true, false"));
        }
        return !value.equals("false");
    }

    /** The parameter {@code limit}. */
    public int limit(int usual) {
        String limit = parameter("limit", Integer.toString(usual));
        if (!limit.matches("\\d{1,18}")) {
            throw new RefusedException(
                    Problem.of(Code.MALFORMED, "the limit is no whole number").withFound(limit));
        }
        return (int) Math.min(Long.parseLong(limit), Integer.MAX_VALUE);
    }

    public byte[] body() {
        return body;
    }

    /** The body's JSON. */
    public <T> T as(Class<T> type) throws IOException {
        T value = ApiJson.REQUESTS.readValue(body, type);
        if (value == null) {
            throw new RefusedException(Code.MALFORMED, "the body is null, and must be an object");
        }
        return value;
    }
}
