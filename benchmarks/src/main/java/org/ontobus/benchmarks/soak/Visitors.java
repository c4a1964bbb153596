package org.ontobus.benchmarks.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.jms.Connection;
import jakarta.jms.InvalidSelectorException;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.activemq.artemis.api.core.ActiveMQNotConnectedException;
import org.apache.activemq.artemis.jms.client.ActiveMQConnection;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;
import org.ontobus.benchmarks.harness.CheckFailure;
import org.ontobus.benchmarks.watching.Site;
import org.ontobus.benchmarks.watching.Wire;

/** Subscribers that come, check a few readings, and go, every other one without a word. No two have the same name or filter. */
final class Visitors {
    private static final int READINGS = 4;
    private static final List<String> FORMATS =
            List.of("jsonld", "turtle", "ntriples", "rdfxml", "hermes", "ecco", "original");

    private enum Kind {
        PLAIN,
        DURABLE,
        SHARED,
        STARTING,
        STREAM,
        KEPT_STREAM,
        STOMP,
        MQTT,
        REFUSED
    }

    private interface Source {
        String next() throws JMSException;
    }

    private final Site site;
    private final AtomicLong visits = new AtomicLong();

    Visitors(Site site) {
        this.site = site;
    }

    /** Safe for any thread. */
    void visit() throws JMSException, IOException, InterruptedException {
        long number = visits.getAndIncrement();
        Kind kind = Kind.values()[(int) (number % Kind.values().length)];
        boolean rude = number % 2 == 0;
        String name = "visitor" + number;
        switch (kind) {
            case STREAM, KEPT_STREAM ->
                visit(
                        Wire.stream(
                                site.http,
                                "type=Reading&selector=" + URLEncoder.encode(selector(number), UTF_8)
                                        + (kind == Kind.STREAM ? "" : "&keep=5s")),
                        Readings.GAUGES,
                        rude);
            case STOMP -> visit(Wire.stomp(site.broker, selector(number)), Readings.GAUGES, rude);
            case MQTT -> visit(Wire.mqtt(site.broker, name), 1, rude);
            default -> visit(kind, name, selector(number), rude);
        }
        site.count("Subscribers that came and went");
        if (rude) {
            site.count("Subscribers whose connection was cut");
        }
    }

    private void visit(Wire wire, int step, boolean rude) throws JMSException, IOException {
        try (wire) {
            check(() -> wire.await(Readings.TAG), step);
            if (rude) {
                wire.spoil();
            }
        }
    }

    private void visit(Kind kind, String name, String selector, boolean rude)
            throws JMSException, IOException, InterruptedException {
        try (Connection connection = site.connect(name)) {
            Session session = connection.createSession(Session.SESSION_TRANSACTED);
            Topic topic = session.createTopic("events.Reading");
            if (kind == Kind.REFUSED) {
                refuse(session, topic, name);
            }
            MessageConsumer consumer = switch (kind) {
                case DURABLE -> session.createDurableConsumer(topic, name, selector, false);
                case SHARED -> session.createSharedConsumer(topic, name, selector);
                case STARTING ->
                    session.createConsumer(
                            topic, selector + " AND until IS NOT NULL AND ob_start = 'active' AND ob_follow = true");
                default -> session.createConsumer(topic, selector);
            };
            if (kind == Kind.STARTING) {
                Readings.numberIn(Site.next(consumer));
            } else {
                check(() -> Site.next(consumer), Readings.GAUGES);
            }
            if (rude) {
                // With its transaction open, and a send in it that nobody must get.
                session.createProducer(topic).send(session.createTextMessage(Readings.document(4)));
                RemotingConnection wire =
                        ((ActiveMQConnection) connection).getSessionFactory().getConnection();
                wire.getTransportConnection().forceClose();
                // Or closing would wait half a minute for each answer.
                wire.fail(new ActiveMQNotConnectedException());
            } else {
                session.commit();
                consumer.close();
            }
            if (kind == Kind.DURABLE && rude) {
                site.post("/subscriptions/remove", Map.of("name", name + "." + name));
            } else if (kind == Kind.DURABLE) {
                session.unsubscribe(name);
            }
        }
    }

    private static void refuse(Session session, Topic topic, String name) throws JMSException {
        try {
            session.createConsumer(topic, "XPATH '/Reading[" + name + " = 1]'");
        } catch (InvalidSelectorException expected) {
            return;
        }
        throw new CheckFailure("a filter on a name that no schema has was taken");
    }

    private void check(Source source, int step) throws JMSException {
        Sequence sequence = new Sequence("a visitor", Readings.numberIn(source.next()) + step, step);
        for (int i = 1; i < READINGS; i++) {
            sequence.take(source.next());
            site.count("Deliveries checked");
        }
        sequence.hasAllOf(0);
    }

    /** Each takes one gauge's readings: by the index, by Saxon, by a regular expression or by a pattern. */
    private static String selector(long number) {
        long gauge = number % Readings.GAUGES;
        String filter = switch ((int) (number / 10 % 4)) {
            case 0 -> "gauge = 'g%d' AND level <> -%d".formatted(gauge, number + 1);
            case 1 ->
                "XPATH '/Reading[some $v%d in gauge satisfies concat($v%d, level > -%d) = \"g%dtrue\"]'"
                        .formatted(number, number, number + 1, gauge);
            case 2 -> "XPATH '/Reading[matches(gauge, \"^(g%d|x%d)$\")]'".formatted(gauge, number);
            default -> "gauge LIKE '%%%d' AND property%d IS NULL".formatted(gauge, number);
        };
        return filter + " AND ob_format = '" + FORMATS.get((int) (number % FORMATS.size())) + "'";
    }
}
