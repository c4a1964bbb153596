package org.ontobus.benchmarks.watching;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.ontobus.benchmarks.harness.CheckFailure;
import org.ontobus.benchmarks.harness.Jvm;

/** Starts a {@link WatchedNode}, and takes its measures. Used by one thread. */
public final class Watch implements AutoCloseable {
    public static final int HEAP_MB = 256;

    public final URI broker;
    public final URI http;
    private final Process process;
    private final BufferedReader answers;
    private final PrintWriter questions;

    /** {@code main} takes the data folder as its argument. */
    public Watch(Class<?> main, Path data, String... options) throws IOException {
        // Without soft references, what is left of the heap does not depend on when it was last used.
        process = new ProcessBuilder(Jvm.command(
                        main,
                        Stream.concat(
                                        Stream.of(options),
                                        Stream.of(
                                                "-D" + WatchedNode.PORT + "=" + Integer.getInteger(WatchedNode.PORT, 0),
                                                "-Xms" + HEAP_MB + "m",
                                                "-Xmx" + HEAP_MB + "m",
                                                "-XX:+ExitOnOutOfMemoryError",
                                                "-XX:SoftRefLRUPolicyMSPerMB=0"))
                                .toList(),
                        List.of(data.toString())))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        answers = process.inputReader(UTF_8);
        questions = new PrintWriter(process.getOutputStream(), true, UTF_8);
        String addresses = answer();
        broker = URI.create(addresses.substring(0, addresses.indexOf(' ')));
        http = URI.create(addresses.substring(addresses.indexOf(' ') + 1));
    }

    public Map<Measure, Long> sample() throws IOException {
        questions.println(WatchedNode.SAMPLE);
        Iterator<String> values = List.of(answer().split(" ", -1)).iterator();
        Map<Measure, Long> sample = new EnumMap<>(Measure.class);
        for (Measure measure : Measure.values()) {
            sample.put(measure, Long.valueOf(values.next()));
        }
        return sample;
    }

    public Histogram histogram() throws IOException {
        return Histogram.parse(diagnosis(WatchedNode.HISTOGRAM));
    }

    /** What each of its threads is doing. */
    public String threads() throws IOException {
        return diagnosis(WatchedNode.THREADS);
    }

    private String diagnosis(String question) throws IOException {
        questions.println(question);
        StringBuilder text = new StringBuilder();
        for (String line = answer(); !line.isEmpty(); line = answer()) {
            text.append(line).append('\n');
        }
        return text.toString();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    /** Ends it at once, which also ends every call that waits for it. Safe for any thread. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    public Duration work() {
        return process.info().totalCpuDuration().orElse(Duration.ZERO);
    }

    @Override
    public void close() {
        questions.close();
        process.onExit().completeOnTimeout(process, 1, TimeUnit.MINUTES).join();
        process.destroyForcibly().onExit().join();
    }

    private String answer() throws IOException {
        String line = answers.readLine();
        if (line == null || line.startsWith("Terminating due to")) {
            throw new CheckFailure(line == null ? "the node has ended" : "the node ran out of heap");
        }
        return line;
    }
}
