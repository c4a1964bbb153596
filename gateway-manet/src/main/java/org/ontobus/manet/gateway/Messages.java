package org.ontobus.manet.gateway;

import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Session;
import java.time.Instant;
import java.util.Enumeration;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.editions.Edition;
import org.ontobus.ontology.NormalForm;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Limits;

/** Turns JMS messages into the mesh's events, and back. */
final class Messages {
    private static final String CORRELATION = "JMSCorrelationID";
    private static final String TYPE = "JMSType";
    private static final String PUBLISHER = "ob_publisher";
    private static final String ANONYMOUS = "anonymous";
    /** A publisher's own. The rest are the node's, or would steer Artemis. */
    private static final Pattern OWN =
            Pattern.compile("(?!ob_|JMS|_*AMQ|_HQ)\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*");

    private Messages() {}

    /** Throws a {@link RefusedException} if the edition lacks its type. */
    static Envelope envelope(Message message, Edition edition, Instant now) throws JMSException {
        Event event = NormalForm.read(message.getBody(String.class), edition.ontology(), Limits.WIDEST, now);
        Map<String, Object> properties = new TreeMap<>(Map.of(Envelope.FROM_GRID, true));
        for (Enumeration<?> names = message.getPropertyNames(); names.hasMoreElements(); ) {
            String name = names.nextElement().toString();
            if (OWN.matcher(name).matches() || name.equals("ob_rule") || name.equals("ob_mesh")) {
                put(properties, name, message.getObjectProperty(name));
            }
        }
        put(properties, CORRELATION, message.getJMSCorrelationID());
        put(properties, TYPE, message.getJMSType());
        String publisher = message.getStringProperty(PUBLISHER);
        long expires = message.getJMSExpiration();
        return new Envelope(
                event,
                message.getStringProperty("ob_channel"),
                ANONYMOUS.equals(publisher) ? "" : publisher,
                properties,
                Math.max(0, Math.min(9, message.getJMSPriority())),
                expires == 0 ? null : Instant.ofEpochMilli(expires),
                false);
    }

    static boolean isReplayed(Message message) throws JMSException {
        return message.getBooleanProperty("ob_replayed");
    }

    /** Whether it is one of the active events that a subscription starts with, or the mark behind those. */
    static boolean isOfReplay(Message message) throws JMSException {
        return isReplayed(message) || message.getBooleanProperty("ob_replayEnd");
    }

    /** Whether its event was superseded or cancelled while it waited at the node. */
    static boolean hasEnded(Message message) throws JMSException {
        return message.getBooleanProperty("ob_ended");
    }

    /** {@code skipped} is run for each property that JMS has no place for. */
    static Message message(Parcel parcel, Session session, Runnable skipped) throws JMSException {
        Message message = session.createTextMessage(parcel.event());
        for (Map.Entry<String, Object> property : parcel.properties().entrySet()) {
            if (property.getKey().equals(CORRELATION)) {
                message.setJMSCorrelationID(property.getValue().toString());
            } else if (property.getKey().equals(TYPE)) {
                message.setJMSType(property.getValue().toString());
            } else if (!OWN.matcher(property.getKey()).matches() || !set(message, property)) {
                skipped.run();
            }
        }
        message.setStringProperty("ob_id", parcel.id());
        message.setStringProperty("ob_contentType", NormalForm.MEDIA_TYPE);
        message.setStringProperty(PUBLISHER, parcel.publisher().isEmpty() ? ANONYMOUS : parcel.publisher());
        return message;
    }

    /** A client refuses a name that is a word of its selectors. */
    private static boolean set(Message message, Map.Entry<String, Object> property) {
        try {
            message.setObjectProperty(property.getKey(), property.getValue());
            return true;
        } catch (JMSException | RuntimeException e) {
            return false;
        }
    }

    private static void put(Map<String, Object> properties, String name, @Nullable Object value) {
        if (value instanceof Float || value instanceof Double) {
            properties.put(name, ((Number) value).doubleValue());
        } else if (value instanceof Number number) {
            properties.put(name, number.longValue());
        } else if (value instanceof String || value instanceof Boolean) {
            properties.put(name, value);
        }
    }
}
