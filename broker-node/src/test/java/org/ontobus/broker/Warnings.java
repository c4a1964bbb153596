package org.ontobus.broker;

import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.ontobus.broker.lifecycle.ActiveEvents;
import org.ontobus.ontology.Schemas;
import org.ontobus.testing.Fixtures;

/** Warnings with lives, as tests publish and read them. Each goes by a short name. */
final class Warnings {
    static final String TOPIC = "events.Warning";
    static final String START = "ob_start = 'active'";
    static final String FOLLOW = "ob_follow = true";
    static final String DROP = "ob_expired = 'drop'";
    static final Schemas SCHEMAS = Fixtures.schemas(Fixtures.ORDER_XSD, """
            ex:Warning a owl:Class . ex:Storm rdfs:subClassOf ex:Warning .
            ex:level a owl:FunctionalProperty ; rdfs:domain ex:Warning ; rdfs:range xsd:integer .
            ex:text rdfs:domain ex:Warning .""");

    /** The level of the events that mark the end of what a test reads. Every filter takes it. */
    private static final int LAST = 1000;

    private static final AtomicInteger MARKS = new AtomicInteger();

    private Warnings() {}

    static String id(String name) {
        return "urn:w:" + name;
    }

    /** {@code more} are further statements about it. */
    static String warning(String name, int level, String... more) {
        return Fixtures.PREFIXES + "<" + id(name) + "> a ex:Warning ; ex:level " + level + " ; "
                + String.join(" ; ", more) + " .";
    }

    static String until(int minutes) {
        return "ob:expires \"" + at(minutes) + "\"^^xsd:dateTime";
    }

    static String dated(int minutes) {
        return "ob:timestamp \"" + at(minutes) + "\"^^xsd:dateTime";
    }

    static Instant at(int minutes) {
        return Fixtures.NOON.plus(Duration.ofMinutes(minutes));
    }

    static String supersedes(String name) {
        return "ob:supersedes <" + id(name) + ">";
    }

    static String cancels(String name) {
        return "ob:cancels <" + id(name) + ">";
    }

    static void publish(Session session, String warning) throws JMSException {
        TestNode.send(session, TOPIC, session.createTextMessage(warning));
    }

    /** A * if it was replayed, or a + if it was only followed. */
    static String markOf(Message message) throws JMSException {
        return message.getBooleanProperty("ob_replayed") ? "*" : message.getBooleanProperty("ob_followed") ? "+" : "";
    }

    static String name(Message message) throws JMSException {
        return markOf(message) + message.getStringProperty("ob_id").replace(id(""), "");
    }

    static List<String> next(MessageConsumer consumer, int count) throws JMSException {
        List<String> names = new ArrayList<>();
        while (names.size() < count) {
            names.add(name(TestNode.next(consumer)));
        }
        return names;
    }

    /** Publishes a mark, and returns its name. */
    static String mark(Session session) throws JMSException {
        String name = "mark" + MARKS.incrementAndGet();
        publish(session, warning(name, LAST));
        return name;
    }

    /** All that comes before some marks, and is none. */
    static List<String> upTo(MessageConsumer consumer, String... marks) throws JMSException {
        Set<String> awaited = new HashSet<>(List.of(marks));
        List<String> names = new ArrayList<>();
        while (!awaited.isEmpty()) {
            String name = name(TestNode.next(consumer));
            if (!awaited.remove(name) && !name.startsWith("mark")) {
                names.add(name);
            }
        }
        return names;
    }

    static List<String> active(Node node) {
        return node.active().list(ActiveEvents.Query.ALL).events().stream()
                .map(row -> row.id().replace(id(""), ""))
                .toList();
    }
}
