package org.ontobus.broker.artemis.publishing;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQExceptionType;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.server.RoutingContext;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerMessagePlugin;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.apache.activemq.artemis.core.transaction.TransactionOperationAbstract;
import org.apache.activemq.artemis.core.transaction.impl.TransactionImpl;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.artemis.addressing.Addresses;
import org.ontobus.broker.artemis.addressing.Target;
import org.ontobus.broker.artemis.bounding.Gate;
import org.ontobus.broker.artemis.briefing.MeshReports;
import org.ontobus.broker.artemis.clustering.Arrivals;
import org.ontobus.broker.artemis.delivering.Consignment;
import org.ontobus.broker.artemis.delivering.Dispatch;
import org.ontobus.broker.artemis.embedding.EventServer;
import org.ontobus.broker.artemis.messages.Incoming;
import org.ontobus.broker.artemis.protocols.Errand;
import org.ontobus.broker.artemis.storing.Storing;
import org.ontobus.broker.evolution.Authority;
import org.ontobus.broker.hermes.Hermes;
import org.ontobus.broker.pressure.Headroom;
import org.ontobus.broker.pressure.Obstacle;
import org.ontobus.broker.routing.Router;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Footprint;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.RefusedException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends what the router makes of each published message, within the publisher's transaction.
 *
 * <p>It runs on the publisher's session, after Artemis has checked rights and duplicate ids, and after {@code
 * EventBindings} has routed the message itself nowhere.
 */
public final class Publishing implements ActiveMQServerMessagePlugin {
    private static final Logger LOG = LoggerFactory.getLogger(Publishing.class);

    private final EventServer server;
    private final Router<Target> router;
    private final Hermes hermes;
    private final Dispatch dispatch;
    private final Gate gate;
    private final Authority authority;
    private final Waiting waiting;
    private final Retained retained;
    private final Limits limits;
    private final Refusals refusals;
    private final Headroom headroom = new Headroom(Footprint.ROOM);
    private final Map<Transaction, Set<String>> uncommittedDigests = new ConcurrentHashMap<>();

    public Publishing(
            EventServer server,
            Router<Target> router,
            Hermes hermes,
            Dispatch dispatch,
            Gate gate,
            Authority authority,
            Waiting waiting,
            Retained retained,
            Limits limits) {
        this.waiting = waiting;
        this.retained = retained;
        this.gate = gate;
        this.hermes = hermes;
        this.dispatch = dispatch;
        this.authority = authority;
        this.server = server;
        this.router = router;
        this.limits = limits;
        this.refusals = new Refusals(server, gate, router.tally());
    }

    @Override
    public void beforeMessageRoute(Message message, RoutingContext context, boolean direct, boolean rejectDuplicates)
            throws ActiveMQException {
        try {
            route(message, context, direct);
        } catch (ActiveMQException e) {
            if (!Errand.isDeaf()) {
                throw e;
            }
        }
    }

    private void route(Message message, RoutingContext context, boolean direct) throws ActiveMQException {
        if (context.getTransaction() != null && context.getTransaction().getState() == Transaction.State.ROLLEDBACK) {
            passOver(message, context);
            return;
        }
        SimpleString address = context.getAddress(message);
        if (context.getServerSession() != null
                && Addresses.isReserved(address)
                && !MeshReports.isReport(context.getServerSession(), address)
                && !Arrivals.isArrival(context.getServerSession(), address)) {
            throw Refusals.abort(
                    message,
                    context,
                    new ActiveMQException(ActiveMQExceptionType.ILLEGAL_STATE, "only the node sends to " + address));
        }
        if (context.getServerSession() != null && context.getQueueCount() > 0 && !Addresses.isEvents(address)) {
            Obstacle obstacle = gate.disk(message.isDurable());
            if (obstacle != null) {
                throw Refusals.abort(message, context, refusals.turnAway(address.toString(), obstacle));
            }
        }
        // A message that already has its queue is one of ours, which management is moving back from the dead letters.
        if (!Addresses.isEvents(address) || context.getQueueCount() > 0) {
            return;
        }
        int room = headroom.enter(Incoming.size(message));
        try {
            answer(message, context, direct);
        } finally {
            headroom.leave(room);
        }
    }

    /**
     * A transaction can be rolled back before its last sends are handled, as when its connection is lost. Artemis would store them
     * in it, and keep them for as long as it runs.
     */
    private void passOver(Message message, RoutingContext context) {
        if (message.getDuplicateIDBytes() != null && server.getConfiguration().isPersistIDCache()) {
            // That is stored before any plugin is asked.
            Storing.run(() ->
                    server.getStorageManager().rollback(context.getTransaction().getID()));
        }
        context.clear().setReusable(false);
    }

    private void answer(Message message, RoutingContext context, boolean direct) throws ActiveMQException {
        Incoming incoming = new Incoming(message, context.getServerSession(), limits);
        try {
            take(incoming, context.getTransaction(), direct);
        } catch (RefusedException e) {
            ActiveMQException refusal = refusals.reject(incoming, e);
            // One that is resent has its new copy on the queue now, and must not hold up those that travel with it.
            if (!incoming.isResent()) {
                throw Refusals.abort(message, context, refusal);
            }
        } catch (ActiveMQException e) {
            throw Refusals.abort(message, context, e);
        } catch (Exception | Error e) {
            // Artemis swallows anything but its own exceptions, and would tell the publisher that all went well.
            LOG.error("an event could not be routed", e);
            throw Refusals.abort(message, context, refusals.reject(incoming, Refusals.failure(e)));
        }
    }

    /** Publishes what has come by no session, in a transaction of its own. An obstacle is the cause of what this throws. */
    public void publishAlone(Incoming incoming) throws Exception {
        int room = headroom.enter(Incoming.size(incoming.message()));
        try {
            takeAlone(incoming);
        } finally {
            headroom.leave(room);
        }
    }

    private void takeAlone(Incoming incoming) throws Exception {
        Transaction transaction = new TransactionImpl(server.getStorageManager());
        try {
            take(incoming, transaction, false);
        } catch (Exception | Error e) {
            transaction.rollback();
            if (e instanceof ActiveMQException turnedAway) {
                throw turnedAway;
            }
            if (!(e instanceof RefusedException)) {
                LOG.error("an event could not be routed", e);
            }
            RefusedException refusal = e instanceof RefusedException refused ? refused : Refusals.failure(e);
            ActiveMQException unused = refusals.reject(incoming, refusal);
            throw refusal;
        }
        transaction.commit();
    }

    /** Only what is refused as an event is looked at again, so events pay nothing for the other Hermes messages. */
    private void take(Incoming incoming, @Nullable Transaction theirs, boolean direct) throws Exception {
        refusals.pass(incoming, gate.retirement());
        if (Errand.retains() && incoming.body().length == 0) {
            retained.clear(incoming.address(), router.logins().named(incoming.sender()));
            return;
        }
        Set<String> uncommitted = theirs == null ? Set.of() : uncommittedDigests.getOrDefault(theirs, Set.of());
        Ontology ontology = router.ontology();
        Router.Outcome<Target> outcome;
        try {
            outcome = router.route(incoming, uncommitted);
        } catch (RefusedException e) {
            Optional<String> control = incoming.asText().filter(Hermes::isControl);
            if (control.isPresent() && incoming.isOverHttp()) {
                throw new RefusedException(
                        Code.UNSUPPORTED, "this Hermes message is no event; send it to the broker's port");
            } else if (control.isPresent()) {
                hermes.carryOut(control.get(), incoming, incoming.replyTo());
                server.answerWhenCovered();
                return;
            }
            outcome = reconsider(incoming, ontology, e, uncommitted, theirs);
            if (outcome == null) {
                return;
            }
        }
        // What is resent is on the disk already, and is no more than ontobus.rejected holds.
        if (!incoming.isResent()) {
            if (!waiting.awaitTurn(theirs)) {
                park(incoming, Waiting.UNTRIED, theirs);
                return;
            }
            refusals.pass(incoming, gate.check(outcome, incoming.message().isDurable()));
        }
        publish(incoming, outcome, theirs, direct);
    }

    /** An event may have outrun its type's definition. Null if it now waits for that. */
    private Router.@Nullable Outcome<Target> reconsider(
            Incoming incoming,
            Ontology refuser,
            RefusedException first,
            Set<String> uncommitted,
            @Nullable Transaction theirs)
            throws Exception {
        boolean latest = authority.catchUp(Waiting.mayBeEarly(first));
        Ontology ontology = router.ontology();
        RefusedException refusal = first;
        if (!ontology.equals(refuser)) {
            try {
                return router.route(incoming, uncommitted);
            } catch (RefusedException again) {
                refusal = again;
            }
        }
        if (latest || incoming.isResent() || !Waiting.mayBeEarly(refusal)) {
            throw refusal;
        }
        park(incoming, ontology.version(), theirs);
        return null;
    }

    private void park(Incoming incoming, String refuser, @Nullable Transaction theirs) throws Exception {
        refusals.pass(incoming, gate.waiting(incoming.message().isDurable()));
        Transaction transaction = theirs != null ? theirs : new TransactionImpl(server.getStorageManager());
        try {
            waiting.park(incoming, refuser, transaction);
        } catch (Exception e) {
            if (theirs == null) {
                transaction.rollback();
            }
            throw e;
        }
        if (theirs == null) {
            transaction.commit();
        }
    }

    private void publish(
            Incoming incoming, Router.Outcome<Target> outcome, @Nullable Transaction theirs, boolean direct)
            throws Exception {
        Consignment consignment = new Consignment(outcome);
        List<Router.Accepted> retaining = Errand.retains() ? outcome.accepted() : List.of();
        boolean needsOne = theirs == null
                && (!retaining.isEmpty()
                        || (incoming.message().isDurable()
                                && (incoming.mesh() != null || !dispatch.takesOneStoredMessage(consignment))));
        Transaction ours = needsOne ? new TransactionImpl(server.getStorageManager()) : null;
        Transaction transaction = ours != null ? ours : theirs;
        try {
            dispatch.send(incoming, consignment, transaction, direct);
            if (transaction != null && !retaining.isEmpty()) {
                retained.keep(incoming, retaining, transaction);
            }
        } catch (Exception e) {
            if (ours != null) {
                ours.rollback();
            }
            throw e;
        }
        rememberOnCommit(outcome.digests(), transaction);
        if (ours != null) {
            ours.commit();
        }
    }

    /** An event that is rolled back was never delivered, so sending it again is no repeat. */
    private void rememberOnCommit(Set<String> digests, @Nullable Transaction transaction) {
        if (transaction == null || digests.isEmpty()) {
            router.remember(digests);
            return;
        }
        Set<String> earlier = uncommittedDigests.putIfAbsent(transaction, digests);
        if (earlier != null) {
            earlier.addAll(digests);
            return;
        }
        transaction.addOperation(new TransactionOperationAbstract() {
            @Override
            public void afterCommit(Transaction committed) {
                router.remember(digests);
                uncommittedDigests.remove(committed);
            }

            @Override
            public void afterRollback(Transaction rolledBack) {
                uncommittedDigests.remove(rolledBack);
            }
        });
    }
}
