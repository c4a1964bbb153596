package org.ontobus.benchmarks.harness;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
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

    /** What a full collection leaves of this JVM's heap. */
    public static long retainedHeap() {
        System.gc();
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .map(MemoryPoolMXBean::getCollectionUsage)
                .mapToLong(usage -> usage.getUsed())
                .sum();
    }

    /** Runs a main class to its end, and throws a {@link CheckFailure} if it fails or passes the limit. */
    public static void run(Class<?> main, List<String> arguments, Duration limit)
            throws IOException, InterruptedException {
        String name = main.getSimpleName() + " " + String.join(" ", arguments);
        int status = status(main, List.of(), arguments, limit)
                .orElseThrow(() -> new CheckFailure(name + " did not end within " + limit.toSeconds() + " s"));
        if (status != 0) {
            throw new CheckFailure(name + " failed with status " + status);
        }
    }

    /** The command line that runs a main class, with further JVM options, which win. */
    public static List<String> command(Class<?> main, List<String> options, List<String> arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(OPTIONS);
        command.addAll(options);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(arguments);
        return command;
    }

    /** Runs a main class with further JVM options, which win. Gives its exit status, or none if it passed the limit. */
    public static OptionalInt status(Class<?> main, List<String> options, List<String> arguments, Duration limit)
            throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command(main, options, arguments))
                .inheritIO()
                .start();
        Thread stop = new Thread(process::destroyForcibly);
        Runtime.getRuntime().addShutdownHook(stop);
        try {
            return process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS)
                    ? OptionalInt.of(process.exitValue())
                    : OptionalInt.empty();
        } finally {
            process.destroyForcibly().waitFor();
            Runtime.getRuntime().removeShutdownHook(stop);
        }
    }
}
