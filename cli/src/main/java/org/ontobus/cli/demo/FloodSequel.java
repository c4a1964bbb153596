package org.ontobus.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.ontobus.broker.Node;
import org.ontobus.cli.jms.Client;
import org.ontobus.correlation.aggregation.operating.Requests;
import org.ontobus.ontology.problems.RefusedException;

/** What goes on while the demo stays up, so that each page of the console has something to show: the rivers rise again. */
public final class FloodSequel implements AutoCloseable {
    private static final Instant BEGINNING = Instant.parse("2031-03-14T09:40:00Z");
    private static final String QUERY =
            "SELECT river, metres, severity, timestamp FROM Reading WHERE metres > 3 STORE only top 8 metres";

    /** The first readings lie minutes apart, so that the rule has waited long enough. */
    private static final int OPENING = 12;

    private final DemoMesh mesh;
    private final Client client;
    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "ontobus-demo"));
    private Instant time = BEGINNING;
    private int step;

    /** The subscribers are at {@code home}, and the warning service is at {@code away}, which may be the same node. */
    public FloodSequel(Node home, Node away, DemoMesh mesh) {
        this.mesh = mesh;
        home.queries().add("highest-levels", QUERY);
        home.rules()
                .desks()
                .add(
                        home.rules().desks().rules().get(0),
                        new Requests.AddSilence(
                                "river = 'Cedar'",
                                "",
                                "2031-03-21T00:00:00Z",
                                "",
                                "Works at the weir",
                                "duty officer"));
        leaveBehind(home);
        client = Client.connect(away.url(), "warning-service");
        while (step < OPENING) {
            client.publish("events", reading(Duration.ofMinutes(2)).getBytes(UTF_8));
        }
        var unused = thread.scheduleWithFixedDelay(this::goOn, 0, 700, TimeUnit.MILLISECONDS);
    }

    @Override
    public void close() {
        thread.shutdownNow();
        client.close();
    }

    /** Two subscribers go away, and a depot sends what the node refuses. */
    private static void leaveBehind(Node node) {
        try (Client office = Client.connect(node.url(), "office")) {
            office.poll("events.Hazard", "severity = 'Severe'", "night-shift");
            office.poll("events.Reading", "XPATH '/Reading[metres > 3]' AND ob_format = 'turtle'", "archive");
            for (String wrong : List.of(
                    FloodStory.sample("refused/reading-in-centimetres.xml"), "{\"@type\": \"Raeding\", \"id\": 9}")) {
                try {
                    office.publish("events", wrong.getBytes(UTF_8));
                } catch (RefusedException expected) {
                    // It is on ontobus.rejected now.
                }
            }
        }
    }

    private void goOn() {
        mesh.send(reading(Duration.ofSeconds(1)));
        if (step % 4 == 0) {
            String river = step % 8 == 0 ? "Alder" : "Cedar";
            client.publish(
                    "events", """
                {"@type": "alert", "identifier": "W-%d", "sent": "%s", "severity": "Moderate", "headline": "The %s is high", "river": "%s"}""".formatted(3000 + step, time, river, river).getBytes(UTF_8));
        }
    }

    private String reading(Duration later) {
        time = time.plus(later);
        boolean alder = ++step % 2 == 0;
        double metres = (alder ? 4.4 : 3.2) + 0.4 * Math.sin(step / 9.0);
        return String.format(
                Locale.ROOT,
                """
            {"@type": "Reading", "id": %d, "timestamp": "%s", "stream": "%s", "state": "%s", "metres": %.2f}""",
                alder ? 7 : 8,
                time,
                alder ? "Alder" : "Birch",
                metres > 4 ? "Severe" : "Moderate",
                metres);
    }
}
