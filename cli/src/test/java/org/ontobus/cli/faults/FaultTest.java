package org.ontobus.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assertions.assertAll;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds real processes to the promise while they are killed, stopped, paused and cut off. The seed fixes the faults and
 * each client's choices; how they interleave is the machine's. {@code mvn verify -Pfaults} makes the long run.
 */
@DisabledOnOs(OS.WINDOWS)
class FaultTest {
    private static final long SEED = Long.getLong("faults.seed", 1);

    private static final List<String> SHAPES =
            List.of(System.getProperty("faults.shapes", "mesh,chain").split(",", -1));

    /** These two are for all shapes together. */
    private static final int FAULTS = Integer.getInteger("faults.count", Fault.Kind.values().length);

    private static final int EVENTS = Integer.getInteger("faults.events", 2000);

    /** The clients would log each of their thousands of retries. */
    private static final java.util.logging.Logger CLIENTS = java.util.logging.Logger.getLogger("org.apache.activemq");

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path folder;

    /** Side by side, since each often waits for a fault to pass. */
    @Test
    @Timeout(value = 6, unit = TimeUnit.HOURS)
    void nothingIsLostAndNothingUnexpectedComes() {
        ExecutorService threads = Executors.newCachedThreadPool();
        CLIENTS.setLevel(java.util.logging.Level.OFF);
        try {
            List<Future<?>> trials = new ArrayList<>();
            for (String shape : SHAPES) {
                trials.add(threads.submit(() -> {
                    runTrial(shape);
                    return null;
                }));
            }
            assertAll(trials.stream().map(trial -> trial::get));
        } finally {
            threads.shutdownNow();
            CLIENTS.setLevel(null);
        }
    }

    private void runTrial(String shape) throws Exception {
        assertThat(shape).isIn("mesh", "chain");
        int place = SHAPES.indexOf(shape);
        List<Fault> all = Fault.plan(FAULTS, 3, FAULTS > 2 * Fault.Kind.values().length, new Random(SEED));
        List<Fault> faults = all.subList(FAULTS * place / SHAPES.size(), FAULTS * (place + 1) / SHAPES.size());
        Instant began = Instant.now();
        try (Trial trial = new Trial(folder.resolve(shape), shape.equals("chain"), SEED + place)) {
            Throwable broken = catchThrowable(() -> trial.run(faults, 1 + (EVENTS - 1) / SHAPES.size()));
            Verdict verdict = new Verdict(trial.history, broken == null);
            String summary = "%s, seed %d, %d faults, %d s; %s"
                    .formatted(
                            shape,
                            SEED,
                            faults.size(),
                            Duration.between(began, Instant.now()).toSeconds(),
                            verdict);
            System.out.println(summary);
            if (broken != null || !verdict.violations.isEmpty()) {
                // At once, since the other trial may take long yet.
                String cause = (broken == null ? "It drained." : "It did not finish: " + broken) + "\n"
                        + String.join("\n", verdict.examples());
                System.out.println(cause + "\n" + trial.account());
                throw new AssertionError(summary + "\n" + cause + "\nThe logs are in " + folder, broken);
            }
            assertThat(verdict.owed).isGreaterThan(trial.history.acknowledged.get());
        }
    }
}
