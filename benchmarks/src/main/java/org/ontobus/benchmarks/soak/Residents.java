package org.ontobus.benchmarks.soak;

import com.fasterxml.jackson.databind.JsonNode;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.ontobus.benchmarks.watching.Site;
import org.ontobus.benchmarks.watching.Wire;

/** The subscribers, rules and queries that stay for the whole run, and the consumers that are stuck. */
final class Residents implements AutoCloseable {
    static final String PROBE = "{\"@type\":\"Probe\"}";

    private static final int STUCK_LIMIT = 1000;
    private static final Map<String, String> RULES = Map.of(
            "top.epl", "insert into Top select tag from Reading(level = 99)",
            "mean.epl",
                    "@Lateness('2s') insert into Mean select gauge, avg(level) as mean from Reading#time(20 sec) group by gauge output last every 5 sec",
            "climb.pattern",
                    "lateness 2s\nmatch low = Reading(gauge = $gauge, level < 3) -> Reading(gauge = $gauge, level > 95) within 10s\nemit new Climb($gauge, low = low.level)",
            "high.incidents", "from Reading where level = 98\ngroup by tag\nwait 0s\nresolve after 10s\nremember 10s");

    private final Site site;
    private final Connection connection;
    private final Connection stuck;
    private final Wire stuckStream;
    private final List<Sequence> sequences = new ArrayList<>();
    private final Sequence commuter = new Sequence("the durable subscriber that comes and goes", 1, Readings.GAUGES);

    Residents(Site site) throws JMSException, IOException, InterruptedException {
        this.site = site;
        site.post(
                "/rules",
                Map.of(
                        "files",
                        RULES.entrySet().stream()
                                .map(rule -> Map.of("path", rule.getKey(), "text", rule.getValue()))
                                .toList()));
        site.post("/queries", Map.of("name", "low", "text", "SELECT tag FROM Reading WHERE level = 7 STORE last 20"));
        site.post(
                "/queries",
                Map.of(
                        "name",
                        "means",
                        "text",
                        "SELECT gauge, AVG(level) FROM Reading GROUP BY gauge AT every interval of 5 seconds STORE = 30 seconds"));
        connection = site.connect("resident");
        listen("all", "events.Reading", "", 0, 1);
        listen(
                "xpath",
                "events.Reading",
                "XPATH '/*[some $each in * satisfies string-join(($each, local-name($each))) = \"g2gauge\"]' AND ob_format = 'turtle'",
                2,
                Readings.GAUGES);
        listen("rule", "events.Top", "", 99, Readings.LEVELS);
        listen("query", "queries.low", "", 7, Readings.LEVELS);
        Session following = connection.createSession();
        following
                .createDurableConsumer(following.createTopic("events.Notice"), "follower", "ob_follow = true", false)
                .setMessageListener(message -> {});
        commute();

        stuck = site.connect("stuck");
        Session never = stuck.createSession(Session.CLIENT_ACKNOWLEDGE);
        never.createDurableConsumer(never.createTopic("events"), "dropping");
        site.post(
                "/subscriptions/limit",
                Map.of("name", "stuck.dropping", "events", STUCK_LIMIT, "whenFull", "drop-oldest"));
        never.createDurableConsumer(never.createTopic("events.Probe.full"), "refusing")
                .close();
        site.post("/subscriptions/limit", Map.of("name", "stuck.refusing", "events", 1));
        site.send("/events?type=Probe&channel=full", PROBE);
        stuckStream = Wire.stream(site.http, "type=Reading");
        String stream =
                site.get("/subscriptions?name=ontobus.stream").findPath("name").asText();
        site.post("/subscriptions/limit", Map.of("name", stream, "events", STUCK_LIMIT, "whenFull", "drop-oldest"));
        sequences.add(commuter);
    }

    /** Has the durable subscriber that is mostly away fetch its backlog. */
    synchronized void commute() throws JMSException {
        try (Connection visit = site.connect("commuter")) {
            Session session = visit.createSession();
            MessageConsumer consumer =
                    session.createDurableConsumer(session.createTopic("events.Reading"), "mine", "gauge = 'g1'", false);
            for (Message message = consumer.receiveNoWait(); message != null; message = consumer.receiveNoWait()) {
                commuter.take(message.getBody(String.class));
            }
        }
    }

    /** Whether all have had their readings among so many. Throws a {@link CheckFailure} if one has had a wrong one. */
    boolean haveAllOf(long published) {
        return sequences.stream().filter(each -> !each.hasAllOf(published)).count() == 0;
    }

    /** Fails unless the stuck consumer was at its limit, and no rule has given up. */
    void checkState() throws IOException, InterruptedException {
        JsonNode load = site.get("/subscriptions?name=stuck.dropping").findPath("load");
        Site.check(load.path("dropped").asLong() > 0, "the stuck consumer never reached its limit: " + load);
        for (JsonNode rule : site.get("/rules").path("rules")) {
            JsonNode progress = rule.path("progress");
            Site.check(
                    progress.path("suspension").asText("").isEmpty()
                            && progress.path("errors").asLong() == 0,
                    "a rule has failed: " + progress);
        }
    }

    private void listen(String name, String topic, String selector, long first, int step) throws JMSException {
        Sequence sequence = new Sequence("the subscriber \"" + name + "\"", first, step);
        sequences.add(sequence);
        Session session = connection.createSession();
        session.createDurableConsumer(session.createTopic(topic), name, selector, false)
                .setMessageListener(message -> {
                    try {
                        sequence.take(message.getBody(String.class));
                        site.count("Deliveries checked");
                    } catch (JMSException e) {
                        sequence.take(e.toString());
                    }
                });
    }

    @Override
    public void close() throws JMSException, IOException {
        stuckStream.close();
        stuck.close();
        connection.close();
    }
}
