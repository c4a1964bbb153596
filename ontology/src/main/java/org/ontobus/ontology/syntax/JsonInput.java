package org.ontobus.ontology.syntax;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.base.ParserBase;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Footprint;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/**
 * Parses JSON and JSON Lines in one pass. It makes a light tree and not yet fields, because the key that tells how to
 * read an object ({@code @type}, {@code @context}, {@code specversion}) may be its last.
 */
public final class JsonInput {
    /** Comments, a last comma and Python's NaN and Infinity are no JSON, but can mean only one thing. */
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(
                    JsonReadFeature.ALLOW_JAVA_COMMENTS,
                    JsonReadFeature.ALLOW_TRAILING_COMMA,
                    JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            // The factory would keep thousands of keys from earlier documents, however long.
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    /** Jackson's advice to programmers, and its way of naming a place. */
    private static final Pattern NOISE = Pattern.compile(
            "(?s)\\s*\\([^(]*\\[Source.*|:? ?\\(?(not recognized as one since|enable `).*|, from `StreamRead[^`]*`");

    private final ParserBase parser;
    private final Limits limits;
    private final Footprint footprint = new Footprint();
    private int begun;

    private JsonInput(JsonParser parser, Limits limits) {
        this.parser = (ParserBase) parser;
        this.limits = limits;
    }

    /** A new factory for a mapper whose strings may hold whole documents, which Jackson's own limit would refuse. */
    public static JsonFactory withLongStrings() {
        return JsonFactory.builder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxStringLength(Integer.MAX_VALUE)
                        .build())
                .build();
    }

    /** The values at the top of the text: one, or for JSON Lines more. */
    public static List<Json> read(String text, Limits limits) {
        try (JsonParser parser = JSON.createParser(text)) {
            return new JsonInput(parser, limits).values();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The text's only value. */
    public static Json one(String text, Limits limits) {
        List<Json> values = read(text, limits);
        if (values.size() > 1) {
            throw new RefusedException(Problem.of(Code.MALFORMED, "the JSON is malformed: more follows the first value")
                    .at(values.get(1).line()));
        }
        return values.get(0);
    }

    private List<Json> values() throws IOException {
        List<Json> values = new ArrayList<>(1);
        try {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                begun = parser.getTokenLineNr();
                values.add(value(token, "", 0));
                begun = 0;
            }
        } catch (JsonProcessingException e) {
            JsonLocation location = e.getLocation();
            int line = (location == null ? parser.currentLocation() : location).getLineNr();
            // A line that was cut short is noticed only on the next.
            String within = values.isEmpty() || begun == 0 || begun == line ? "" : " that begins on line " + begun;
            throw new RefusedException(Problem.of(
                            Code.MALFORMED,
                            "the JSON" + within + " is malformed: "
                                    + NOISE.matcher(e.getOriginalMessage()).replaceAll(""))
                    .at(line));
        }
        if (values.isEmpty()) {
            throw new RefusedException(Code.MALFORMED, "the document is empty");
        }
        return values;
    }

    private Json value(JsonToken token, String key, int depth) throws IOException {
        int line = parser.getTokenLineNr();
        footprint.add(Footprint.VALUE, line);
        return switch (token) {
            case START_OBJECT -> Json.object(key, children(depth, line), line);
            case START_ARRAY -> new Json(Json.Kind.ARRAY, key, "", children(depth, line), line);
            case VALUE_STRING -> Json.string(key, parser.getText(), line);
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT ->
                new Json(Json.Kind.NUMBER, key, number(parser.getText()), List.of(), line);
            case VALUE_TRUE, VALUE_FALSE -> new Json(Json.Kind.BOOLEAN, key, token.asString(), List.of(), line);
            default -> new Json(Json.Kind.NULL, key, "null", List.of(), line);
        };
    }

    private List<Json> children(int depth, int line) throws IOException {
        // A level is an object and perhaps an array around it; a batch and an envelope may hold them all.
        if (depth > 2 * limits.eventDepth() + 3) {
            throw limits.eventTooDeep(line);
        }
        List<Json> children = new ArrayList<>();
        for (JsonToken token = parser.nextToken(); !token.isStructEnd(); token = parser.nextToken()) {
            String key = token == JsonToken.FIELD_NAME ? parser.currentName() : "";
            children.add(value(token == JsonToken.FIELD_NAME ? parser.nextToken() : token, key, depth + 1));
        }
        return children;
    }

    private static String number(String text) {
        return text.endsWith("y") || text.endsWith("F") ? text.startsWith("-") ? "-INF" : "INF" : text;
    }
}
