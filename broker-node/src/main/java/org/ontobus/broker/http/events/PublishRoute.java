package org.ontobus.broker.http.events;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.access.User;
import org.ontobus.broker.http.Answer;
import org.ontobus.broker.http.Request;
import org.ontobus.broker.http.Route;
import org.ontobus.broker.local.LocalClient;
import org.ontobus.broker.local.Selection;
import org.ontobus.broker.routing.Trace;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Syntax;

/** {@code POST /events}. */
public record PublishRoute(LocalClient client, Supplier<Ontology> ontology, Limits limits) {
    /** As JMS has it, but for the names that JMS, Artemis and Ontobus keep for themselves. */
    private static final Pattern PROPERTY = Pattern.compile("(?s)(?!JMS|ob_|AMQ)(\\p{L}[\\p{L}\\p{N}_]*)=(.*)");

    private static final int MOST_PROPERTY_CHARS = 16 << 10;

    /**
     * What became of a document.
     *
     * @param events each followed by those that mappings made of it
     * @param waiting whether it is stored unread, until its type reaches this node
     */
    public record Accepted(List<Taken> events, List<Problem> warnings, boolean waiting) {}

    /** An event's identity and type. */
    public record Taken(String id, String type, String typeIri) {}

    public Route route() {
        return Route.post(
                        "/events",
                        "Publishes a document in any input format, or CloudEvents in binary, structured or batch mode.")
                .needs(Right.PUBLISH)
                .parameter("type", "The type that its events must have. Plain JSON needs it.")
                .parameter("channel", "The channel, such as eu.de.")
                .parameter("property", "NAME=VALUE, a text property of the message. Repeat it for more.")
                .header("traceparent", "A W3C trace context, which subscribers get as a property.")
                .header("tracestate", "Goes with traceparent.")
                .header(
                        "ce-specversion",
                        "Makes the body the data of a CloudEvent, whose attributes are the ce- headers.")
                .header("Content-Encoding", "gzip, if the body is compressed.")
                .takesRaw(Stream.concat(Stream.of(Syntax.values()).map(Syntax::mediaType), Stream.of("*/*"))
                        .toArray(String[]::new))
                .atMost(limits.eventBytes(), "max-event-bytes")
                .gives(202, Accepted.class)
                .refuses(503, "A subscription, link or inbox that the event needs is full. Send it again later.")
                .refuses(507, "The disk is full. Send it again later.")
                .by(this::publish);
    }

    private Answer publish(Request request) {
        // That is what curl calls any body that it is given.
        String contentType = request.head().mediaType().equals("application/x-www-form-urlencoded")
                ? ""
                : request.header("Content-Type");
        Syntax syntax;
        try {
            syntax = Syntax.of(contentType);
        } catch (RefusedException e) {
            return Answer.problem(415, e);
        }
        String encoding = request.header("Content-Encoding").toLowerCase(Locale.ROOT);
        if (!List.of("", "identity", "gzip").contains(encoding)) {
            return Answer.problem(415, "The body may be compressed with gzip only.")
                    .with("Accept-Encoding", "gzip");
        }
        try {
            byte[] document = encoding.equals("gzip") ? inflated(request.body()) : request.body();
            if (BinaryCloudEvent.isOne(request.head(), syntax)) {
                document = BinaryCloudEvent.structured(request.head(), contentType, document);
                contentType = Syntax.CLOUD_EVENT.mediaType();
            }
            return Answer.json(
                    202,
                    client.publish(request.user(), topic(request), document, contentType, properties(request))
                            .map(read -> accepted(read, request.user()))
                            .orElseGet(() -> new Accepted(List.of(), List.of(), true)));
        } catch (RefusedException e) {
            return switch (e.code()) {
                case SUBSCRIPTION_FULL, LINK_FULL, INBOX_FULL, WAITING_FULL ->
                    Answer.problem(503, e).with("Retry-After", "1");
                case DISK_FULL -> Answer.problem(507, e).with("Retry-After", "10");
                case RETIRED -> Answer.problem(503, e);
                case TOO_LARGE -> Answer.problem(413, e);
                case INTERNAL -> Answer.problem(500, e);
                default -> throw e;
            };
        }
    }

    private String topic(Request request) {
        String type = request.parameter("type");
        String channel = request.parameter("channel");
        if (Stream.of(channel.split("\\.", -1)).anyMatch(List.of("*", "#")::contains)) {
            throw new RefusedException(Problem.of(Code.BAD_TOPIC, "only a subscription's channel can have wildcards")
                    .withFound(channel));
        }
        // A plain name is left to the router, since its type may be on its way to this node.
        return type.isEmpty() || type.indexOf('.') >= 0
                ? Selection.topic(ontology.get(), type, channel)
                : "events." + type + (channel.isEmpty() ? "" : "." + channel);
    }

    private byte[] inflated(byte[] body) {
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(body))) {
            byte[] document = in.readNBytes(limits.eventBytes() + 1);
            if (document.length > limits.eventBytes()) {
                throw limits.eventTooLarge();
            }
            return document;
        } catch (IOException e) {
            throw new RefusedException(Code.ENCODING, "the body is not gzip, or is cut short");
        }
    }

    private static Map<String, String> properties(Request request) {
        Map<String, String> properties = new HashMap<>();
        int chars = 0;
        for (String given : request.parameters("property")) {
            Matcher pair = PROPERTY.matcher(given);
            chars += given.length();
            if (!pair.matches() || chars > MOST_PROPERTY_CHARS) {
                throw new RefusedException(Problem.of(Code.MALFORMED, "this is no property that a publisher can set")
                        .withFound(given)
                        .withAllowed(
                                "NAME=VALUE, with a name that starts with a letter and not with JMS, AMQ or ob_, and "
                                        + MOST_PROPERTY_CHARS + " characters in all"));
            }
            properties.put(pair.group(1), pair.group(2));
        }
        // A CloudEvent's own trace context gives way to the request's.
        Trace.in(request::header)
                .or(() -> Trace.in(name -> request.header("ce-" + name)))
                .ifPresent(trace -> {
                    properties.remove(Trace.STATE);
                    trace.writeTo(properties::put);
                });
        return properties;
    }

    private static Accepted accepted(EventReader.Result read, User user) {
        return new Accepted(
                read.events().stream()
                        .filter(event -> user.may(Right.PUBLISH, event) || user.may(Right.SUBSCRIBE, event))
                        .map(event -> new Taken(
                                event.id(), event.type().name(), event.type().iri()))
                        .toList(),
                read.warnings(),
                false);
    }
}
