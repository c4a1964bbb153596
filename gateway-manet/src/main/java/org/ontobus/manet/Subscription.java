package org.ontobus.manet;

import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.custody.Acknowledgement;
import org.ontobus.manet.custody.Custody;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.editions.Editions;
import org.ontobus.manet.lives.Lifeline;
import org.ontobus.manet.station.Station;
import org.ontobus.manet.subscribing.Interest;
import org.ontobus.manet.udp.Runner;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.events.Life;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.subscription.Filter;
import org.ontobus.subscription.Options;

/** One subscription of a {@link Peer}, until it is closed. Safe for any thread. */
public final class Subscription implements AutoCloseable {
    private final Runner runner;
    private final Inbox inbox;
    private final Selection selection;
    private final Consumer<Delivery> handler;
    private final Consumer<Problem> warnings;
    private final CompletableFuture<Void> checked = new CompletableFuture<>();
    private volatile boolean waiting = true;
    private volatile boolean closed;
    private final Options options;
    private Format format;
    private volatile InstantSource clock = InstantSource.system();
    private Runnable detach = () -> {};

    Subscription(
            Runner runner, Inbox inbox, Selection selection, Consumer<Delivery> handler, Consumer<Problem> warnings) {
        this.runner = runner;
        this.inbox = inbox;
        this.selection = selection;
        this.handler = handler;
        this.warnings = warnings;
        format = selection.formatOr(Format.JSONLD);
        options = Options.in(selection.interest().selector());
    }

    /** Whether it still waits for the mesh to bring its type's definition. */
    public boolean isWaiting() {
        return waiting && !closed;
    }

    /**
     * Completes once the filter has been held against the type's definition: with a {@link RefusedException} if it is wrong
     * there. The subscription then stays, for a source that defines the type otherwise.
     */
    public CompletableFuture<Void> checked() {
        return checked.copy();
    }

    /** Starts no more calls of the handler. For a durable subscription, events go on being kept. */
    @Override
    public void close() {
        closed = true;
        checked.cancel(false);
        ifRunning(() -> {
            detach.run();
            // Another subscription may take up its name.
            detach = () -> {};
        });
    }

    boolean isClosed() {
        return closed;
    }

    boolean isOpenAs(@Nullable String name) {
        return !closed && name != null && name.equals(selection.durableName());
    }

    private void ifRunning(Runnable work) {
        try {
            runner.execute(station -> work.run());
        } catch (IllegalStateException e) {
            // The peer is closed, and its subscriptions with it.
        }
    }

    /** On the station's thread, as is all below but {@link #handle}. */
    void open(Station station) {
        clock = station.host().clock();
        Interest interest = selection.interest();
        Filter filter = check(station.editions());
        if (filter == null) {
            warn(Problem.of(Code.UNKNOWN_TYPE, "the subscription waits for the mesh to bring this type's definition")
                    .withFound(interest.type()));
        } else {
            // A later schema then cannot change what it means.
            interest = new Interest(filter.type().iri(), interest.channel(), interest.selector(), filter.resolution());
            checked.complete(null);
        }
        String name = selection.durableName();
        Lifeline lifeline = options.follow() || options.startsActive()
                ? new Lifeline(station.host(), station.replays(), interest, name, new Sink())
                : null;
        Custody.Handler taker =
                lifeline != null ? lifeline::live : (envelope, edition, answer) -> take(envelope, answer);
        Runnable leave;
        if (name == null) {
            leave = station.subscriptions()
                    .add(
                            interest,
                            lifeline != null
                                    ? (envelope, edition) -> lifeline.live(envelope, edition, null)
                                    : (envelope, edition) -> take(envelope))::close;
        } else {
            station.custody().subscribe(name, List.of(interest), taker);
            leave = () -> station.custody().detach(name);
        }
        detach = () -> {
            leave.run();
            if (lifeline != null) {
                lifeline.close();
            }
        };
    }

    private final class Sink implements Lifeline.Sink {
        @Override
        public void take(Envelope envelope, @Nullable Acknowledgement answer) {
            Subscription.this.take(envelope, answer);
        }

        @Override
        public boolean isBehind() {
            return inbox.isCrowded();
        }

        @Override
        public void whenHandled(Runnable work) {
            inbox.tell(() -> {
                if (!closed) {
                    ifRunning(work);
                }
            });
        }
    }

    private void take(Envelope envelope) {
        if (!queue(envelope, taken -> {})) {
            runner.counters().drop(inbox.isClosed() ? "unhandled-at-close" : "slow-subscriber");
        }
    }

    private void take(Envelope envelope, @Nullable Acknowledgement answer) {
        if (answer == null || !answer.isDurable()) {
            take(envelope);
            return;
        }
        inbox.noteDurable();
        boolean queued = queue(envelope, taken -> {
            inbox.noteDurable();
            ifRunning(taken ? answer::acknowledge : answer::release);
        });
        if (!queued) {
            answer.release();
        }
    }

    /** Looks whether the definition has come. */
    void review(Editions editions) {
        try {
            if (isWaiting() && check(editions) != null) {
                inbox.tell(() -> checked.complete(null));
            }
        } catch (RefusedException e) {
            waiting = false;
            e.problems()
                    .forEach(problem -> warn(problem.saying(
                            "the definition of " + selection.interest().type()
                                    + " has come, and the filter is wrong there: " + problem.message())));
            inbox.tell(() -> checked.completeExceptionally(e));
        }
    }

    /** Null if no edition has the type. It throws if the filter is wrong in all that do. */
    private @Nullable Filter check(Editions editions) {
        RefusedException refusal = null;
        for (Edition edition : editions.all()) {
            try {
                edition.ontology().type(selection.interest().type());
            } catch (RefusedException e) {
                refusal = refusal == null && e.code() != Code.UNKNOWN_TYPE ? e : refusal;
                continue;
            }
            try {
                Filter filter = selection.interest().compile(edition);
                format = Delivery.writable(selection.formatOr(filter.format()));
                filter.warnings().forEach(this::warn);
                waiting = false;
                return filter;
            } catch (RefusedException e) {
                refusal = refusal == null ? e : refusal;
            }
        }
        if (refusal != null) {
            throw refusal;
        }
        return null;
    }

    private void warn(Problem problem) {
        inbox.tell(() -> runner.faults().guard("a listener for warnings", () -> warnings.accept(problem)));
    }

    /** {@code outcome} is told whether the handler took it. */
    private boolean queue(Envelope envelope, Consumer<Boolean> outcome) {
        Delivery delivery = new Delivery(envelope, format);
        return inbox.offer(envelope.event(), () -> outcome.accept(handle(delivery)));
    }

    private boolean handle(Delivery delivery) {
        Life life = options.dropExpired() ? Life.of(delivery.event()) : Life.NONE;
        if (life.hasExpired(clock.instant()) && !life.isCancellation()) {
            runner.counters().drop("expired");
            return true;
        }
        AtomicBoolean taken = new AtomicBoolean();
        runner.faults().guard("a subscriber's handler", () -> taken.set(!closed && isTaken(delivery)));
        return taken.get();
    }

    private boolean isTaken(Delivery delivery) {
        try {
            handler.accept(delivery);
            return true;
        } catch (CancellationException declined) {
            return false;
        }
    }
}
