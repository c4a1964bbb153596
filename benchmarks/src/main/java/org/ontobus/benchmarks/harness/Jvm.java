package org.ontobus.benchmarks.harness;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/** The JVM that every contestant gets, a fresh one each. */
public final class Jvm {
    /** The collector that the ontobus command uses, and a fixed heap, so that no contestant pays for growing it. */
    static final List<String> OPTIONS = List.of("-XX:+UseParallelGC", "-Xms1g", "-Xmx1g");

    private Jvm() {}

    public static String describe() {
        return String.format(
                Locale.ROOT,
                "%s %s (%s), %s %s, %d cores",
                System.getProperty("java.vm.name"),
                Runtime.version(),
                String.join(" ", OPTIONS),
                System.getProperty("os.name"),
                System.getProperty("os.arch"),
                Runtime.getRuntime().availableProcessors());
    }

    /** Runs a main class to its end, and throws a {@link CheckFailure} if it fails or passes the limit. */
    public static void run(Class<?> main, List<String> arguments, Duration limit)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(OPTIONS);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(arguments);
        String name = main.getSimpleName() + " " + String.join(" ", arguments);

        Process process = new ProcessBuilder(command).inheritIO().start();
        Thread stop = new Thread(process::destroyForcibly);
        Runtime.getRuntime().addShutdownHook(stop);
        try {
            if (!process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS)) {
                throw new CheckFailure(name + " did not end within " + limit.toSeconds() + " s");
            }
            if (process.exitValue() != 0) {
                throw new CheckFailure(name + " failed with status " + process.exitValue());
            }
        } finally {
            process.destroyForcibly().waitFor();
            Runtime.getRuntime().removeShutdownHook(stop);
        }
    }
}
