package org.ontobus.cli.fuzzing;

import com.apicatalog.jsonld.JsonLdOptions;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.jena.sys.JenaSystem;

/** What Jazzer calls, in a JVM of its own. */
public final class Fuzzer {
    private static final Duration MOST_WORK = Duration.ofSeconds(8);
    private static final int FIRST_INPUTS = 40;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private static Fuzzer running;

    private final Path folder;
    private final Target target;
    private final Recipes recipes;
    private final Sandbox sandbox;
    private long accepted;
    private Duration worked = Duration.ZERO;

    private Fuzzer(String name, Path folder) throws IOException {
        this.folder = folder;
        sandbox = new Sandbox(folder.resolve("temp"));
        target = Target.ALL.get(name).apply(folder.resolve("temp"));
        List<byte[]> seeds = new ArrayList<>(target.seeds());
        recipes = new Recipes(seeds);
        Random random = new Random();
        Collections.shuffle(seeds, random);
        for (int i = 0; i < FIRST_INPUTS; i++) {
            Files.write(folder.resolve("corpus/seed-" + i), seeds.get(i % seeds.size()));
            Files.write(folder.resolve("corpus/recipe-" + i), Recipes.any(random, 1 + i % 2));
        }
        List<byte[]> earlier = takeFindings();
        // Jena looks for its settings in the working folder as it starts.
        JenaSystem.init();
        // Titanium makes an HTTP client as it starts, which reads the JDK's settings. Nothing uses it.
        var unused = new JsonLdOptions();
        sandbox.install();
        // The first inputs load the engines, which is not their work.
        for (byte[] seed : seeds.subList(0, 5)) {
            attempt(seed, Duration.ofMinutes(1));
        }
        for (byte[] input : earlier) {
            attempt(input, MOST_WORK);
        }
    }

    /** They are tried again, so what is mended leaves the folder. */
    private List<byte[]> takeFindings() throws IOException {
        List<byte[]> inputs = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder.resolve("findings"))) {
            for (Path file : files.toList()) {
                if (!file.toString().endsWith(".trace")) {
                    inputs.add(Files.readAllBytes(file));
                }
                Files.delete(file);
            }
        }
        return inputs;
    }

    /** Takes the target's name and its folder. */
    public static void fuzzerInitialize(String[] arguments) throws IOException {
        running = new Fuzzer(arguments[0], Path.of(System.getProperty("fuzz.folder")));
    }

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        running.attempt(running.recipes.input(data), MOST_WORK);
    }

    public static void fuzzerTearDown() {
        System.err.println(
                "stat::accepted: " + running.accepted + "; processor time: " + running.worked.toSeconds() + " s");
    }

    private void attempt(byte[] input, Duration mostWork) throws IOException {
        // If it never comes back, this is the input.
        Files.write(folder.resolve("last-input"), input);
        long before = THREADS.getCurrentThreadCpuTime();
        try {
            SecurityException trespass =
                    sandbox.confine(() -> accepted += Oracle.accepts(() -> target.run(input)) ? 1 : 0);
            if (trespass != null && !target.namesFiles()) {
                throw trespass;
            }
            Duration work = Duration.ofNanos(THREADS.getCurrentThreadCpuTime() - before);
            worked = worked.plus(work);
            if (work.compareTo(mostWork) > 0) {
                throw new AssertionError("slow: " + work.toSeconds() + " s of processor time");
            }
        } catch (RuntimeException | Error e) {
            keep(input, e);
        }
    }

    /** Keeps the shortest input for each kind and place of fault, and lets the run go on. */
    private void keep(byte[] input, Throwable fault) throws IOException {
        String name = fault.getClass().getSimpleName() + "-"
                + Integer.toHexString(signature(fault).hashCode());
        Path file = folder.resolve("findings").resolve(name);
        if (!Files.exists(file) || Files.size(file) > input.length) {
            Files.write(file, input);
            try (PrintWriter trace = new PrintWriter(Files.newBufferedWriter(file.resolveSibling(name + ".trace")))) {
                fault.printStackTrace(trace);
            }
        }
    }

    private static String signature(Throwable fault) {
        Stream<String> ours = Stream.of(fault.getStackTrace())
                .filter(frame -> frame.getClassName().startsWith("org.ontobus"))
                .map(StackTraceElement::toString);
        if (fault instanceof StackOverflowError) {
            return ours.skip(20).sorted().findFirst().orElse("");
        }
        String start = fault instanceof AssertionError ? String.valueOf(fault.getMessage()) : "";
        return start.substring(0, Math.min(start.length(), 32)).replaceAll("\\d+", "")
                + ours.limit(2).toList();
    }
}
