package org.ontobus.broker.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.RefusedException;

/**
 * What a route answers.
 *
 * @param flow what follows the body, for as long as the client stays
 */
@SuppressWarnings("ArrayRecordComponent")
public record Answer(
        int status,
        Map<String, String> headers,
        byte[] body,
        @Nullable Flow flow) {
    static final String JSON = "application/json";
    static final String PROBLEM = "application/problem+json";

    public static Answer ok(Object json) {
        return json(200, json);
    }

    public static Answer json(int status, Object value) {
        return new Answer(status, Map.of("Content-Type", JSON), write(value), null);
    }

    public static Answer bytes(String mediaType, byte[] body) {
        return new Answer(200, Map.of("Content-Type", mediaType), body, null);
    }

    public static Answer empty(int status) {
        return new Answer(status, Map.of(), new byte[0], null);
    }

    public static Answer stream(String mediaType, byte[] opening, Flow flow) {
        return new Answer(200, Map.of("Content-Type", mediaType), opening, flow);
    }

    public static Answer problem(int status, String detail) {
        return problem(status, detail, Map.of());
    }

    /** An RFC 9457 problem, with ours inside. */
    public static Answer problem(int status, RefusedException refusal) {
        return problem(status, refusal.problems().get(0).toString(), Map.of("problems", refusal.problems()));
    }

    public static Answer problem(int status, String detail, Map<String, ?> more) {
        Map<String, Object> body = new TreeMap<>(more);
        String title = HttpResponseStatus.valueOf(status).reasonPhrase();
        body.putAll(Map.of("type", "about:blank", "title", title, "status", status, "detail", detail));
        return new Answer(status, Map.of("Content-Type", PROBLEM), write(body), null);
    }

    public Answer with(String header, String value) {
        Map<String, String> more = new LinkedHashMap<>(headers);
        more.put(header, value);
        return new Answer(status, more, body, flow);
    }

    private static byte[] write(Object value) {
        try {
            return (ApiJson.MAPPER.writeValueAsString(value) + "\n").getBytes(UTF_8);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("an answer cannot be written as JSON", e);
        }
    }
}
