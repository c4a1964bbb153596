package org.ontobus.benchmarks.durable;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.ontobus.benchmarks.harness.CheckFailure;
import org.ontobus.benchmarks.harness.Resources;
import org.ontobus.broker.Node;
import org.ontobus.broker.evolution.Push;
import org.ontobus.broker.status.Listing;

/** A node in a JVM of its own, which answers one question a line and stops when its input ends. */
public final class NodeProcess implements AutoCloseable {
    static final int HEAP_MB = 1500;
    private static final String HEAP = "heap";
    private static final String SUBSCRIPTIONS = "subscriptions";
    private static final String CHANGE = "change";

    private final Process process;
    private final BufferedReader answers;
    private final PrintWriter questions;
    private final String url;

    /** Returns once the node takes clients. It is killed at the deadline, which ends all that waits for it. */
    NodeProcess(Path data, Instant deadline) throws IOException {
        process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:+UseParallelGC",
                        "-Xmx" + HEAP_MB + "m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-cp",
                        System.getProperty("java.class.path"),
                        NodeProcess.class.getName(),
                        data.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        CompletableFuture.delayedExecutor(
                        Duration.between(Instant.now(), deadline).toMillis(), TimeUnit.MILLISECONDS)
                .execute(process::destroyForcibly);
        answers = process.inputReader(UTF_8);
        questions = new PrintWriter(process.getOutputStream(), true, UTF_8);
        url = answer();
    }

    String url() {
        return url;
    }

    /** What a full collection leaves. */
    long heapBytes() throws IOException {
        return ask(HEAP);
    }

    long subscriptions() throws IOException {
        return ask(SUBSCRIPTIONS);
    }

    /** Adds a schema, for which every subscription is compiled again. */
    void changeSchemas() throws IOException {
        if (ask(CHANGE) > 0) {
            throw new CheckFailure("the node refused a new schema");
        }
    }

    /** The processor time that it has used, which neither the disk nor other programs add to. */
    Duration work() {
        return process.info().totalCpuDuration().orElse(Duration.ZERO);
    }

    @Override
    public void close() {
        questions.close();
        process.onExit().join();
    }

    private long ask(String question) throws IOException {
        questions.println(question);
        return Long.parseLong(answer());
    }

    private String answer() throws IOException {
        String line = answers.readLine();
        if (line == null || line.contains("OutOfMemoryError")) {
            throw new CheckFailure(line == null ? "the node failed, or ran out of time" : "the node ran out of heap");
        }
        return line;
    }

    public static void main(String[] arguments) throws IOException {
        Node.Builder builder =
                Node.builder(Path.of(arguments[0])).schemas(Resources.schemas(NodeProcess.class, "reading.ttl"));
        try (Node node = builder.port(0).httpPort(0).start()) {
            System.out.println(node.url());
            BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
            for (String question = in.readLine(); question != null; question = in.readLine()) {
                System.out.println(
                        switch (question) {
                            case HEAP -> retainedHeap();
                            case CHANGE -> change(node);
                            default -> node.status(Listing.NONE).subscriptionCount();
                        });
            }
        }
    }

    /** Returns the number of reasons for which it was refused. */
    private static long change(Node node) {
        return node.schemas()
                .push(Push.of(Resources.schemas(NodeProcess.class, "tide.ttl"), ""))
                .refusals()
                .size();
    }

    private static long retainedHeap() {
        System.gc();
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                .sum();
    }
}
