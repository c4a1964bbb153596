package org.ontobus.cli.faults;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.ontobus.cli.Main;
import org.ontobus.cli.TestJvm;

/** One {@code ontobus serve}, as a process that keeps its ports and its log across restarts. */
final class Server implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofMinutes(2);

    /** Below those that the system gives to outgoing connections, so that they stay free while the process is down. */
    private static final AtomicInteger NEXT_PORT = new AtomicInteger(new Random().nextInt(10_000));

    /** The small heap makes backlogs page. The rest makes a start quick. */
    private static final List<String> JVM = List.of(
            "-Xmx192m",
            "-Xms192m",
            "-XX:-UsePerfData",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:-BytecodeVerificationRemote",
            "-XX:+ExitOnOutOfMemoryError");

    final int port = freePort();
    final int httpPort = freePort();
    final Wire wire = new Wire(freePort(), port);
    final Path log;

    private volatile Process process;
    private volatile boolean ready;
    private int logAtLaunch;

    Server(Path log) throws IOException {
        this.log = Files.writeString(log, "");
    }

    synchronized void launch(List<String> options) throws IOException {
        List<String> command = TestJvm.command(JVM);
        command.addAll(List.of(Main.class.getName(), "serve"));
        command.addAll(List.of("--port", "" + port, "--http-port", "" + httpPort, "--advertise", wire.address()));
        command.addAll(options);
        note("launched");
        ready = false;
        logAtLaunch = (int) Files.size(log);
        process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start();
    }

    /** Waits for a line of this run that starts so. */
    void await(String word) throws IOException, InterruptedException {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (Files.readString(log, StandardCharsets.ISO_8859_1).indexOf("\n" + word + " ", logAtLaunch - 1) < 0) {
            if (!process.isAlive() || Instant.now().isAfter(deadline)) {
                throw failure("never said \"" + word + "\"");
            }
            Thread.sleep(50);
        }
        note("said " + word);
        ready = word.equals("ready");
    }

    boolean isReady() {
        return ready && process.isAlive();
    }

    void kill() throws IOException, InterruptedException {
        checkAlive();
        note("killed");
        process.destroyForcibly().waitFor();
    }

    void stop() throws IOException, InterruptedException {
        checkAlive();
        note("told to stop");
        process.destroy();
        if (!process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS) || process.exitValue() != 0) {
            throw failure("did not stop cleanly");
        }
    }

    void signal(String name) throws IOException, InterruptedException {
        note("sent SIG" + name);
        new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                .start()
                .waitFor();
    }

    void checkAlive() throws IOException, InterruptedException {
        if (!process.isAlive()) {
            throw failure("has ended by itself");
        }
    }

    /** Has it write its threads to the log. */
    void dumpThreads() throws IOException, InterruptedException {
        if (process != null && process.isAlive()) {
            signal("QUIT");
            Thread.sleep(1000);
        }
    }

    @Override
    public synchronized void close() throws IOException {
        wire.close();
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
    }

    private AssertionError failure(String what) throws IOException, InterruptedException {
        dumpThreads();
        return new AssertionError("the process of " + log.getFileName() + " " + what);
    }

    private void note(String what) throws IOException {
        Files.writeString(log, Instant.now() + " -- " + what + "\n", StandardOpenOption.APPEND);
    }

    private static int freePort() {
        while (true) {
            int port = 10_000 + NEXT_PORT.getAndIncrement() % 10_000;
            try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
                return socket.getLocalPort();
            } catch (IOException taken) {
                // The next one may be free.
            }
        }
    }
}
