package org.ontobus.manet.udp;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.SecureRandom;
import java.time.InstantSource;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.host.Agenda;
import org.ontobus.manet.host.Counters;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.host.Shelf;
import org.ontobus.manet.link.Frame;
import org.ontobus.manet.link.Urgency;
import org.ontobus.manet.station.Station;
import org.ontobus.manet.station.StationSettings;

/**
 * Drives a {@link Station} on a thread of its own. Other threads reach the station only by handing work to that one. A
 * fault in a task, a timer or a handler is counted and logged once, and the station goes on.
 */
public final class Runner implements AutoCloseable {
    private static final int MAX_TASKS = 256;
    private static final long LONGEST_WAIT_MS = 1000;

    private final Counters counters = new Counters();
    private final Faults faults = new Faults(counters);
    private final BlockingQueue<Runnable> tasks = new ArrayBlockingQueue<>(MAX_TASKS);
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private final Agenda agenda;
    private final Sockets sockets;
    private final Station station;
    private final Thread thread = new Thread(this::run, "ontobus-mesh");
    private volatile boolean closing;
    private long dueMs;

    private Runner(UdpSettings udp, StationSettings settings, Edition own, Shelf shelf) {
        long startNs = System.nanoTime();
        agenda = new Agenda(() -> TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNs));
        sockets = new Sockets(udp, agenda, counters, faults);
        try {
            // Addresses are part of the nonce, and identities must not repeat between nodes.
            SecureRandom random = new SecureRandom();
            Host host =
                    new Host(Host.newAddress(random), agenda, InstantSource.system(), random, sockets, shelf, counters);
            station = new Station(host, settings, own);
        } catch (RuntimeException e) {
            sockets.close();
            throw e;
        }
    }

    /**
     * Opens the sockets and starts the thread, which keeps the JVM alive until it is closed. The shelf stays the caller's to close.
     *
     * @throws RefusedException if an interface, a neighbour or the port cannot be had
     */
    public static Runner start(UdpSettings udp, StationSettings settings, Edition own, Shelf shelf) {
        return start(udp, settings, own, shelf, station -> {});
    }

    /** The same, with {@code prepare} run before the station hears anything. If that throws, nothing is started. */
    public static Runner start(
            UdpSettings udp, StationSettings settings, Edition own, Shelf shelf, Consumer<Station> prepare) {
        Runner runner = new Runner(udp, settings, own, shelf);
        try {
            prepare.accept(runner.station);
        } catch (RuntimeException e) {
            runner.sockets.close();
            throw e;
        }
        if (runner.sockets.namesNeighbours()) {
            runner.agenda.after(0, () -> runner.greet(runner.counters.get("sent.datagrams")));
        }
        runner.thread.start();
        return runner;
    }

    /** Has the work done soon, and never waits. It is false if too much is queued, or the runner is closed. */
    public boolean offer(Consumer<Station> work) {
        boolean queued = !closing && tasks.offer(() -> work.accept(station));
        sockets.wake();
        return queued;
    }

    /**
     * Has the work done, and gives its result or throws what it threw. On the station's thread it is done at once.
     *
     * @throws IllegalStateException if the runner is closed first, or this thread is interrupted before the work is queued
     */
    public <T extends @Nullable Object> T call(Function<Station, T> work) {
        if (Thread.currentThread().equals(thread)) {
            return work.apply(station);
        }
        FutureTask<T> task = new FutureTask<>(() -> work.apply(station));
        queue(task);
        return await(task);
    }

    /** As {@link #call}, for work that has no result. */
    public void execute(Consumer<Station> work) {
        call(each -> {
            work.accept(each);
            return true;
        });
    }

    private void queue(Runnable task) {
        try {
            do {
                if (closing) {
                    throw closed();
                }
            } while (!tasks.offer(task, LONGEST_WAIT_MS, TimeUnit.MILLISECONDS));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted while the mesh's thread was busy", e);
        }
        sockets.wake();
        // The thread may have taken its last look at the queue.
        if (closing && tasks.remove(task)) {
            throw closed();
        }
    }

    /** An interrupt is kept for later, since the caller must learn whether the work was done. */
    private static <T extends @Nullable Object> T await(FutureTask<T> task) {
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return task.get();
                } catch (InterruptedException e) {
                    interrupted = true;
                } catch (ExecutionException e) {
                    throw e.getCause() instanceof RuntimeException thrown
                            ? thrown
                            : new IllegalStateException(e.getCause());
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static IllegalStateException closed() {
        return new IllegalStateException("this node has left the mesh");
    }

    public Counters counters() {
        return counters;
    }

    public Faults faults() {
        return faults;
    }

    /** The port that it listens on. */
    public int port() {
        return sockets.port();
    }

    /** Where it listens, such as {@code udp://10.0.0.255:6161 on wlan0}. */
    public String place() {
        return sockets.place();
    }

    /** Does the work that is queued, syncs the shelf and closes the sockets. It waits for that, unless it is on the station's thread. */
    @Override
    public void close() {
        closing = true;
        sockets.wake();
        if (!Thread.currentThread().equals(thread)) {
            ended.join();
        }
    }

    private void run() {
        try (sockets) {
            while (!closing) {
                faults.guard("the mesh's socket", this::receive);
                work();
                // After a fault, what else is due is run at once.
                dueMs = 0;
                faults.guard("a timer of the mesh", () -> dueMs = agenda.run());
            }
            while (!tasks.isEmpty()) {
                work();
            }
            faults.guard("storing", station.host().shelf()::sync);
        } finally {
            ended.complete(null);
        }
    }

    private void receive() {
        try {
            sockets.receive(tasks.isEmpty() ? Math.min(dueMs - agenda.now(), LONGEST_WAIT_MS) : 0, this::understood);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private boolean understood(byte[] datagram) {
        long before = counters.get("heard.datagrams");
        faults.guard("taking a datagram", () -> station.receive(datagram));
        return counters.get("heard.datagrams") > before;
    }

    private void work() {
        for (int left = tasks.size(); left > 0; left--) {
            Runnable task = tasks.poll();
            if (task != null) {
                faults.guard("a task of the mesh", task);
            }
        }
    }

    private void greet(long sentBefore) {
        if (counters.get("sent.datagrams") == sentBefore) {
            station.link().broadcast(Frame.GREETING.begin(), Urgency.CONTROL);
        }
        long sent = counters.get("sent.datagrams");
        agenda.after(Sockets.GREETING_MS, () -> greet(sent));
    }
}
