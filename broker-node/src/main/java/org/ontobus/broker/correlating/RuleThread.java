package org.ontobus.broker.correlating;

import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.routing.FaultLog;
import org.ontobus.broker.routing.Router;
import org.ontobus.correlation.rules.Allowance;
import org.ontobus.correlation.running.Moment;
import org.ontobus.correlation.running.RuleStatus;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Versions;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The thread on which a node's rules run. When anything fails, it undoes the transaction and rebuilds the rules from
 * their logs, as a restart would. Its methods are safe for any thread.
 */
public final class RuleThread implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(RuleThread.class);
    private static final Duration PATIENCE = Duration.ofSeconds(5);
    private static final Duration STATUS_PATIENCE = Duration.ofMillis(200);

    private static final Duration LONGEST_WAIT = Duration.ofMinutes(5);
    private static final Duration STOP_WAIT = Duration.ofSeconds(30);
    private static final String HELD = "the next event is for a change of rules that has not yet reached this node";
    private static final int ATTEMPTS_PER_EVENT = 3;
    private static final int LONGEST_PAUSE_MS = 5_000;

    private final Transport transport;
    private final Router<?> router;
    private final Limits limits;
    private final Allowance allowance;
    private final Uptime uptime;
    private final Queue<Request<?>> requests = new ConcurrentLinkedQueue<>();
    private final Semaphore news = new Semaphore(0);
    private final CountDownLatch stopping = new CountDownLatch(1);
    private final Thread thread = new Thread(this::run, "ontobus-rules");
    private final AtomicLong rebuilds = new AtomicLong();
    private final AtomicLong givenUp = new AtomicLong();
    private volatile Lineup wanted = Lineup.EMPTY;
    private volatile List<RuleStatus> lastStatus = List.of();
    private volatile String failure = "";
    private volatile boolean released;
    private volatile boolean held;

    // The thread's own.
    private @Nullable Engine engine;
    private int failuresInARow;
    private int singleSteps;
    private boolean blamesEvent;

    /**
     * How the rules fare together.
     *
     * @param backlog events that wait for them
     * @param lateDropped copies that a full {@code ontobus.late} dropped
     * @param rebuilds how often they were rebuilt after a failure
     * @param givenUp events on which the node failed again and again
     * @param failure why they stand still, or empty
     */
    public record Report(
            List<RuleStatus> rules, long backlog, long lateDropped, long rebuilds, long givenUp, String failure) {}

    public RuleThread(Transport transport, Router<?> router, Limits limits, Allowance allowance, Uptime uptime) {
        this.transport = transport;
        this.router = router;
        this.limits = limits;
        this.allowance = allowance;
        this.uptime = uptime;
        thread.setDaemon(true);
    }

    /** Lets the rules take events and time. Not before the node knows the grid's subscriptions, or those would miss their output. */
    public void release() {
        released = true;
        wake();
    }

    /** Rebuilds the rules from their logs. Until they are released, they can only be changed and asked. */
    public void start(Lineup lineup) {
        wanted = lineup;
        lastStatus = rebuild().correlator().status();
        transport.open(this::wake);
        thread.start();
    }

    /** Waits until the events that were queued before have been taken, or else for a few seconds. */
    public void settle() {
        if (failure.isEmpty()) {
            ask((running, moment) -> true);
        }
    }

    /** Runs these rules from now on; or, if the rules stand still, from when they go on. */
    public void change(Lineup lineup) {
        wanted = lineup;
        if (failure.isEmpty()) {
            ask((running, moment) -> {
                adopt(running, lineup);
                lastStatus = running.correlator().status();
                return true;
            });
        }
    }

    /** See {@link Correlator#command}. It is stored when this returns. */
    public String command(String rule, String request) {
        return ask((running, moment) -> running.correlator().command(rule, request, moment));
    }

    /** See {@link Correlator#inquire}. */
    public String inquire(String rule, String request) {
        return ask((running, moment) -> running.correlator().inquire(rule, request, moment));
    }

    /** Starts a rule again on this node alone, empty, and returns whether it was suspended. */
    public boolean revive(String rule) {
        return ask((running, moment) -> running.revive(rule));
    }

    /** If the thread stands still, or is busy for longer than {@code wait}, it has the rules as they were last seen. */
    public Report report(Duration wait) {
        if (failure.isEmpty() && !wanted.here().isEmpty()) {
            Request<List<RuleStatus>> request = submit(
                    STATUS_PATIENCE,
                    (running, moment) -> lastStatus = running.correlator().status());
            try {
                request.await(wait);
            } catch (RefusedException stoodStill) {
                // The report says why.
            }
            requests.remove(request);
        }
        return new Report(
                lastStatus,
                transport.backlog(),
                transport.lateDropped(),
                rebuilds.get(),
                givenUp.get(),
                failure.isEmpty() && held ? HELD : failure);
    }

    /** Lets the transaction under way finish, since interrupting a thread that writes would close the journal's file. */
    @Override
    public void close() {
        stopping.countDown();
        wake();
        try {
            thread.join(STOP_WAIT.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private <T> T ask(BiFunction<Engine, Moment, T> action) {
        Request<T> request = submit(PATIENCE, action);
        T answer = request.await(LONGEST_WAIT);
        if (answer == null) {
            throw new RefusedException(Code.UNAVAILABLE, "the rules are too busy to answer; see 'ontobus status'");
        }
        return answer;
    }

    private <T> Request<T> submit(Duration patience, BiFunction<Engine, Moment, T> action) {
        Request<T> request = new Request<>(uptime.now(), patience, action);
        requests.add(request);
        wake();
        if (stopping.getCount() == 0) {
            failRequests("the node is stopping");
        }
        return request;
    }

    private void wake() {
        if (news.availablePermits() == 0) {
            news.release();
        }
    }

    private void run() {
        Pump pump = new Pump(transport, uptime, requests);
        try {
            while (stopping.getCount() > 0 && transport.isUp()) {
                try {
                    step(pump);
                } catch (RuntimeException | Error e) {
                    recoverFrom(e, pump);
                }
            }
            stopCleanly();
        } catch (InterruptedException e) {
            failure = "their thread was interrupted";
        } finally {
            stopping.countDown();
            failRequests("the node is stopping");
        }
    }

    private void step(Pump pump) throws InterruptedException {
        Engine running = engine == null ? rebuild() : engine;
        news.drainPermits();
        if (!released) {
            pump.carryOutRequests(running);
            boolean unused = news.tryAcquire(Pump.TICK_MS, TimeUnit.MILLISECONDS);
            return;
        }
        int taken = pump.takeEvents(running, singleSteps > 0 ? 1 : Pump.BATCH);
        singleSteps = Math.max(0, singleSteps - taken);
        held = pump.isHeld();
        pump.passTime(running);
        failure = "";
        if (taken > 0 || transport.backlog() == 0) {
            failuresInARow = 0;
        }
        if (!running.lineup().equals(wanted) && requests.isEmpty()) {
            adopt(running, wanted);
        }
        if ((transport.peek() == null || pump.isHeld()) && stopping.getCount() > 0) {
            // With no rules there is no time to pass.
            boolean asleep = running.lineup().here().isEmpty() && requests.isEmpty() && !pump.isHeld();
            long waitMs = asleep ? Long.MAX_VALUE : requests.isEmpty() ? Pump.TICK_MS : 1;
            boolean unused = news.tryAcquire(waitMs, TimeUnit.MILLISECONDS);
        }
    }

    private Engine rebuild() {
        Engine fresh = new Engine(transport, limits, allowance);
        engine = fresh;
        adopt(fresh, wanted);
        Transport.Mail first = transport.peek();
        if (failuresInARow > ATTEMPTS_PER_EVENT && blamesEvent && first != null) {
            fresh.giveUp(first, "the node failed on this event, and no rule has seen it: " + failure);
            fresh.commit();
            failuresInARow = 0;
            FaultLog.log("an event that the rules failed on is moved to ontobus.late", givenUp.incrementAndGet());
        }
        return fresh;
    }

    private void adopt(Engine running, Lineup lineup) {
        running.change(lineup);
        running.commit();
        router.tap(lineup.everywhere().isEmpty() ? null : new RuleTap(running.correlator(), lineup, uptime));
    }

    /** Takes the events of the failed transaction one at a time, so that one which always fails is found. */
    private void recoverFrom(Throwable cause, Pump pump) throws InterruptedException {
        Request<?> inHand = pump.inHand();
        failure = cause.toString();
        failuresInARow++;
        singleSteps = Math.max(singleSteps, pump.uncommitted());
        blamesEvent = pump.uncommitted() == 1 && !Versions.isLater(cause);
        if (FaultLog.isDue(rebuilds.incrementAndGet()) && transport.isUp()) {
            LOG.error("the rules are rebuilt from their logs, after failure number {}", rebuilds.get(), cause);
        }
        try {
            if (engine != null) {
                engine.discard();
            }
        } catch (RuntimeException e) {
            LOG.debug("the rules' transaction could not be undone", e);
        }
        engine = null;
        String reason = "the rules have failed, and are being rebuilt: " + failure;
        if (inHand != null) {
            inHand.fail(reason);
        }
        failRequests(reason);
        long pauseMs = Math.min(LONGEST_PAUSE_MS, (long) Pump.TICK_MS << Math.min(failuresInARow - 1, 10));
        boolean unused = stopping.await(pauseMs, TimeUnit.MILLISECONDS);
    }

    private void stopCleanly() {
        if (engine != null && transport.isUp()) {
            engine.correlator().checkpoint();
            engine.commit();
            engine.discard();
        }
    }

    private void failRequests(String reason) {
        for (Request<?> request = requests.poll(); request != null; request = requests.poll()) {
            request.fail(reason);
        }
    }
}
