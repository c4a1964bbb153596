package org.ontobus.ontology.syntax;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/** Finds, by line, what the JSON-LD processor would choke on or drop without a word. */
final class JsonCheck {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private final Set<String> terms = new HashSet<>();
    private final Map<String, Integer> keyLines = new LinkedHashMap<>();
    private int contextDepth;

    private JsonCheck() {}

    static void run(String text, Limits limits, Consumer<Problem> warnings) {
        JsonCheck check = new JsonCheck();
        try (JsonParser json = JSON.createParser(text)) {
            check.scan(json, limits);
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            String reason = e.getOriginalMessage().replaceAll("\\s*\\([^(]*\\[Source.*", "");
            throw new RefusedException(Problem.of(Code.MALFORMED, "the JSON is malformed: " + reason)
                    .at(at == null ? 0 : at.getLineNr()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        check.reportUndefinedKeys(warnings);
    }

    private void scan(JsonParser json, Limits limits) throws IOException {
        int depth = 0;
        do {
            JsonToken token = json.nextToken();
            int line = json.currentTokenLocation().getLineNr();
            if (token == null) {
                return;
            } else if (token == JsonToken.FIELD_NAME) {
                key(json.currentName(), depth, line);
            } else if (token.isStructStart() && ++depth > 2 * limits.eventDepth() + 2) {
                // A level is an object, and perhaps an array around it.
                throw limits.eventTooDeep(line);
            } else if (token.isStructEnd() && --depth < contextDepth) {
                contextDepth = 0;
            }
        } while (depth > 0);
        if (json.nextToken() != null) {
            throw new RefusedException(Problem.of(Code.MALFORMED, "the JSON is malformed: more follows the first value")
                    .at(json.currentTokenLocation().getLineNr()));
        }
    }

    private void key(String name, int depth, int line) {
        if (contextDepth > 0 && depth > contextDepth) {
            terms.add(name);
        } else {
            contextDepth = name.equals("@context") ? depth : 0;
            if (!name.startsWith("@") && !name.contains(":")) {
                keyLines.putIfAbsent(name, line);
            }
        }
    }

    private void reportUndefinedKeys(Consumer<Problem> warnings) {
        keyLines.forEach((key, line) -> {
            if (!terms.contains("@vocab") && !terms.contains(key)) {
                warnings.accept(
                        Problem.of(Code.UNDECLARED, "the context does not define this key, so JSON-LD leaves it out")
                                .withFound(key)
                                .at(line));
            }
        });
    }
}
