package org.ontobus.benchmarks.soak;

import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.ontobus.benchmarks.harness.CheckFailure;
import org.ontobus.benchmarks.watching.Site;

/** Publishes the readings in order, with notices and bad events between them. Used by one thread. */
final class Traffic implements AutoCloseable {
    static final int BATCH = 21;

    private static final List<String> BAD = List.of(
            "<Reading xmlns='urn:example:soak'><tag>%d",
            "<Unknown%d/>",
            "{\"@type\":\"Reading\",\"tag\":\"t\",\"gauge\":\"g\",\"level\":\"high %d\"}",
            "<Reading xmlns='urn:example:soak'><tag>%d</tag></Reading>",
            "<Reading xmlns='urn:example:soak' n='%d'>" + "<a>".repeat(200),
            "@prefix p%d: <urn:p> . [] a");

    private final Site site;
    private final Connection connection;
    private final Session session;
    private final MessageProducer producer;
    private final Session transacted;
    private final MessageProducer inTransaction;
    private final AtomicLong published = new AtomicLong();

    Traffic(Site site) throws JMSException {
        this.site = site;
        connection = site.connect("publisher");
        session = connection.createSession();
        producer = session.createProducer(null);
        transacted = connection.createSession(Session.SESSION_TRANSACTED);
        inTransaction = transacted.createProducer(transacted.createTopic("events"));
    }

    /** How many readings were accepted. Safe for any thread. */
    long published() {
        return published.get();
    }

    /** Publishes {@link #BATCH} readings: one by HTTP on a channel of its own, one alone, and the rest in a transaction. */
    void step() throws JMSException, IOException, InterruptedException {
        long first = published.get();
        long round = first / BATCH;
        HttpResponse<String> answer = site.send("/events?type=Reading&channel=web.c" + round, Readings.document(first));
        Site.check(answer.statusCode() == 202, "a reading was refused: " + answer.body());
        // A JMS producer remembers every channel that it has sent to, so this one is new each time.
        try (MessageProducer alone = session.createProducer(session.createTopic("events.Reading.c" + round / 10))) {
            alone.send(
                    session.createTextMessage(Readings.document(first + 1)),
                    round % 2 == 0 ? DeliveryMode.PERSISTENT : DeliveryMode.NON_PERSISTENT,
                    Message.DEFAULT_PRIORITY,
                    0);
        }
        if (round % 5 == 0) {
            inTransaction.send(session.createTextMessage(Readings.document(first)));
            transacted.rollback();
        }
        for (long number = first + 2; number < first + BATCH; number++) {
            inTransaction.send(session.createTextMessage(Readings.document(number)));
        }
        notice(round);
        transacted.commit();
        published.addAndGet(BATCH);
        site.count("Readings published", BATCH);

        refused("events", BAD.get((int) (round % BAD.size())).formatted(round), "");
        site.count("Bad events refused");
        if (round % 10 == 0) {
            refused("events.Nothing" + round, Readings.document(first), "");
            site.count("Bad events refused");
            refused("events.Probe.full", Residents.PROBE, "subscription-full");
            site.count("Sends refused for a full subscription");
        }
    }

    /** Each has a key, supersedes the one before, and is sent twice. */
    private void notice(long number) throws JMSException {
        String document =
                "{\"@type\":\"Notice\",\"@id\":\"urn:notice:%d\",\"reference\":\"r%d\",\"supersedes\":\"urn:notice:%d\",\"expires\":\"%s\"}"
                        .formatted(number, number, number - 1, Instant.now().plusSeconds(20));
        for (int i = 0; i < 2; i++) {
            inTransaction.send(session.createTextMessage(document));
        }
        site.count("Notices that supersede one another");
    }

    private void refused(String topic, String document, String code) {
        try {
            producer.send(session.createTopic(topic), session.createTextMessage(document));
        } catch (JMSException e) {
            String reason = String.valueOf(e.getMessage());
            Site.check(
                    reason.contains(code + "]") && !reason.contains("[internal]"),
                    "a send failed otherwise than it should: " + reason);
            return;
        }
        throw new CheckFailure("the node took " + document + " on " + topic);
    }

    @Override
    public void close() throws JMSException {
        connection.close();
    }
}
