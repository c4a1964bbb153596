package org.ontobus.broker.monitoring;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.ontobus.broker.http.Answer;
import org.ontobus.broker.http.Route;

/**
 * The probes and the metrics. Neither probe depends on another node, or one that is away would take the others with it.
 *
 * @param alive false once only a restart can help
 * @param unready why the node should get no clients now
 */
public record MonitoringRoutes(BooleanSupplier alive, Supplier<List<String>> unready, Supplier<Sample> sample) {
    /** The body of a probe. {@code reasons} say why it is down. */
    record Probe(String status, List<String> reasons) {}

    public List<Route> all() {
        return List.of(
                Route.get("/health/live", "Tells whether the node is alive.")
                        .probe()
                        .gives(Probe.class)
                        .also(503, "It must be restarted.")
                        .by(request -> probe(
                                alive.getAsBoolean()
                                        ? List.of()
                                        : List.of("the node's storage has failed; see its log"))),
                Route.get("/health/ready", "Tells whether the node should get clients.")
                        .probe()
                        .gives(Probe.class)
                        .also(503, "Not now, for the reasons given.")
                        .by(request -> probe(unready.get())),
                Route.get("/metrics", "Gives the node's metrics, for Prometheus.")
                        .anyUser()
                        .givesRaw("text/plain")
                        .by(request -> Answer.bytes(
                                Metrics.MEDIA_TYPE, Metrics.of(sample.get()).getBytes(StandardCharsets.UTF_8))));
    }

    private static Answer probe(List<String> reasons) {
        return Answer.json(reasons.isEmpty() ? 200 : 503, new Probe(reasons.isEmpty() ? "up" : "down", reasons));
    }
}
