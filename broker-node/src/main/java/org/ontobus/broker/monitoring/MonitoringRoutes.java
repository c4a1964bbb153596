package org.ontobus.broker.monitoring;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.ontobus.broker.http.Answer;
import org.ontobus.broker.http.Route;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;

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

    /** All the routes of a node that stands by. It is alive, and to any other request it says why it cannot serve. */
    public static List<Route> standingBy() {
        String reason = "the node stands by for the other of its pair";
        Route.Action refusal = request -> Answer.problem(503, new RefusedException(Code.UNAVAILABLE, reason));
        return List.of(
                open(Route.get("/health/live", ""), request -> probe(List.of())),
                open(Route.get("/health/ready", ""), request -> probe(List.of(reason))),
                open(Route.get("/health", ""), request -> probe(List.of(reason))),
                open(Route.get("/{rest*}", ""), refusal),
                open(Route.post("/{rest*}", "").takesRaw("*/*"), refusal));
    }

    private static Route open(Route.Builder route, Route.Action action) {
        return route.probe().gives(Probe.class).by(action);
    }

    private static Answer probe(List<String> reasons) {
        return Answer.json(reasons.isEmpty() ? 200 : 503, new Probe(reasons.isEmpty() ? "up" : "down", reasons));
    }
}
