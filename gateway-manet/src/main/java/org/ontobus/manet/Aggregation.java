package org.ontobus.manet;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.ontobus.manet.aggregation.Inquiry;
import org.ontobus.manet.aggregation.Result;
import org.ontobus.manet.aggregation.language.Queries;
import org.ontobus.manet.station.Station;
import org.ontobus.manet.udp.Runner;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/** The aggregate queries that a {@link Peer} asks, until it is closed. Safe for any thread. */
public final class Aggregation implements AutoCloseable {
    /** About what a row or a result's head takes while it waits for the handler. */
    private static final int ROW_BYTES = 1000;

    private final Runner runner;
    private final Inbox inbox;
    private final Consumer<AggregateResult> handler;
    private final Consumer<Problem> warnings;
    private final CompletableFuture<Void> checked = new CompletableFuture<>();
    private List<Inquiry> inquiries = List.of();
    private volatile boolean closed;

    Aggregation(Runner runner, Inbox inbox, Consumer<AggregateResult> handler, Consumer<Problem> warnings) {
        this.runner = runner;
        this.inbox = inbox;
        this.handler = handler;
        this.warnings = warnings;
    }

    /** Completes once all are asked, or with a {@link RefusedException} if one is wrong for the definition that has come. */
    public CompletableFuture<Void> checked() {
        return checked.copy();
    }

    /** Tells the mesh to forget them, and starts no more calls of the handler. */
    @Override
    public void close() {
        closed = true;
        checked.cancel(false);
        try {
            runner.execute(station -> inquiries.forEach(Inquiry::close));
        } catch (IllegalStateException e) {
            // The peer is closed, and its queries lapse.
        }
    }

    /** On the station's thread, as is all below. */
    void open(Station station, Queries queries) {
        inquiries = queries.each().stream()
                .map(query -> new Inquiry(station.aggregates(), query, this::queue))
                .toList();
        try {
            review(station, true);
        } catch (RefusedException e) {
            inquiries.forEach(Inquiry::close);
            throw e;
        }
    }

    boolean isClosed() {
        return closed;
    }

    boolean isWaiting() {
        return !closed && !inquiries.stream().allMatch(Inquiry::isAsked);
    }

    /** Looks whether the definitions have come. */
    void review(Station station) {
        try {
            if (isWaiting()) {
                review(station, false);
            }
        } catch (RefusedException e) {
            closed = true;
            inquiries.forEach(Inquiry::close);
            e.problems().forEach(this::warn);
            inbox.tell(() -> checked.completeExceptionally(e));
        }
    }

    private void review(Station station, boolean first) {
        for (Inquiry inquiry : inquiries) {
            try {
                if (!inquiry.isAsked()) {
                    inquiry.review(station.editions().all()).forEach(this::warn);
                }
            } catch (RefusedException e) {
                if (e.code() != Code.UNKNOWN_TYPE) {
                    throw e;
                } else if (first) {
                    warn(e.problems().get(0).saying("the query waits for the mesh to bring this type's definition"));
                }
            }
        }
        if (!isWaiting()) {
            inbox.tell(() -> checked.complete(null));
        }
    }

    private void queue(Result result) {
        Runnable work = () -> {
            if (!closed) {
                runner.faults().guard("an aggregate's handler", () -> handler.accept(new AggregateResult(result)));
            }
        };
        if (!inbox.offer((1L + result.rows().size()) * ROW_BYTES, work)) {
            runner.counters().drop("slow-subscriber");
        }
    }

    private void warn(Problem problem) {
        inbox.tell(() -> runner.faults().guard("a listener for warnings", () -> warnings.accept(problem)));
    }
}
