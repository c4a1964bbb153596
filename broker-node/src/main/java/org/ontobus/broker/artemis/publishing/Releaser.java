package org.ontobus.broker.artemis.publishing;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.BooleanSupplier;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.apache.activemq.artemis.core.transaction.impl.TransactionImpl;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.artemis.addressing.Target;
import org.ontobus.broker.artemis.delivering.Dispatch;
import org.ontobus.broker.artemis.messages.Incoming;
import org.ontobus.broker.artemis.messages.Outgoing;
import org.ontobus.broker.artemis.storing.Bodies;
import org.ontobus.broker.evolution.Authority;
import org.ontobus.broker.grid.Threads;
import org.ontobus.broker.routing.FaultLog;
import org.ontobus.broker.routing.Router;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.RefusedException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Publishes the {@link Waiting} events that a new ontology accepts, and rejects the rest once the node is known to have
 * the latest. Leaving the queue and all that comes of it are one transaction. No limit holds them up, since they were
 * acknowledged.
 */
public final class Releaser implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Releaser.class);
    private static final Duration PAUSE = Duration.ofMillis(100);
    private static final int BATCH = 200;

    private final ActiveMQServer server;
    private final Waiting waiting;
    private final Router<Target> router;
    private final Dispatch dispatch;
    private final Outgoing outgoing;
    private final Authority authority;
    private final BooleanSupplier informed;
    private final Limits limits;
    private final ScheduledExecutorService thread = Threads.single("releaser");
    private long unreadable;

    /**
     * {@code informed} waits out a change of schemas and rules, and tells whether the node knows the subscriptions of all
     * that it reaches.
     */
    public Releaser(
            ActiveMQServer server,
            Waiting waiting,
            Router<Target> router,
            Dispatch dispatch,
            Authority authority,
            BooleanSupplier informed,
            Limits limits) {
        this.informed = informed;
        this.server = server;
        this.waiting = waiting;
        this.router = router;
        this.dispatch = dispatch;
        this.authority = authority;
        this.limits = limits;
        outgoing = new Outgoing(server.getStorageManager());
    }

    public void start() {
        // The sessions that wait for this thread may hold all of Artemis' own.
        thread.execute(() ->
                server.getStorageManager().setContext(server.getStorageManager().newSingleThreadContext()));
        Threads.repeat(thread, PAUSE, () -> {
            try {
                tend();
            } catch (Exception | Error e) {
                throw new IllegalStateException("the waiting events could not be published", e);
            }
        });
    }

    @Override
    public void close() {
        Threads.stop(thread);
    }

    private void tend() throws Exception {
        if (waiting.count() > 0) {
            release(waiting.references(), false);
            // The answer holds only for the events that were here before the question.
            List<MessageReference> asked = waiting.references();
            if (!asked.isEmpty() && authority.catchUp(true)) {
                release(asked, true);
            }
        }
    }

    /** It stops at a change of the ontology, which must see the oldest first. */
    private void release(List<MessageReference> references, boolean latest) throws Exception {
        String version = router.ontology().version();
        // The node that has brought the type may be bringing its subscribers and rules too.
        if (!informed.getAsBoolean()) {
            return;
        }
        Iterator<MessageReference> due = references.stream()
                .filter(reference -> latest || !waiting.isRefusedBy(reference, version))
                .iterator();
        while (due.hasNext() && isPresent(version) && !thread.isShutdown()) {
            Batch batch = new Batch(version, latest);
            try {
                for (int count = 0; count < BATCH && due.hasNext() && isPresent(version); count++) {
                    batch.add(due.next());
                }
            } catch (Exception | Error e) {
                batch.transaction.rollback();
                server.getStorageManager().waitOnOperations();
                throw e;
            }
            batch.commit();
        }
        waiting.settle(List.of());
    }

    private boolean isPresent(String version) {
        return version.equals(router.ontology().version());
    }

    private final class Batch {
        final Transaction transaction = new TransactionImpl(server.getStorageManager());

        private final String version;
        private final boolean latest;
        private final List<Long> gone = new ArrayList<>();
        private final Set<String> digests = new HashSet<>();

        Batch(String version, boolean latest) {
            this.version = version;
            this.latest = latest;
        }

        void add(MessageReference reference) throws Exception {
            Incoming incoming = open(reference);
            if (incoming == null) {
                waiting.refusedBy(reference, version);
                return;
            }
            Router.Outcome<Target> outcome;
            try {
                outcome = router.route(incoming, digests);
            } catch (RuntimeException | StackOverflowError e) {
                refuse(reference, incoming, e instanceof RefusedException refusal ? refusal : Refusals.failure(e));
                return;
            }
            if (isPresent(version)) {
                take(reference);
                dispatch.send(incoming, outcome, transaction, false);
                digests.addAll(outcome.digests());
            }
        }

        void commit() throws Exception {
            transaction.commit();
            server.getStorageManager().waitOnOperations();
            router.remember(digests);
            waiting.settle(gone);
        }

        private void refuse(MessageReference reference, Incoming incoming, RefusedException refusal) throws Exception {
            if (!latest && Waiting.mayBeEarly(refusal)) {
                waiting.refusedBy(reference, version);
            } else {
                take(reference);
                router.tally().refusal(incoming.address(), refusal);
                server.getPostOffice().route(outgoing.rejection(incoming, refusal), transaction, false);
            }
        }

        private void take(MessageReference reference) throws Exception {
            waiting.take(reference, transaction);
            gone.add(reference.getMessageID());
        }

        /** One that cannot be read stays, and holds up no other. */
        private @Nullable Incoming open(MessageReference reference) {
            try {
                return Incoming.kept(Outgoing.unpack(Bodies.read(reference.getMessage())), limits);
            } catch (RuntimeException e) {
                if (FaultLog.isDue(++unreadable)) {
                    LOG.error("a waiting event cannot be read", e);
                }
                return null;
            }
        }
    }
}
