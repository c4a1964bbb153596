package org.ontobus.broker.console;

import java.time.InstantSource;
import java.util.List;
import java.util.function.Supplier;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.access.User;
import org.ontobus.broker.http.Answer;
import org.ontobus.broker.http.Request;
import org.ontobus.broker.http.Route;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.RandomIds;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/** Shows what the node would make of a document, and publishes nothing. */
record Normalizing(Supplier<Ontology> ontology, Limits limits, InstantSource clock) {
    private static final int MOST_EVENTS = 50;

    record Written(String type, String text) {}

    /** {@code omitted} counts the events beyond the first few. */
    record Normalized(String mediaType, List<Problem> warnings, List<Written> events, int omitted) {}

    List<Route> routes() {
        return List.of(Route.post(
                        "/normalize",
                        "Reads a document as a published one is read, and gives its events. Nothing is published.")
                .needs(Right.SUBSCRIBE, Right.PUBLISH)
                .readOnly()
                .parameter("type", "The type that the events must have, as in a topic.")
                .parameter("format", "As in ob_format, but not original; by default jsonld.")
                .takesRaw("*/*")
                .atMost(limits.eventBytes())
                .gives(Normalized.class)
                .by(this::normalize));
    }

    private Answer normalize(Request request) {
        Format format = Format.named(request.parameter("format", "jsonld"));
        if (format == Format.ORIGINAL) {
            throw new RefusedException(Code.UNSUPPORTED, "the original is the document itself; choose another format");
        }
        User user = request.user();
        EventReader.Result result = read(request);
        List<Event> readable = result.events().stream()
                .filter(event -> user.may(Right.SUBSCRIBE, event) || user.may(Right.PUBLISH, event))
                .toList();
        if (readable.isEmpty()) {
            throw user.refusal(Right.SUBSCRIBE, "this event");
        }
        List<Written> written = readable.stream()
                .limit(MOST_EVENTS)
                .map(event -> new Written(event.type().name(), format.write(event)))
                .toList();
        return Answer.ok(
                new Normalized(result.mediaType(), result.warnings(), written, readable.size() - written.size()));
    }

    private EventReader.Result read(Request request) {
        Ontology now = ontology.get();
        String type = request.parameter("type");
        // Browsers and curl state these unasked. Only their charset counts.
        String contentType = request.header("Content-Type")
                .replaceFirst("(?i)^(text/plain|application/(octet-stream|x-www-form-urlencoded))", "");
        try {
            return new EventReader(now, limits, clock, RandomIds::next)
                    .read(
                            request.body(),
                            contentType.isEmpty() ? null : contentType,
                            type.isEmpty() ? now.baseEvent() : now.type(type));
        } catch (RefusedException e) {
            boolean namesTypes = e.code() == Code.UNKNOWN_TYPE || e.code() == Code.AMBIGUOUS_TYPE;
            throw namesTypes && !request.user().mayAll(Right.SUBSCRIBE)
                    ? request.user().refusal(Right.SUBSCRIBE, "this event")
                    : e;
        }
    }
}
