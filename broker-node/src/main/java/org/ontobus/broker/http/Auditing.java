package org.ontobus.broker.http;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Set;
import org.ontobus.broker.access.Audit;
import org.ontobus.ontology.problems.RefusedException;

/** Logs who has asked for an administrative change, and how that went. */
record Auditing(Route.Action action) implements Route.Action {
    private static final int MOST_NAMES = 20;

    /** The keys of a body that say what is changed. Any other may hold an event, a schema or a secret. */
    private static final Set<String> TOLD = Set.of(
            "name",
            "names",
            "id",
            "rule",
            "node",
            "to",
            "files",
            "path",
            "remove",
            "type",
            "code",
            "topic",
            "publisher",
            "events",
            "bytes",
            "whenFull",
            "where",
            "until",
            "duration",
            "force",
            "exact",
            "anyOwner",
            "dryRun");

    @Override
    public Answer answer(Request request) throws IOException {
        String outcome = "failed";
        try {
            Answer answer = action.answer(request);
            outcome = answer.status() < 400 ? "done" : "refused";
            return answer;
        } catch (RefusedException e) {
            outcome = "refused as " + e.code();
            throw e;
        } finally {
            String asked = request.head().target().split("\\?", 2)[0];
            Audit.log(
                    request.user(),
                    "POST " + asked + subject(request.body()) + " from "
                            + request.head().from() + ": " + outcome);
        }
    }

    private static String subject(byte[] body) {
        try {
            JsonNode json = ApiJson.MAPPER.readTree(body);
            return json == null
                    ? ""
                    : json.properties().stream()
                            .filter(each -> TOLD.contains(each.getKey())
                                    && !brief(each.getValue()).isEmpty())
                            .map(each -> " " + each.getKey() + "=" + brief(each.getValue()))
                            .collect(joining());
        } catch (IOException e) {
            return "";
        }
    }

    private static String brief(JsonNode value) {
        if (value.isArray()) {
            return value.valueStream().limit(MOST_NAMES).map(Auditing::brief).collect(joining(","));
        } else if (value.isObject()) {
            return value.path("name").asText(value.path("path").asText(""));
        }
        String text = value.isNull() || (value.isBoolean() && !value.asBoolean()) ? "" : value.asText();
        return text.length() > 200 ? text.substring(0, 200) + "..." : text;
    }
}
