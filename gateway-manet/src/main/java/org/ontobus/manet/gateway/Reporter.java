package org.ontobus.manet.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.util.concurrent.TimeUnit;
import org.ontobus.manet.host.Counters;

/** Tells the node now and then what the mesh looks like, over one connection. Events go on even if the node will not hear it. */
final class Reporter {
    private static final String TOPIC = "ontobus.meshes";
    private static final long PERIOD_NS = TimeUnit.SECONDS.toNanos(2);

    private final Sides sides;
    private final Session session;
    private final MessageProducer producer;
    private long dueNs = System.nanoTime();

    Reporter(Connection connection, Sides sides) throws JMSException {
        this.sides = sides;
        session = connection.createSession();
        producer = session.createProducer(null);
        producer.setDeliveryMode(DeliveryMode.NON_PERSISTENT);
    }

    void reportIfDue() {
        if (System.nanoTime() - dueNs < 0) {
            return;
        }
        dueNs = System.nanoTime() + PERIOD_NS;
        Counters counters = sides.runner().counters();
        Survey survey = sides.runner().call(station -> Survey.of(station, sides.upward(), counters.snapshot()));
        try {
            producer.send(session.createTopic(TOPIC), session.createTextMessage(new String(Json.write(survey), UTF_8)));
        } catch (JMSException e) {
            counters.drop("report");
        }
    }
}
