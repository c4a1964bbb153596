package org.ontobus.broker.http;

import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * One thing that the API does. Whatever is no {@code GET} takes a JSON body.
 *
 * @param method the HTTP method
 * @param path the path
 * @param action what answers it
 */
record Route(String method, String path, Action action) {
    /** A status, and a value to send as JSON. */
    record Answer(int status, Object body) {
        static Answer ok(Object body) {
            return new Answer(200, body);
        }

        /** An RFC 9457 problem, with ours inside. */
        static Answer problem(int status, String detail, Map<String, ?> more) {
            Map<String, Object> body = new TreeMap<>(more);
            body.putAll(Map.of("status", status, "detail", detail));
            return new Answer(status, body);
        }
    }

    /** A request's JSON, and the parameters in its URL. */
    interface Body {
        Map<String, String> query();

        <T> T as(Class<T> type) throws IOException;
    }

    interface Action {
        Answer answer(Body body) throws IOException;
    }

    static Route get(String path, Supplier<Object> value) {
        return new Route("GET", path, body -> Answer.ok(value.get()));
    }
}
