package org.ontobus.broker.http;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import java.io.IOException;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.access.Right;

/**
 * One thing that the API does, with who may do it and how it is described. The OpenAPI document is made of these.
 *
 * @param path may hold {@code {name}} for one segment, and end in {@code {name*}} for all the rest
 * @param rights of which the user needs one, for some type; with none, any user is let in
 * @param parameters those of the URL, with what they mean; if there are any, others are refused
 * @param headers the request's headers that it looks at, with what they mean
 * @param takes its body, if it has one
 * @param internal whether it serves only the console, and may change with any release
 * @param answers by status, apart from the problems that any route can give
 */
public record Route(
        String method,
        String path,
        String summary,
        Entry entry,
        Set<Right> rights,
        Map<String, String> parameters,
        Map<String, String> headers,
        @Nullable Content takes,
        int mostBytes,
        String limitName,
        Map<Integer, Reply> answers,
        boolean internal,
        Action action) {
    /** Who gets as far as the route. */
    public enum Entry {
        /** Whoever has logged in, or anyone where there are no users. */
        USERS,
        /** Anyone but a page of another origin. The request has no user. */
        OPEN,
        /** Anyone, by any host name. The request has no user. */
        PROBE
    }

    /** A body: the JSON of a Java type, or else bytes of one of the media types. */
    public record Content(@Nullable JavaType json, List<String> mediaTypes) {
        static Content of(JavaType json) {
            return new Content(json, List.of(Answer.JSON));
        }
    }

    /** An answer that a route may give. One without content is a problem. */
    public record Reply(String meaning, @Nullable Content content) {}

    /** Runs on a thread that may wait. A {@link RefusedException} becomes a problem. */
    public interface Action {
        Answer answer(Request request) throws IOException;
    }

    public static Builder get(String path, String summary) {
        return new Builder("GET", path, summary);
    }

    public static Builder post(String path, String summary) {
        return new Builder("POST", path, summary);
    }

    public Route asInternal() {
        return new Route(
                method,
                path,
                summary,
                entry,
                rights,
                parameters,
                headers,
                takes,
                mostBytes,
                limitName,
                answers,
                true,
                action);
    }

    /** The values of the path's variables, if the decoded path is this route's. */
    Optional<Map<String, String>> match(String asked) {
        if (path.indexOf('{') < 0) {
            return path.equals(asked) ? Optional.of(Map.of()) : Optional.empty();
        }
        String[] pattern = path.split("/", -1);
        String[] parts = asked.split("/", path.endsWith("*}") ? pattern.length : -1);
        if (parts.length != pattern.length) {
            return Optional.empty();
        }
        Map<String, String> values = new HashMap<>();
        for (int i = 0; i < pattern.length; i++) {
            if (pattern[i].startsWith("{")) {
                values.put(pattern[i].replaceAll("[{}*]", ""), parts[i]);
            } else if (!pattern[i].equals(parts[i])) {
                return Optional.empty();
            }
        }
        return Optional.of(values);
    }

    /** A route is for those who administer all types until it says otherwise. A POST that needs only that right is audited. */
    public static final class Builder {
        private final String method;
        private final String path;
        private final String summary;
        private final Map<String, String> parameters = new LinkedHashMap<>();
        private final Map<String, String> headers = new LinkedHashMap<>();
        private final Map<Integer, Reply> answers = new TreeMap<>();
        private Entry entry = Entry.USERS;
        private Set<Right> rights = Set.of(Right.ADMINISTER);
        private boolean ofAllTypes = true;
        private boolean changes = true;
        private @Nullable Content takes;
        private int mostBytes;
        private String limitName = "this route's limit";
        private @Nullable Content gives;

        private Builder(String method, String path, String summary) {
            this.method = method;
            this.path = path;
            this.summary = summary;
        }

        /** The user needs one of these, for some type. Which types, the action must see to. */
        public Builder needs(Right first, Right... others) {
            rights = EnumSet.of(first, others);
            ofAllTypes = false;
            return this;
        }

        /** Keeps a POST that changes nothing out of the audit log. */
        public Builder readOnly() {
            changes = false;
            return this;
        }

        public Builder anyUser() {
            ofAllTypes = false;
            rights = Set.of();
            return this;
        }

        /** See {@link Entry#OPEN}. */
        public Builder open() {
            entry = Entry.OPEN;
            return anyUser();
        }

        /** See {@link Entry#PROBE}. */
        public Builder probe() {
            entry = Entry.PROBE;
            return anyUser();
        }

        public Builder parameter(String name, String meaning) {
            parameters.put(name, meaning);
            return this;
        }

        public Builder header(String name, String meaning) {
            headers.put(name, meaning);
            return this;
        }

        public Builder takes(Class<?> json) {
            takes = Content.of(TypeFactory.defaultInstance().constructType(json));
            return atMost(ApiJson.MAX_REQUEST_BYTES);
        }

        /** The action checks the media type. */
        public Builder takesRaw(String... mediaTypes) {
            takes = new Content(null, List.of(mediaTypes));
            return atMost(ApiJson.MAX_REQUEST_BYTES);
        }

        /** Narrows the size of the body that it takes. */
        public Builder atMost(int bytes) {
            mostBytes = bytes;
            return this;
        }

        /** The same, where a setting with this name decides it. */
        public Builder atMost(int bytes, String setting) {
            limitName = setting;
            return atMost(bytes);
        }

        public Builder gives(Class<?> json) {
            return gives(200, json);
        }

        public Builder gives(int status, Class<?> json) {
            return gives(status, Content.of(TypeFactory.defaultInstance().constructType(json)));
        }

        public Builder givesListOf(Class<?> json) {
            return gives(200, Content.of(TypeFactory.defaultInstance().constructCollectionType(List.class, json)));
        }

        public Builder givesRaw(String... mediaTypes) {
            return gives(200, new Content(null, List.of(mediaTypes)));
        }

        private Builder gives(int status, Content content) {
            gives = content;
            answers.put(status, new Reply("Done.", content));
            return this;
        }

        /** Another status, with the body that it {@link #gives}. */
        public Builder also(int status, String meaning) {
            answers.put(status, new Reply(meaning, requireNonNull(gives)));
            return this;
        }

        /** Another status, with a problem, or with no body if it is below 400. */
        public Builder refuses(int status, String meaning) {
            answers.put(status, new Reply(meaning, null));
            return this;
        }

        public Route by(Action action) {
            if (answers.isEmpty()) {
                throw new IllegalStateException(method + " " + path + " does not say what it gives");
            }
            Action checked = !ofAllTypes
                    ? action
                    : request -> {
                        request.user().requireAll(Right.ADMINISTER);
                        return action.answer(request);
                    };
            boolean audited = changes && method.equals("POST") && rights.equals(Set.of(Right.ADMINISTER));
            return new Route(
                    method,
                    path,
                    summary,
                    entry,
                    rights,
                    parameters,
                    headers,
                    takes,
                    mostBytes,
                    limitName,
                    answers,
                    false,
                    audited ? new Auditing(checked) : checked);
        }
    }
}
