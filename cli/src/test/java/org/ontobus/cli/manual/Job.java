package org.ontobus.cli.manual;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.ontobus.cli.Program;
import org.ontobus.cli.shell.Terminal;

/** A command that a reader has started: {@code ontobus} on a thread of this process, and any other as a process. */
final class Job {
    final Line line;
    final CompletableFuture<Integer> status = new CompletableFuture<>();
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private final Runnable stop;
    private int read;

    Job(Line line, List<String> arguments) {
        this.line = line;
        Terminal terminal = new Terminal(
                InputStream.nullInputStream(), new PrintStream(out, false, UTF_8), new PrintStream(err, true, UTF_8));
        stop = inBackground(() -> Program.run(terminal, arguments))::interrupt;
    }

    Job(Line line, Process process) {
        this.line = line;
        stop = () -> Stream.concat(process.descendants(), Stream.of(process.toHandle()))
                .forEach(ProcessHandle::destroy);
        inBackground(() -> {
            process.getInputStream().transferTo(out);
            return process.waitFor();
        });
    }

    String out() {
        return out.toString(UTF_8);
    }

    String err() {
        return err.toString(UTF_8);
    }

    /** Its output since {@link #markRead}. */
    String unread() {
        return out().substring(read);
    }

    void markRead() {
        read = out().length();
    }

    void stop() {
        stop.run();
        status.orTimeout(1, TimeUnit.MINUTES).join();
    }

    @Override
    public String toString() {
        return "$ " + line.command() + "\n" + out() + err();
    }

    private Thread inBackground(Callable<Integer> work) {
        Thread thread = new Thread(() -> {
            try {
                status.complete(work.call());
            } catch (Throwable e) {
                status.completeExceptionally(e);
            }
        });
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
