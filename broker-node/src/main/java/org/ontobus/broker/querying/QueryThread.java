package org.ontobus.broker.querying;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.ontobus.broker.correlating.Transport;
import org.ontobus.broker.grid.Grid;
import org.ontobus.broker.grid.Threads;
import org.ontobus.correlation.queries.hosting.Host;
import org.ontobus.correlation.queries.hosting.Reports;
import org.ontobus.correlation.queries.streaming.Streams;
import org.ontobus.correlation.queries.talking.Directory;
import org.ontobus.correlation.queries.talking.Note;
import org.ontobus.correlation.queries.talking.Timeline;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Drives the {@link Host}. Each round is one transaction: the events taken from the inbox, all changes to the memory, and the
 * rows that were published. After a failure the host is thrown away, and rebuilt from what is stored.
 */
final class QueryThread implements GridCompany.Errands, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(QueryThread.class);
    private static final long IDLE_NS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final long SWEEP_MS = 1000;
    private static final int MOST_EVENTS = 1000;
    private static final int MOST_EVENT_BYTES = 4 << 20;
    private static final int MOST_NOTES = 10_000;
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final AtomicLong notesDropped = new AtomicLong();

    private final Conveyor conveyor;
    private final Supplier<Ontology> ontology;
    private final QuerySettings settings;
    private final Feeds feeds;
    private final GridCompany company;
    private final Queue<Runnable> errands = new ConcurrentLinkedQueue<>();
    private final Semaphore roomForNotes = new Semaphore(MOST_NOTES);
    private final Queue<Consumer<RefusedException>> unanswered = new ConcurrentLinkedQueue<>();
    private final Thread thread = Threads.named("queries").newThread(this::work);
    private State state;
    private long sweptAt;
    private volatile boolean closed;

    private record State(Cabinet cabinet, Directory directory, Host host) {}

    /** It posts the stored queries, so it must be made before the grid is started. */
    QueryThread(Conveyor conveyor, Grid grid, Feeds feeds, Supplier<Ontology> ontology, QuerySettings settings) {
        this.conveyor = conveyor;
        this.feeds = feeds;
        this.ontology = ontology;
        this.settings = settings;
        company = new GridCompany(grid, feeds, this);
        state = load();
    }

    void start() {
        conveyor.open(this::wake);
        thread.start();
    }

    /** Waits for work that may wait for other nodes. */
    <T> T await(Function<Host, CompletableFuture<T>> work) {
        return await(work, PATIENCE);
    }

    <T> T await(Function<Host, CompletableFuture<T>> work, Duration patience) {
        CompletableFuture<T> answer = new CompletableFuture<>();
        Consumer<RefusedException> failing = answer::completeExceptionally;
        unanswered.add(failing);
        run(() -> {
            try {
                var unused = work.apply(state.host).whenComplete((value, failure) -> {
                    boolean ignored = failure == null ? answer.complete(value) : answer.completeExceptionally(failure);
                });
            } catch (RefusedException e) {
                answer.completeExceptionally(e);
            }
        });
        try {
            if (closed) {
                throw new RefusedException(Code.UNAVAILABLE, "the node is stopping");
            }
            return answer.get(patience.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RefusedException refusal
                    ? refusal
                    : new RefusedException(Code.INTERNAL, "the queries failed on this: " + e.getCause());
        } catch (InterruptedException | TimeoutException e) {
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            throw new RefusedException(
                    Code.UNAVAILABLE, "the queries did not answer, and may or may not have done what was asked");
        } finally {
            unanswered.remove(failing);
        }
    }

    <T> T ask(Function<Reports, T> question) {
        return await(host -> CompletableFuture.completedFuture(question.apply(host.reports())));
    }

    @Override
    public void hear(UUID from, Note note) {
        if (roomForNotes.tryAcquire()) {
            run(() -> {
                roomForNotes.release();
                state.host.hear(from, note);
            });
        } else if (Long.bitCount(notesDropped.incrementAndGet()) == 1) {
            LOG.warn(
                    "the queries are too busy for {} notes of other nodes so far, which send them again", notesDropped);
        }
    }

    @Override
    public void enter(Directory.Claim claim) {
        run(() -> state.directory.change(claim, true));
    }

    @Override
    public void run(Runnable work) {
        errands.add(work);
        wake();
    }

    @Override
    public void close() {
        closed = true;
        wake();
        failAll("the node is stopping");
        try {
            thread.join(PATIENCE.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        state.host.close();
    }

    private void wake() {
        LockSupport.unpark(thread);
    }

    private State load() {
        Cabinet cabinet = new Cabinet(conveyor);
        Directory directory = new Directory();
        Timeline timeline = settings.timeline();
        Streams.Parts parts = new Streams.Parts(
                company,
                directory,
                cabinet.memory,
                timeline,
                (bytes, by) -> Wrapping.open(bytes, by, Timeline.instant(timeline.now())),
                settings.limits());
        Host host = new Host(
                parts,
                settings.conduct(),
                ontology.get(),
                (query, row) -> conveyor.publish(new Result(query, row)),
                new SplittableRandom());
        company.claims().forEach(claim -> directory.change(claim, true));
        company.release();
        return new State(cabinet, directory, host);
    }

    private void work() {
        boolean broken = false;
        for (long failures = 0; !closed && conveyor.isUp(); ) {
            try {
                if (broken) {
                    company.discard();
                    conveyor.abort();
                    state.host.close();
                    state = load();
                    broken = false;
                }
                if (!round()) {
                    LockSupport.parkNanos(IDLE_NS);
                }
            } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
                if (Long.bitCount(++failures) == 1 && conveyor.isUp()) {
                    LOG.error("the queries go on from what is stored, after failure number {}", failures, e);
                }
                broken = true;
                failAll("the queries failed, and may or may not have done what was asked: " + e);
                LockSupport.parkNanos(IDLE_NS);
            }
        }
    }

    /** The errands come after the events, since an event that was kept for a query must not be let go before that query is known. */
    private boolean round() {
        Host host = state.host;
        int taken = 0;
        for (long bytes = 0; taken < MOST_EVENTS && bytes < MOST_EVENT_BYTES && host.hasRoom(); taken++) {
            Transport.Mail mail = conveyor.take();
            if (mail == null) {
                break;
            }
            byte[] event = mail.original();
            host.append(ByteBuffer.wrap(mail.taken()).getLong(), event);
            bytes += event.length;
        }
        host.follow(ontology.get());
        for (int left = errands.size(); left > 0; left--) {
            errands.remove().run();
        }
        company.forgetWithdrawn(state.directory);
        boolean more = host.step(conveyor.expectsMail());
        Conveyor.Newcomer newcomer = conveyor.nextNewcomer();
        if (newcomer != null) {
            host.replay(newcomer.channel(), (query, row) -> newcomer.offer().accept(new Result(query, row)));
        }
        state.cabinet.save();
        conveyor.commit();
        company.release();
        if (Math.abs(company.elapsed() - sweptAt) >= SWEEP_MS) {
            sweptAt = company.elapsed();
            feeds.removeExpired();
            company.forgetOutranked(state.directory);
        }
        feeds.tables = host.tables();
        return more || newcomer != null || taken > 0 || !errands.isEmpty();
    }

    private void failAll(String reason) {
        unanswered.forEach(failing -> failing.accept(new RefusedException(Code.UNAVAILABLE, reason)));
    }
}
