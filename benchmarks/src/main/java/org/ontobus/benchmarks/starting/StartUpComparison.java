package org.ontobus.benchmarks.starting;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.jena.riot.RDFParser;
import org.ontobus.benchmarks.harness.CheckFailure;
import org.ontobus.benchmarks.harness.Effort;
import org.ontobus.benchmarks.harness.Table;

/** {@code ./ontobus normalize} on one small Turtle event, beside a JVM in which Jena only parses it. */
public final class StartUpComparison {
    private static final double TIMES_AS_LONG = 3;
    private static final int ROUNDS = 11;

    /** Jena looks through every jar for its modules, so it gets no others than it needs. */
    private static final Pattern JENA = Pattern.compile(
            "(jena-(?!shacl)|slf4j-(api|simple)|commons-(lang3|io|codec|csv|compress|collections4)|caffeine|gson|titanium"
                    + "|jakarta.json|protobuf|libthrift|RoaringBitmap|collection-).*");

    private record Contestant(String name, ProcessBuilder command, String prints, List<Long> millis) {
        Contestant(String name, ProcessBuilder command, String prints) {
            this(name, command, prints, new ArrayList<>());
        }

        long median() {
            return millis.stream().sorted().toList().get(millis.size() / 2);
        }
    }

    private StartUpComparison() {}

    public static Table run(Effort effort) throws IOException, InterruptedException, URISyntaxException {
        Path event = Files.createTempFile("ontobus-event", ".ttl");
        try {
            // This run also builds the command.
            Files.writeString(
                    event, output(normalize("--format", "turtle", "samples/flood/events/3-reading-calm.xml")));
            String triples = Integer.toString(RDFParser.source(event).toGraph().size());
            Contestant jena = new Contestant("Jena parses", bareParse(event), triples);
            Contestant ours = new Contestant("ontobus normalize", normalize(event.toString()), "\"Reading\"");
            List<Contestant> all = List.of(jena, ours);
            for (int round = 0; round < (effort == Effort.FULL ? ROUNDS : 1); round++) {
                for (Contestant each : all) {
                    time(each);
                }
            }
            Table table = new Table(
                    "start-up: whole processes on one event of " + triples + " triples", "", "median ms", "as long");
            all.forEach(each -> table.row(
                    each.name, Long.toString(each.median()), Table.ratio((double) each.median() / jena.median())));
            return table.limit("Jena's time", TIMES_AS_LONG, (double) ours.median() / jena.median());
        } finally {
            Files.delete(event);
        }
    }

    private static void time(Contestant contestant) throws IOException, InterruptedException {
        long start = System.nanoTime();
        String output = output(contestant.command);
        contestant.millis.add(TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
        if (!output.contains(contestant.prints)) {
            throw new CheckFailure(contestant.name + " printed " + output);
        }
    }

    private static ProcessBuilder normalize(String... arguments) {
        ProcessBuilder builder = new ProcessBuilder("./ontobus", "normalize", "--schemas", "samples/flood/schemas");
        builder.command().addAll(List.of(arguments));
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        return builder;
    }

    private static ProcessBuilder bareParse(Path event) throws IOException, URISyntaxException {
        List<String> path = new ArrayList<>();
        try (Stream<Path> jars =
                Files.list(Objects.requireNonNull(home(RDFParser.class).getParent()))) {
            jars.filter(jar -> JENA.matcher(String.valueOf(jar.getFileName())).matches())
                    .sorted()
                    .forEach(jar -> path.add(jar.toString()));
        }
        Path alone = Files.createDirectories(Path.of("target", "bare-parse"));
        Path file = Path.of(BareParse.class.getName().replace('.', '/') + ".class");
        // The class alone, since the benchmarks' jar would bring every library with it.
        Files.createDirectories(Objects.requireNonNull(alone.resolve(file).getParent()));
        try (InputStream in = BareParse.class.getResourceAsStream("BareParse.class")) {
            Files.copy(in, alone.resolve(file), StandardCopyOption.REPLACE_EXISTING);
        }
        path.add(0, alone.toString());
        return new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseParallelGC",
                "-cp",
                String.join(File.pathSeparator, path),
                BareParse.class.getName(),
                event.toString());
    }

    private static Path home(Class<?> type) throws URISyntaxException {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }

    private static String output(ProcessBuilder command) throws IOException, InterruptedException {
        Process process = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new CheckFailure(String.join(" ", command.command()) + " failed with status " + process.exitValue());
        }
        return output;
    }
}
