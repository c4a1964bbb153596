package org.ontobus.broker;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.ontobus.broker.correlating.RuleThread;
import org.ontobus.broker.http.Route;
import org.ontobus.broker.monitoring.MonitoringRoutes;
import org.ontobus.broker.monitoring.Sample;
import org.ontobus.broker.status.Listing;
import org.ontobus.broker.status.Status;

/** Gathers what a node's probes and metrics tell. Safe for any thread. */
final class Monitor {
    /** A scrape must not hang on the very rules or queries whose trouble it is to show. */
    private static final Duration GLANCE = Duration.ofSeconds(1);

    private final Assembly node;
    private final RuleThread rules;
    private final long minFreeDisk;
    private volatile List<String> phase = List.of("the node is starting");

    Monitor(Assembly node, RuleThread rules, long minFreeDisk) {
        this.node = node;
        this.rules = rules;
        this.minFreeDisk = minFreeDisk;
    }

    List<Route> routes() {
        return new MonitoringRoutes(node.broker::isHealthy, () -> unready(status()), this::sample).all();
    }

    void serving() {
        phase = List.of();
    }

    void stopping() {
        phase = List.of("the node is stopping");
    }

    private Status status() {
        return node.routingStatus(Listing.NONE);
    }

    private List<String> unready(Status status) {
        List<String> reasons = new ArrayList<>(phase);
        if (!node.broker.isHealthy()) {
            reasons.add("the node takes no events; see its log");
        }
        if (status.grid().retired()) {
            reasons.add("the node is retired");
        }
        if (status.pressure().diskFree() < minFreeDisk) {
            reasons.add("the node's disk is full");
        }
        return reasons;
    }

    private Sample sample() {
        Status status = status();
        return new Sample(
                status,
                unready(status),
                node.services.router().onlooker().totals(),
                rules.report(GLANCE),
                node.querying.glance(GLANCE));
    }
}
