package org.ontobus.broker.webhooks;

import java.net.UnknownHostException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.local.Delivered;
import org.ontobus.broker.local.LocalSubscription;
import org.ontobus.broker.storage.WebhookRecord;
import org.ontobus.correlation.rules.Durations;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Delivers one webhook's events in order, one at a time. An event is settled only after its answer, so a crash can repeat one and lose
 * none. It holds no thread while it waits. Safe for any thread.
 */
final class Courier {
    private static final Logger LOG = LoggerFactory.getLogger(Courier.class);
    private static final int GONE = 410;

    final String name;
    final LocalSubscription subscription;
    private final Depot depot;
    private final Consumer<Courier> onEnd;
    private final Line line;
    private final AtomicBoolean woken = new AtomicBoolean();
    private volatile WebhookRecord record;

    /** The event that is in a call. */
    private @Nullable Delivered calling;

    private @Nullable Future<?> resting;
    private boolean ended;
    private long delivered;
    private long failed;

    /** How many calls in a row have not reached the server, and so were not counted against their event. */
    private int barred;

    private String trouble = "";

    Courier(String name, WebhookRecord record, LocalSubscription subscription, Depot depot, Consumer<Courier> onEnd) {
        this.name = name;
        this.record = record;
        this.subscription = subscription;
        this.depot = depot;
        this.onEnd = onEnd;
        line = depot.newLine();
    }

    void start() {
        subscription.onChange(this::wake);
        wake();
    }

    WebhookRecord record() {
        return record;
    }

    /** Stores a change, and tries again at once. */
    synchronized void change(UnaryOperator<WebhookRecord> change) {
        if (ended) {
            throw new RefusedException(Problem.of(Code.UNKNOWN_NAME, "the webhook has been removed")
                    .withFound(name));
        }
        WebhookRecord next = change.apply(record);
        depot.store.save(name, next);
        record = next;
        if (resting != null) {
            resting.cancel(false);
        }
        endRest();
    }

    /** The queue goes first: a record without one is dropped at the next start, but a queue without one would fill. */
    synchronized void remove() {
        if (!ended) {
            ended = true;
            line.close();
            subscription.remove();
            depot.store.delete(name);
            onEnd.accept(this);
        }
    }

    synchronized Webhooks.Webhook status() {
        return new Webhooks.Webhook(
                name,
                record.owner(),
                record.url(),
                record.topic(),
                record.selector(),
                record.attempts(),
                Durations.write(Duration.ofMillis(record.backoffMs())),
                Durations.write(Duration.ofMillis(record.timeoutMs())),
                !record.paused().isEmpty()
                        ? Webhooks.State.PAUSED
                        : trouble.isEmpty() ? Webhooks.State.ACTIVE : Webhooks.State.FAILING,
                record.paused().isEmpty() ? trouble : record.paused(),
                subscription.backlog(),
                delivered,
                failed,
                subscription.givenUp());
    }

    private void wake() {
        if (woken.compareAndSet(false, true)) {
            depot.run(() -> guarded(this::step));
        }
    }

    /** Looking a name up may take long, so it is done outside the lock. */
    private void step() {
        woken.set(false);
        Delivered event = begin();
        if (event == null) {
            return;
        }
        WebhookRecord webhook = record;
        Destination url = Destination.parse(webhook.url());
        CompletableFuture<Line.Outcome> call;
        try {
            call = line.post(
                    url,
                    depot.hosts.addresses(url),
                    Letterhead.of(name, webhook, event, depot.clock.instant()),
                    event.body(),
                    Duration.ofMillis(webhook.timeoutMs()));
        } catch (UnknownHostException e) {
            call = CompletableFuture.completedFuture(
                    new Line.Outcome(0, "", "the name " + url.host() + " is not known"));
        }
        var unused = call.thenAccept(outcome -> depot.run(() -> guarded(() -> conclude(outcome))));
    }

    private synchronized @Nullable Delivered begin() {
        if (subscription.hasEnded()) {
            remove();
        }
        if (ended || calling != null || resting != null || !record.paused().isEmpty()) {
            return null;
        }
        calling = subscription.peek();
        return calling;
    }

    private synchronized void conclude(Line.Outcome outcome) {
        calling = null;
        barred = 0;
        if (ended) {
            return;
        }
        int status = outcome.status();
        if (status / 100 == 2) {
            subscription.acknowledge();
            delivered++;
            if (!trouble.isEmpty()) {
                LOG.info("the webhook {} works again", name);
            }
            trouble = "";
        } else {
            failed++;
            note(
                    status == 0
                            ? outcome.failure()
                            : "the server answered " + status
                                    + (status / 100 == 3 ? ", and no redirect is followed" : ""));
            fail(outcome);
        }
        wake();
    }

    private void fail(Line.Outcome outcome) {
        if (outcome.status() == GONE) {
            change(webhook -> webhook.pausedFor("the server answered 410 Gone"));
            return;
        }
        int failures = subscription.countFailure();
        if (failures >= record.attempts() || Retries.isFinal(outcome.status())) {
            subscription.giveUp("the webhook " + name + " gave up after " + failures
                    + (failures == 1 ? " attempt: " : " attempts: ") + trouble);

        } else {
            rest(failures, outcome.retryAfter());
        }
    }

    /** What the node itself refuses or fails at is no fault of the event's, which therefore waits. */
    private void guarded(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException e) {
            synchronized (this) {
                if (!(e instanceof RefusedException) && barred == 0) {
                    LOG.error("the webhook {} failed", name, e);
                }
                calling = null;
                note(
                        e instanceof RefusedException refusal
                                ? refusal.problems().get(0).message()
                                : "the node itself failed");
                rest(++barred, "");
            }
        }
    }

    private void note(String reason) {
        if (trouble.isEmpty()) {
            LOG.warn("the webhook {} is failing: {}", name, Problem.printable(reason));
        }
        trouble = reason;
    }

    private void rest(int failures, String retryAfter) {
        resting = depot.runAfter(
                Retries.pause(
                        Duration.ofMillis(record.backoffMs()),
                        failures,
                        retryAfter,
                        depot.clock.instant(),
                        ThreadLocalRandom.current().nextDouble()),
                this::endRest);
    }

    private synchronized void endRest() {
        resting = null;
        wake();
    }
}
