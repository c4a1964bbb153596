package org.ontobus.benchmarks.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.Writer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A contestant that waits in a JVM of its own until it is asked to run. Contenders take short turns, and so meet the same
 * moods of a shared machine, while none inherits another's JIT profile or heap.
 */
public final class Contender implements AutoCloseable {
    /** The side that is measured. */
    public interface Service {
        double answer(List<String> request) throws Exception;
    }

    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private final String name;
    private final Process process;
    private final BufferedReader answers;
    private final Writer requests;

    /** Starts a main class that calls {@link #serve}. */
    public Contender(Class<?> main, List<String> options, String... arguments) throws IOException {
        name = main.getSimpleName() + " " + String.join(" ", arguments);
        process = new ProcessBuilder(Jvm.command(main, options, List.of(arguments)))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        answers = process.inputReader(UTF_8);
        requests = process.outputWriter(UTF_8);
    }

    /** Answers requests, and ends the JVM when one fails or no more can come. */
    @SuppressWarnings("SystemExitOutsideMain")
    public static void serve(Callable<Service> start) {
        PrintStream answers = System.out;
        System.setOut(System.err);
        try (BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8))) {
            Service service = start.call();
            for (String request = requests.readLine(); request != null; request = requests.readLine()) {
                answers.println(service.answer(List.of(request.split(" ", -1))));
            }
            System.exit(0);
        } catch (Exception e) {
            e.printStackTrace(System.err);
            System.exit(1);
        }
    }

    /** Throws a {@link CheckFailure} if the contender fails or hangs. */
    public double ask(Object... words) throws IOException {
        CompletableFuture<Void> answered = new CompletableFuture<>();
        var unused = answered.orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).exceptionally(late -> {
            process.destroyForcibly();
            return null;
        });
        requests.write(Stream.of(words).map(String::valueOf).collect(joining(" ", "", "\n")));
        requests.flush();
        String answer = answers.readLine();
        answered.complete(null);
        if (answer == null) {
            throw new CheckFailure(name + " failed, or took over " + PATIENCE.toMinutes() + " minutes");
        }
        return Double.parseDouble(answer);
    }

    @Override
    public void close() throws IOException {
        try {
            requests.close();
        } finally {
            process.onExit().completeOnTimeout(process, 30, TimeUnit.SECONDS).join();
            process.destroyForcibly().onExit().join();
        }
    }
}
