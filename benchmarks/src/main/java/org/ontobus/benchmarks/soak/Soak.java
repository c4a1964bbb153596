package org.ontobus.benchmarks.soak;

import jakarta.jms.JMSException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.ontobus.benchmarks.harness.CheckFailure;
import org.ontobus.benchmarks.harness.Effort;
import org.ontobus.benchmarks.harness.Scratch;
import org.ontobus.benchmarks.harness.Table;
import org.ontobus.benchmarks.watching.Histogram;
import org.ontobus.benchmarks.watching.Measure;
import org.ontobus.benchmarks.watching.Site;
import org.ontobus.benchmarks.watching.Watch;

/** One node under a steady load with all that comes and goes. It fails if a delivery is wrong, or if anything keeps growing. */
public final class Soak {
    private static final int SAMPLES = 60;
    private static final int EVENTS_A_SECOND = 42;
    private static final int VISITORS_AT_ONCE = 2;
    private static final int CLASSES_SHOWN = 12;

    private final Watch node;
    private final Site site;
    private final Duration length;
    private final List<Map<Measure, Long>> samples = new ArrayList<>();
    private List<String> gains = List.of();

    private Soak(Watch node, Duration length) {
        this.node = node;
        this.site = new Site(node.broker, node.http);
        this.length = length;
    }

    public static Table run(Effort effort) throws IOException, InterruptedException, JMSException {
        Duration length = Duration.ofMinutes(effort == Effort.QUICK ? 2 : 30);
        Path data = Files.createTempDirectory("ontobus-soak");
        try (Watch node = new Watch(SoakedNode.class, data)) {
            Soak soak = new Soak(node, length);
            soak.load();
            return soak.verdict(effort);
        } finally {
            Scratch.delete(data);
        }
    }

    private void load() throws IOException, InterruptedException, JMSException {
        try (Residents residents = new Residents(site);
                Traffic traffic = new Traffic(site)) {
            // Visitors wait for readings, so they stop first.
            try (Crew publisher = new Crew();
                    Crew others = new Crew()) {
                publisher.repeat(
                        "publishing", Duration.ofSeconds(Traffic.BATCH).dividedBy(EVENTS_A_SECOND), traffic::step);
                Visitors visitors = new Visitors(site);
                for (int i = 0; i < VISITORS_AT_ONCE; i++) {
                    others.repeat("a visitor", Duration.ofSeconds(1), visitors::visit);
                }
                others.repeat("the durable subscriber", Duration.ofSeconds(7), residents::commute);
                others.repeat("an operator", Duration.ofSeconds(5), new Changes(site)::step);
                watch(() -> {
                    publisher.check();
                    others.check();
                    residents.haveAllOf(0);
                });
            }
            Instant deadline = Instant.now().plus(Site.PATIENCE);
            while (!residents.haveAllOf(traffic.published())) {
                Site.check(Instant.now().isBefore(deadline), "a subscriber never got its last readings");
                residents.commute();
                Thread.sleep(100);
            }
            residents.checkState();
        }
    }

    private void watch(Runnable check) throws IOException, InterruptedException {
        int count = (int) Math.min(SAMPLES, length.toSeconds() / 5);
        Instant start = Instant.now();
        Histogram halfway = new Histogram(Map.of());
        for (int i = 1; i <= count; i++) {
            Duration due = length.multipliedBy(i).dividedBy(count);
            Thread.sleep(
                    Math.max(0, Duration.between(Instant.now(), start.plus(due)).toMillis()));
            try {
                check.run();
            } catch (CheckFailure e) {
                System.err.println(node.threads());
                throw e;
            }
            Map<Measure, Long> sample = node.sample();
            samples.add(sample);
            System.err.println("benchmarks: at " + due.toSeconds() + " s, " + sample);
            halfway = i == count / 2 ? node.histogram() : halfway;
        }
        gains = node.histogram().gainsSince(halfway, CLASSES_SHOWN);
    }

    private Table verdict(Effort effort) {
        Table table = new Table(
                "soak: one node for " + length.toMinutes() + " minutes, -Xmx" + Watch.HEAP_MB + "m",
                "Median",
                "Second third",
                "Last third",
                "May rise by",
                "Peak",
                "");
        List<Trend> trends =
                Stream.of(Measure.values()).map(each -> Trend.of(each, samples)).toList();
        for (Trend trend : trends) {
            table.row(
                    trend.measure().title,
                    figure(trend.middle()),
                    figure(trend.last()),
                    figure(trend.measure().allowance),
                    figure(trend.peak()),
                    trend.isFlat() ? "flat" : "GROWS");
        }
        site.tally().forEach((what, count) -> table.note(what + ": " + Table.rate(count.doubleValue())));
        table.note("The node's processor time: " + node.work().toSeconds() + " s");
        table.note("The heap's largest gains in the second half:");
        gains.forEach(gain -> table.note("  " + gain));
        // A quick run ends while the bounded queues still fill.
        boolean flat = effort == Effort.QUICK || trends.stream().allMatch(Trend::isFlat);
        Site.check(flat, "the node does not stay flat\n" + table);
        return table;
    }

    private static String figure(double value) {
        return String.format(Locale.ROOT, "%.1f", value);
    }
}
