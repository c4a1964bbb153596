package org.ontobus.benchmarks.limits;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ontobus.benchmarks.harness.Effort;
import org.ontobus.benchmarks.harness.Scratch;
import org.ontobus.benchmarks.harness.Table;
import org.ontobus.benchmarks.watching.Site;
import org.ontobus.benchmarks.watching.Watch;

/** Runs probes against one node, which is replaced only if a probe ends it. After each, an ordinary event must go through. */
public final class Trials {
    /** For a machine that is busy with other things. The table shows what each took. */
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private static final int SHOWN_CHARS = 110;

    /** {@code fault} is empty if the node did as it should. */
    record Outcome(Probe probe, String answer, Duration work, String fault) {}

    private Trials() {}

    /** The system property {@code benchmarks.only} narrows the probes to those whose names hold a regular expression. */
    public static Table run(Effort effort) throws IOException {
        Pattern only = Pattern.compile(System.getProperty("benchmarks.only", ""));
        List<Outcome> outcomes = run(probe -> (probe.cheap() || effort == Effort.FULL)
                && only.matcher(probe.name()).find());
        Table table = new Table("limits: one node, -Xmx" + Watch.HEAP_MB + "m", "Input", "Node's CPU, s", "Answer");
        for (Outcome outcome : outcomes) {
            table.row(
                    outcome.probe.name(),
                    String.format(Locale.ROOT, "%.1f", outcome.work.toMillis() / 1000.0),
                    shown(outcome));
        }
        Site.check(
                outcomes.stream().allMatch(outcome -> outcome.fault.isEmpty()),
                "the node does not keep to its limits\n" + table);
        return table;
    }

    static List<Outcome> run(Predicate<Probe> wanted, String... jvmOptions) throws IOException {
        Deque<Probe> left = Stream.of(EventProbes.all(), RequestProbes.all(), StateProbes.all())
                .flatMap(List::stream)
                .filter(wanted)
                .collect(Collectors.toCollection(ArrayDeque::new));
        List<Outcome> outcomes = new ArrayList<>();
        while (!left.isEmpty()) {
            Path data = Files.createTempDirectory("ontobus-limits");
            try (Watch node = new Watch(LimitedNode.class, data, jvmOptions)) {
                Site site = new Site(node.broker, node.http);
                while (!left.isEmpty() && node.isAlive()) {
                    Outcome outcome = attempt(left.remove(), node, site);
                    System.err.println("benchmarks: " + outcome.probe.name() + ": " + shown(outcome));
                    outcomes.add(outcome);
                }
                node.kill();
            } finally {
                Scratch.delete(data);
            }
        }
        return outcomes;
    }

    private static Outcome attempt(Probe probe, Watch node, Site site) {
        Duration before = node.work();
        CompletableFuture<Void> deadline =
                new CompletableFuture<Void>().orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        var unused = deadline.whenComplete((done, late) -> {
            if (late != null) {
                node.kill();
            }
        });
        try (Client client = new Client(site)) {
            String answer = probe.attempt().make(client);
            Duration work = node.work().minus(before);
            client.ping();
            return new Outcome(
                    probe,
                    answer,
                    work,
                    Pattern.compile(probe.expected()).matcher(answer).find() ? "" : "expected " + probe.expected());
        } catch (Exception e) {
            String fault =
                    deadline.isDone() ? "no answer in time" : node.isAlive() ? "it broke off" : "the node has ended";
            node.kill();
            return new Outcome(probe, e.toString(), Duration.ZERO, fault);
        } finally {
            deadline.complete(null);
        }
    }

    private static String shown(Outcome outcome) {
        String answer = outcome.answer.lines().findFirst().orElse("");
        int most = outcome.fault.isEmpty() ? SHOWN_CHARS : 3 * SHOWN_CHARS;
        return (outcome.fault.isEmpty() ? "" : "FAILED, " + outcome.fault + ": ")
                + (answer.length() > most ? answer.substring(0, most) + "..." : answer);
    }
}
