package org.ontobus.broker.http.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.http.ApiJson;
import org.ontobus.broker.http.Head;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Syntax;
import org.ontobus.ontology.syntax.Text;

/** Turns a CloudEvent in HTTP's binary mode into a structured one, so that the two are read alike. */
final class BinaryCloudEvent {
    private static final String PREFIX = "ce-";
    private static final Pattern ESCAPES = Pattern.compile("%\\p{XDigit}{2}");

    private BinaryCloudEvent() {}

    /** Where the body is a structured one, headers that repeat its attributes mean nothing. */
    static boolean isOne(Head head, @Nullable Syntax syntax) {
        return syntax != Syntax.CLOUD_EVENT
                && syntax != Syntax.CLOUD_EVENTS
                && Stream.of("specversion", "id", "source", "type")
                        .anyMatch(name -> head.headers().containsKey(PREFIX + name));
    }

    /** The attributes share the first line with the data, whose lines so keep their numbers. */
    static byte[] structured(Head head, String contentType, byte[] body) {
        ObjectNode envelope = ApiJson.MAPPER.createObjectNode();
        new TreeMap<>(head.headers()).forEach((header, value) -> {
            if (header.startsWith(PREFIX)) {
                envelope.put(header.substring(PREFIX.length()), decoded(header, value));
            }
        });
        envelope.remove(List.of("data", "data_base64", "datacontenttype", "datacontentencoding"));
        if (!contentType.isEmpty()) {
            envelope.put("datacontenttype", contentType);
        }
        if (body.length == 0) {
            return envelope.toString().getBytes(UTF_8);
        }
        String data = Text.withoutBom(Text.decode(body, Syntax.charsetOf(contentType), warning -> {}));
        String opening = envelope.toString().replaceFirst("}$", ",\"data\":");
        return (opening + (isOneJsonValue(data) ? data : TextNode.valueOf(data).toString()) + "}").getBytes(UTF_8);
    }

    /** Anything else goes in as a string, and so cannot add attributes of its own. */
    private static boolean isOneJsonValue(String data) {
        try (JsonParser parser = ApiJson.MAPPER.createParser(data)) {
            JsonToken first = parser.nextToken();
            return first != null
                    && first.isStructStart()
                    && parser.skipChildren().nextToken() == null;
        } catch (IOException e) {
            return false;
        }
    }

    /** Unquoted, and then unescaped as UTF-8. A percent sign that starts no escape stays. */
    private static String decoded(String header, String value) {
        String plain = value.length() > 1 && value.startsWith("\"") && value.endsWith("\"")
                ? value.substring(1, value.length() - 1).replaceAll("\\\\(.)", "$1")
                : value;
        String octets = ESCAPES.matcher(plain)
                .replaceAll(escape -> Matcher.quoteReplacement(
                        Character.toString(Integer.parseInt(escape.group().substring(1), 16))));
        try {
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(octets.getBytes(StandardCharsets.ISO_8859_1)))
                    .toString();
        } catch (CharacterCodingException e) {
            throw new RefusedException(Problem.of(Code.ENCODING, "the header " + header + " is not UTF-8")
                    .withFound(value));
        }
    }
}
