package org.ontobus.benchmarks.match;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.ontobus.benchmarks.harness.CheckFailure;
import org.ontobus.benchmarks.harness.Effort;
import org.ontobus.benchmarks.harness.Jvm;
import org.ontobus.benchmarks.match.Outcome.Measured;
import org.ontobus.benchmarks.match.Outcome.Unable;
import org.ontobus.benchmarks.match.Outcome.Wrong;
import org.ontobus.benchmarks.match.engines.Contestant;
import org.ontobus.benchmarks.match.workloads.Kind;

/** Runs each engine on each workload and size, in a fresh JVM each time. */
public final class MatchComparison {
    private static final int WARM_UP_SECONDS = 10;

    /** A scan runs the same few methods for each filter, so they are compiled within its first events. */
    private static final int SCAN_WARM_UP_SECONDS = 2;

    private static final int MEASURED_SECONDS = 2;

    /** All that a trial may take beyond adding. It stops itself sooner, unless it hangs. */
    private static final int SPARE_SECONDS = 120;

    /** The status with which a JVM ends under {@code ExitOnOutOfMemoryError}. */
    private static final int OUT_OF_MEMORY = 3;

    private final MatchOptions options;
    private final Effort effort;
    private final Path result;
    private final Results results = new Results();

    private MatchComparison(MatchOptions options, Effort effort, Path result) {
        this.options = options;
        this.effort = effort;
        this.result = result;
    }

    /** Gives the report, or throws it as a {@link CheckFailure} if an engine gave a wrong answer. */
    public static String run(MatchOptions options, Effort effort) throws IOException, InterruptedException {
        Path result = Files.createTempFile("ontobus-match", ".txt");
        try {
            MatchComparison comparison = new MatchComparison(options, effort, result);
            for (Kind kind : options.kinds()) {
                comparison.run(kind);
            }
            String report = new MatchReport(comparison.results, options.heapGigabytes) + "\n\n"
                    + new Verdicts(comparison.results);
            if (comparison.results.outcomes().values().stream().anyMatch(Wrong.class::isInstance)) {
                throw new CheckFailure("an engine gave a wrong answer\n\n" + report);
            }
            return report;
        } finally {
            Files.deleteIfExists(result);
        }
    }

    private void run(Kind kind) throws IOException, InterruptedException {
        Optional<String> lacking = kind.lacking(options.shared);
        if (lacking.isPresent()) {
            results.skipped().put(kind, lacking.get());
            return;
        }
        List<Integer> sizes = options.sizes(kind, effort);
        int largest = sizes.get(sizes.size() - 1);
        for (int size : sizes) {
            for (Contestant contestant : Contestant.values()) {
                // XPath makes the same index as SQL, so it is of interest only for adding.
                if (options.wants(contestant)
                        && contestant.runs(kind)
                        && (contestant != Contestant.ONTOBUS_XPATH || size == largest)) {
                    run(new Cell(kind, size, contestant));
                }
            }
        }
        Cell ours = new Cell(kind, largest, Contestant.ONTOBUS);
        if (kind != Kind.ALERTS && options.wants(Contestant.ONTOBUS)) {
            if (!fork(ParserTrial.class, ours, List.of()).equals(OptionalInt.of(0))) {
                throw new CheckFailure("Artemis' selector parser failed on " + ours.load());
            }
            results.parserSeconds().put(ours, Double.parseDouble(Files.readString(result)));
        }
    }

    private void run(Cell cell) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Optional<String> foregone = results.foregone(cell, options.heapGigabytes);
        Outcome outcome = foregone.isPresent() ? new Unable(foregone.get()) : trial(cell);
        results.outcomes().put(cell, outcome);
        String summary = outcome instanceof Measured measured
                ? String.format(
                        Locale.ROOT,
                        "%s events/s, %,.0f bytes each, added in %.1f s",
                        MatchReport.rate(measured.eventsPerSecond()),
                        measured.bytes(),
                        measured.addSeconds())
                : outcome.line();
        System.err.printf(
                Locale.ROOT, "benchmarks: %s: %s (%.0f s)%n", cell, summary, (System.nanoTime() - start) / 1e9);
    }

    private Outcome trial(Cell cell) throws IOException, InterruptedException {
        Duration warmUp = effort.seconds(cell.contestant().isScan() ? SCAN_WARM_UP_SECONDS : WARM_UP_SECONDS);
        OptionalInt status = fork(
                Trial.class,
                cell,
                List.of(
                        cell.contestant().name(),
                        options.addLimitSeconds,
                        warmUp.toSeconds(),
                        effort.seconds(MEASURED_SECONDS).toSeconds()));
        if (status.isEmpty()) {
            return new Unable("it did not end within " + (options.addLimitSeconds + SPARE_SECONDS) + " s");
        }
        return switch (status.getAsInt()) {
            case 0 -> Outcome.parse(Files.readString(result));
            case OUT_OF_MEMORY -> new Unable("it needs more than " + options.heapGigabytes + " GB of heap");
            default -> new Wrong("its JVM ended with status " + status.getAsInt());
        };
    }

    private OptionalInt fork(Class<?> main, Cell cell, List<Object> more) throws IOException, InterruptedException {
        List<String> jvm = new ArrayList<>(List.of(
                "-Xms" + options.heapGigabytes + "g",
                "-Xmx" + options.heapGigabytes + "g",
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:+DisplayVMOutputToStderr"));
        if (main == Trial.class) {
            jvm.addAll(options.jvm);
        }
        List<String> arguments = Stream.concat(
                        Stream.of(result, cell.kind().name(), cell.size(), options.shared), more.stream())
                .map(Object::toString)
                .toList();
        return Jvm.status(main, jvm, arguments, Duration.ofSeconds((long) options.addLimitSeconds + SPARE_SECONDS));
    }
}
