package org.ontobus.correlation.authoring.replaying;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Versions;
import org.ontobus.ontology.syntax.JsonInput;
import org.ontobus.ontology.syntax.Times;

/**
 * One message of a recording, which is a line of JSON.
 *
 * <pre>
 * {"ontobus-recording":1}
 * {"arrival":"2031-03-14T06:00:00.120Z","topic":"events","properties":{"ob_id":"urn:..."},"text":"..."}
 * </pre>
 *
 * @param properties its headers and properties: texts, numbers and booleans
 * @param isText whether it was a text message, whose {@code body} is in UTF-8 whatever encoding it declares
 */
@SuppressWarnings("ArrayRecordComponent")
public record Recorded(Instant arrival, String topic, Map<String, Object> properties, byte[] body, boolean isText) {
    static final String HEADER = "{\"ontobus-recording\":1}";

    private static final Pattern ANY_HEADER =
            Pattern.compile("\uFEFF?\\s*\\{\\s*\"ontobus-recording\"\\s*:\\s*([^,}]*?)\\s*[,}].*", Pattern.DOTALL);
    private static final int MAX_HEADER_BYTES = 1024;
    private static final ObjectMapper JSON =
            new ObjectMapper(JsonInput.withLongStrings()).enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    /** Throws a {@link RefusedException} for the header of a version that is not known. */
    static boolean isHeader(byte[] line) {
        Matcher header = ANY_HEADER.matcher(new String(line, 0, Math.min(line.length, MAX_HEADER_BYTES), UTF_8));
        if (header.matches() && !header.group(1).equals("1")) {
            throw new RefusedException(Versions.later("the recording", header.group(1), "1"));
        }
        return header.matches();
    }

    static Recorded read(byte[] line) {
        try {
            JsonNode json = JSON.readTree(line);
            Instant arrival = Times.parse(Times.asDateTime(json.path("arrival").asText()));
            if (arrival == null || Math.abs(arrival.getEpochSecond()) > 1L << 40) {
                throw damaged("its arrival is no dateTime");
            }
            Map<String, Object> properties = new HashMap<>();
            json.path("properties").properties().forEach(entry -> {
                JsonNode value = entry.getValue();
                if (!value.isNull()) {
                    properties.put(
                            entry.getKey(),
                            value.isNumber()
                                    ? value.numberValue()
                                    : value.isBoolean() ? value.booleanValue() : value.asText());
                }
            });
            JsonNode text = json.has("text") ? json.get("text") : json.path("utf8");
            if (!text.isTextual() && !json.path("base64").isTextual()) {
                throw damaged("it has no body");
            }
            byte[] body = text.isTextual()
                    ? text.asText().getBytes(UTF_8)
                    : json.get("base64").binaryValue();
            return new Recorded(arrival, json.path("topic").asText(), properties, body, json.has("text"));
        } catch (IOException e) {
            throw damaged("it is not the JSON of a message");
        }
    }

    /** With its line feed. */
    byte[] line() throws IOException {
        ObjectNode json =
                JSON.createObjectNode().put("arrival", arrival.toString()).put("topic", topic);
        json.putPOJO("properties", new TreeMap<>(properties));
        String text = new String(body, UTF_8);
        if (isText || Arrays.equals(text.getBytes(UTF_8), body)) {
            json.put(isText ? "text" : "utf8", text);
        } else {
            json.put("base64", body);
        }
        return (JSON.writeValueAsString(json) + "\n").getBytes(UTF_8);
    }

    /** A property as text, which is empty if there is none. */
    String property(String name) {
        return Objects.toString(properties.get(name), "");
    }

    private static RefusedException damaged(String why) {
        return new RefusedException(Code.MALFORMED, "this line of the recording is damaged: " + why);
    }
}
