package org.ontobus.broker.monitoring;

import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.ontobus.broker.correlating.RuleThread;
import org.ontobus.broker.status.GridStatus;
import org.ontobus.broker.status.LifecycleStatus;
import org.ontobus.broker.status.PressureStatus;
import org.ontobus.broker.status.Status;
import org.ontobus.broker.status.Totals;
import org.ontobus.correlation.queries.hosting.Reports;
import org.ontobus.correlation.running.RuleStatus;

/**
 * Writes a {@link Sample} in Prometheus' text format. It only reads what the node counts anyway, so it costs an event
 * nothing. No series names a subscription, query, rule or type: there can be any number, and not every user may see them.
 */
final class Metrics {
    static final String MEDIA_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    private final Page page;

    private Metrics(Page page) {
        this.page = page;
    }

    static String of(Sample sample) {
        try (Page page = new Page()) {
            Metrics metrics = new Metrics(page);
            Status status = sample.status();
            page.flag("ontobus.healthy", "Whether it takes events, and no link is stuck.", status.healthy());
            page.flag(
                    "ontobus.ready",
                    "Whether it should get clients.",
                    sample.unready().isEmpty());
            page.gauge(
                    "ontobus.node",
                    "Always 1, with its name and the version of its ontology.",
                    1,
                    "node",
                    status.name(),
                    "ontology",
                    status.ontology());
            metrics.events(status.events());
            metrics.subscriptions(status.subscriptionCount(), sample.subscriptions());
            metrics.pressure(status.pressure());
            metrics.lifecycle(status.lifecycle());
            metrics.rules(sample.rules());
            Optional.ofNullable(sample.queries()).ifPresent(metrics::queries);
            metrics.grid(status.grid());
            metrics.jvm();
            return page.text();
        }
    }

    private void events(Status.Counts events) {
        page.counter("ontobus.events.accepted", "Events that were read and matched.", events.accepted());
        page.counter("ontobus.events.unmatched", "Accepted events that nothing wanted.", events.unmatched());
        page.counter(
                "ontobus.events.unplaced", "Events that a filter missed for want of a usable area.", events.unplaced());
        page.counter("ontobus.events.repeated", "Identical repeats that were held back.", events.repeated());
        page.counter("ontobus.events.warned", "Messages that were irregular but kept.", events.warned());
        page.counter("ontobus.events.refused", "Messages that were refused.", events.refused());
        dropped("rejected", events.rejectedDropped());
        dropped("repeat-window", events.forgottenEarly());
    }

    private void subscriptions(int count, Totals all) {
        page.gauge("ontobus.subscriptions", "Its own subscriptions.", count);
        page.gauge("ontobus.subscriptions.durable", "Subscriptions that outlive their consumers.", all.durable());
        page.gauge(
                "ontobus.subscriptions.unindexed",
                "Subscriptions that are tried on every event of their type.",
                all.unindexed());
        page.gauge("ontobus.subscriptions.paging", "Subscriptions whose new events go to page files.", all.paging());
        page.gauge(
                "ontobus.subscriptions.failing",
                "Subscriptions whose filter or format has failed on an event.",
                all.failing());
        page.gauge(
                "ontobus.subscriptions.backlog.bytes",
                "What waits for subscriptions, as it is stored.",
                all.backlogBytes());
        page.gauge(
                "ontobus.subscriptions.fullest.ratio",
                "How near the fullest backlog is to its limit.",
                all.fullest() / 100.0);
        backlog("subscriptions", all.backlog());
    }

    private void pressure(PressureStatus pressure) {
        page.gauge("ontobus.disk.free.bytes", "The room where the data folder is.", pressure.diskFree());
        page.counter(
                "ontobus.sends.refused",
                "Sends that met a full subscription, link, inbox or disk.",
                pressure.refused());
        backlog("dead", pressure.dead());
        dropped("subscriptions", pressure.dropped());
    }

    private void lifecycle(LifecycleStatus lives) {
        page.gauge("ontobus.active.events", "The active events that were published here.", lives.active());
        page.gauge("ontobus.active.bytes", "The heap that the active events take.", lives.bytes());
        page.counter("ontobus.deliveries.replayed", "Deliveries that were replayed.", lives.replayed());
        page.counter(
                "ontobus.deliveries.expired", "Deliveries skipped because the event had expired.", lives.expired());
        backlog("replays", lives.backlog());
        dropped("active", lives.dropped());
        dropped("endings", lives.endingsForgotten());
        dropped("followers", lives.forgotten());
    }

    private void rules(RuleThread.Report report) {
        List<RuleStatus> rules = report.rules();
        page.gauge("ontobus.rules", "The rules that are at home here.", rules.size());
        page.gauge(
                "ontobus.rules.suspended",
                "Rules that are suspended.",
                sum(rules, rule -> rule.suspension().isEmpty() ? 0 : 1));
        page.flag(
                "ontobus.rules.stalled",
                "Whether a failure holds up all rules.",
                !report.failure().isEmpty());
        page.gauge(
                "ontobus.rules.state",
                "The events, partial matches and groups that rules hold.",
                sum(rules, RuleStatus::state));
        page.gauge("ontobus.rules.log.bytes", "The size of the rules' logs.", sum(rules, RuleStatus::logBytes));
        // These fall when a rule is removed, which Prometheus would take for a counter's restart.
        page.gauge("ontobus.rules.taken", "Events that the present rules have seen.", sum(rules, RuleStatus::taken));
        page.gauge(
                "ontobus.rules.derived",
                "Events that the present rules have derived.",
                sum(rules, RuleStatus::derived));
        page.gauge(
                "ontobus.rules.late", "Events that came too late for the present rules.", sum(rules, RuleStatus::late));
        page.gauge(
                "ontobus.rules.errors",
                "Failed expressions and invalid output of the present rules.",
                sum(rules, RuleStatus::errors));
        page.counter("ontobus.rules.rebuilds", "Rebuilds of the rules after a failure.", report.rebuilds());
        backlog("rules", report.backlog());
        dropped("rules", report.givenUp());
        dropped("late", report.lateDropped());
    }

    private void queries(Reports.NodeStatus here) {
        List<Reports.QueryStatus> queries = here.queries();
        page.gauge("ontobus.queries", "The continuous queries that run here.", queries.size());
        page.gauge(
                "ontobus.queries.stored.rows", "The rows that they keep.", sum(queries, Reports.QueryStatus::stored));
        page.gauge(
                "ontobus.queries.dropped.rows",
                "Rows for which the present queries had no room.",
                sum(queries, Reports.QueryStatus::dropped));
        page.gauge(
                "ontobus.queries.errors",
                "Events that the present queries could not test.",
                sum(queries, Reports.QueryStatus::errors));
        backlog("queries", here.streams().backlog());
        dropped("queries", here.skipped());
    }

    private void grid(GridStatus grid) {
        page.gauge(
                "ontobus.grid.nodes",
                "The nodes that it knows, itself included.",
                grid.nodes().size());
        page.gauge(
                "ontobus.grid.nodes.reachable",
                "The nodes that it is in touch with, itself included.",
                sum(grid.nodes(), node -> node.reachable() ? 1 : 0));
        page.gauge("ontobus.grid.log", "The number of the latest change that it has.", grid.log());
        page.gauge(
                "ontobus.grid.warnings",
                "The warnings on the grid that its status shows.",
                grid.warnings().size());
        backlog("waiting", grid.waiting());
        dropped("unwanted", grid.unwanted());
        dropped("signals", grid.signalsDropped());
        for (GridStatus.LinkStatus link : grid.links()) {
            String[] to = {"to", link.to()};
            page.flag("ontobus.link.connected", "Whether the link is up.", link.connected(), to);
            page.flag("ontobus.link.stuck", "Whether its backlog has stood still for too long.", link.stuck(), to);
            page.gauge("ontobus.link.backlog.messages", "Events that wait to cross.", link.backlog(), to);
            page.gauge(
                    "ontobus.link.backlog.bytes",
                    "The size of the events that wait to cross.",
                    link.backlogBytes(),
                    to);
            page.counter("ontobus.link.sent", "Events that the other end has confirmed.", link.sent(), to);
            page.counter("ontobus.link.received", "Events that came the other way.", link.received(), to);
        }
    }

    private void jvm() {
        Stream.of(
                        new JvmMemoryMetrics(),
                        new JvmThreadMetrics(),
                        new ProcessorMetrics(),
                        new FileDescriptorMetrics(),
                        new UptimeMetrics())
                .forEach(page::add);
        // Micrometer's own meters of collections need a listener that outlives a scrape.
        for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
            page.counter(
                    "jvm.gc.collections",
                    "Garbage collections.",
                    collector.getCollectionCount(),
                    "gc",
                    collector.getName());
            page.counter(
                    "jvm.gc.time.seconds",
                    "The time that collections took.",
                    collector.getCollectionTime() / 1000.0,
                    "gc",
                    collector.getName());
        }
    }

    private void backlog(String of, long messages) {
        page.gauge("ontobus.backlog.messages", "What waits, by where.", messages, "of", of);
    }

    private void dropped(String by, long count) {
        page.counter("ontobus.dropped", "What was dropped or forgotten, by where.", count, "by", by);
    }

    private static <T> long sum(List<T> all, ToLongFunction<T> count) {
        return all.stream().mapToLong(count).sum();
    }
}
