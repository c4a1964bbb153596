package org.ontobus.cli.manet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ontobus.cli.TestJvm;

/** A JVM that a test has started, with its output in files. */
final class Child implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofSeconds(150);

    final Process process;
    private final Path out;
    private final Path err;

    /** {@code prefix} is a command that runs the rest, and {@code arguments} are the JVM's. */
    Child(Path folder, List<String> prefix, Object... arguments) throws IOException {
        out = Files.createTempFile(folder, "child", ".out");
        err = Files.createTempFile(folder, "child", ".err");
        List<String> command = new ArrayList<>(prefix);
        command.addAll(TestJvm.command(List.of("-XX:+ExitOnOutOfMemoryError")));
        Stream.of(arguments)
                .flatMap(each -> each instanceof List<?> many ? many.stream() : Stream.of(each))
                .forEach(each -> command.add(each.toString()));
        process = new ProcessBuilder(command)
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
    }

    /** Its whole lines so far. */
    List<String> out() throws IOException {
        return lines(out);
    }

    List<String> err() throws IOException {
        return lines(err);
    }

    void type(String line) throws IOException {
        process.getOutputStream().write((line + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    /** Waits for a line, on either stream, in which the pattern is found. */
    String says(String pattern) throws Exception {
        Predicate<String> fits = Pattern.compile(pattern).asPredicate();
        Callable<Optional<String>> line =
                () -> Stream.concat(out().stream(), err().stream()).filter(fits).findFirst();
        until("a line with " + pattern, () -> line.call().isPresent());
        return line.call().orElseThrow();
    }

    /** Fails, with what it has said, if it ends first or takes too long. */
    void until(String what, Callable<Boolean> condition) throws Exception {
        long startNs = System.nanoTime();
        for (boolean alive = true; !condition.call(); alive = process.isAlive()) {
            if (!alive || System.nanoTime() - startNs > PATIENCE.toNanos()) {
                process.destroy();
                process.waitFor(10, TimeUnit.SECONDS);
                throw new AssertionError("waited in vain for " + what + "; it said " + err() + " and "
                        + out().stream().limit(5).toList());
            }
            Thread.sleep(25);
        }
    }

    /** As {@code kill -9}. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private static List<String> lines(Path file) throws IOException {
        String text = new String(Files.readAllBytes(file), UTF_8);
        return text.substring(0, text.lastIndexOf('\n') + 1).lines().toList();
    }
}
