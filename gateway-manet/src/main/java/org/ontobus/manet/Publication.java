package org.ontobus.manet;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.syntax.Syntax;
import org.ontobus.ontology.syntax.Text;
import org.ontobus.ontology.types.EventType;

/** A document to publish, and how. Immutable: each method gives a changed copy. */
public final class Publication {
    private static final int HIGHEST_PRIORITY = 9;

    private byte @Nullable [] bytes;
    private String text = "";
    private @Nullable String contentType;
    private @Nullable String type;
    private String channel = "";
    private Map<String, Object> properties = Map.of();
    private int priority = Envelope.USUAL_PRIORITY;
    private @Nullable Duration timeToLive;
    private boolean durable;
    private boolean aggregateOnly;

    private Publication() {}

    /** XML, RDF or JSON, in any encoding. */
    public static Publication of(byte[] document) {
        return new Publication().with(copy -> copy.bytes = document.clone());
    }

    public static Publication of(String document) {
        return new Publication().with(copy -> copy.text = requireNonNull(document));
    }

    /** Insists on this type. Plain JSON that names no type takes it. */
    public Publication type(String name) {
        return with(copy -> copy.type = name);
    }

    /** The syntax, and perhaps the charset, in place of detecting them. */
    public Publication contentType(String mediaType) {
        Syntax.of(mediaType);
        return with(copy -> copy.contentType = mediaType);
    }

    /** Segments between dots, such as {@code eu.de}. */
    public Publication channel(String segments) {
        Channels.check(segments, false);
        return with(copy -> copy.channel = segments);
    }

    /** From 0 to 9, as in JMS, with 4 as the default. The highest leave first when the radio is behind. */
    public Publication priority(int level) {
        if (level < 0 || level > HIGHEST_PRIORITY) {
            throw new IllegalArgumentException("priority is " + level + ", but must be from 0 to " + HIGHEST_PRIORITY);
        }
        return with(copy -> copy.priority = level);
    }

    /** After this long it is neither sent nor delivered. By default it does not expire. */
    public Publication timeToLive(Duration time) {
        if (time.isNegative() || time.isZero()) {
            throw new IllegalArgumentException("the time to live is " + time + ", but must be longer than zero");
        }
        return with(copy -> copy.timeToLive = time);
    }

    /** A property of the message, which selectors see. Its value is a string, a boolean, or a primitive's number. */
    public Publication property(String name, Object value) {
        if (name.isEmpty() || name.startsWith("ob_")) {
            throw new IllegalArgumentException(
                    "a property is called '" + name + "', but needs a name that does not start with ob_");
        }
        Map<String, Object> more = new LinkedHashMap<>(properties);
        if (value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte) {
            more.put(name, ((Number) value).longValue());
        } else if (value instanceof Double || value instanceof Float) {
            more.put(name, ((Number) value).doubleValue());
        } else if (value instanceof String || value instanceof Boolean) {
            more.put(name, value);
        } else {
            throw new IllegalArgumentException("the property " + name + " is a "
                    + value.getClass().getName() + ", but must be a string, a boolean or a number");
        }
        return with(copy -> copy.properties = Collections.unmodifiableMap(more));
    }

    /** Has it kept, and sent until each durable subscriber and a gateway have acknowledged it. */
    public Publication durable() {
        return with(copy -> copy.durable = true);
    }

    /** Has it counted by the mesh's aggregate queries, and sent to no subscriber, so that it costs no packet of its own. */
    public Publication aggregateOnly() {
        return with(copy -> copy.aggregateOnly = true);
    }

    boolean isAggregateOnly() {
        return aggregateOnly;
    }

    boolean isDurable() {
        return durable;
    }

    boolean isLargerThan(int limit) {
        return bytes != null ? bytes.length > limit : Text.exceedsAsUtf8(text, limit);
    }

    EventReader.Result readBy(EventReader reader) {
        EventType expected =
                type == null ? reader.ontology().baseEvent() : reader.ontology().type(type);
        return bytes != null ? reader.read(bytes, contentType, expected) : reader.read(text, contentType, expected);
    }

    Envelope envelope(Event event, String publisher, Instant now) {
        return new Envelope(
                event,
                channel,
                publisher,
                properties,
                priority,
                timeToLive == null ? null : now.plus(timeToLive),
                false);
    }

    private Publication with(Consumer<Publication> change) {
        Publication copy = new Publication();
        copy.bytes = bytes;
        copy.text = text;
        copy.contentType = contentType;
        copy.type = type;
        copy.channel = channel;
        copy.properties = properties;
        copy.priority = priority;
        copy.timeToLive = timeToLive;
        copy.durable = durable;
        copy.aggregateOnly = aggregateOnly;
        change.accept(copy);
        return copy;
    }
}
