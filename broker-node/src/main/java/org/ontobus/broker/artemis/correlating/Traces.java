package org.ontobus.broker.artemis.correlating;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.artemis.messages.Outgoing;
import org.ontobus.broker.routing.Trace;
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
    private static final int MOST_REMEMBERED = 20_000;
    private static final byte[] ENCODED_NAME = SimpleString.of(Trace.PARENT).getData();

    /** By identity, the oldest first. */
    private final Map<String, Trace> contexts = new LinkedHashMap<>();

    /** Takes an event as {@link Outgoing#frozen} writes it. Until one has had a trace, none is decoded. */
    void note(byte[] frozen) {
        if (contexts.isEmpty() && !namesParent(frozen)) {
            return;
        }
        Message message = Outgoing.unpack(frozen);
        put(
                String.valueOf(message.getObjectProperty("ob_id")),
                Trace.in(message::getObjectProperty).orElse(null));
    }

    /** Puts its context, if it has one, on the message of a derived event. */
    void carry(Derived derived, Message message) {
        Trace context = null;
        for (Field field : contexts.isEmpty()
                ? List.<Field>of()
                : derived.events().get(0).root().children()) {
            if (field.property().iri().equals(Provenance.DERIVED_FROM)) {
                context = contexts.getOrDefault(field.lexical(), context);
            }
        }
        if (context != null) {
            context.writeTo(message::putStringProperty);
            for (Event event : derived.events()) {
                put(event.id(), context);
            }
        }
    }

    private void put(String id, @Nullable Trace context) {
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
