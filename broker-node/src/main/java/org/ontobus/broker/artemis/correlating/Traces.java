package org.ontobus.broker.artemis.correlating;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.artemis.messages.Outgoing;
import org.ontobus.correlation.deriving.Derived;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.events.Provenance;
import org.ontobus.ontology.syntax.Names;

/**
 * Remembers the W3C trace context of the latest events that the rules have taken, so that a derived event continues the trace of the last of
 * its causes that has one. Used by the rules' thread.
 */
final class Traces {
    private static final String PARENT = "traceparent";
    private static final String STATE = "tracestate";
    private static final int MOST_REMEMBERED = 20_000;
    private static final int MOST_STATE_CHARS = 512;
    private static final Pattern VALID = Pattern.compile(
            "(?!ff)[0-9a-f]{2}-(?!0{32})[0-9a-f]{32}-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}(-[!-~]{0,200})?");
    private static final byte[] ENCODED_NAME = SimpleString.of(PARENT).getData();

    private record Context(String parent, @Nullable String state) {}

    /** By identity, the oldest first. */
    private final Map<String, Context> contexts = new LinkedHashMap<>();

    /** Takes an event as {@link Outgoing#frozen} writes it. Until one has had a trace, none is decoded. */
    void note(byte[] frozen) {
        if (contexts.isEmpty() && !namesParent(frozen)) {
            return;
        }
        Message message = Outgoing.unpack(frozen);
        String parent = Objects.toString(message.getObjectProperty(PARENT), "");
        String state = Objects.toString(message.getObjectProperty(STATE), null);
        put(
                String.valueOf(message.getObjectProperty("ob_id")),
                VALID.matcher(parent).matches()
                        ? new Context(parent, state != null && state.length() <= MOST_STATE_CHARS ? state : null)
                        : null);
    }

    /** Puts its context, if it has one, on the message of a derived event. */
    void carry(Derived derived, Message message) {
        Context context = null;
        for (Field field : contexts.isEmpty()
                ? List.<Field>of()
                : derived.events().get(0).root().children()) {
            if (field.property().iri().equals(Provenance.DERIVED_FROM)) {
                context = contexts.getOrDefault(field.lexical(), context);
            }
        }
        if (context != null) {
            message.putStringProperty(PARENT, context.parent);
            if (context.state != null) {
                message.putStringProperty(STATE, context.state);
            }
            for (Event event : derived.events()) {
                put(event.id(), context);
            }
        }
    }

    private void put(String id, @Nullable Context context) {
        String key = Names.escape(id);
        contexts.remove(key);
        if (context != null) {
            contexts.put(key, context);
            if (contexts.size() > MOST_REMEMBERED) {
                contexts.remove(contexts.keySet().iterator().next());
            }
        }
    }

    private static boolean namesParent(byte[] bytes) {
        for (int at = bytes.length - ENCODED_NAME.length; at >= 0; at--) {
            if (bytes[at] == ENCODED_NAME[0]
                    && Arrays.equals(bytes, at, at + ENCODED_NAME.length, ENCODED_NAME, 0, ENCODED_NAME.length)) {
                return true;
            }
        }
        return false;
    }
}
