package org.ontobus.broker.artemis;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.function.BiFunction;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.activemq.artemis.api.core.ActiveMQBuffer;
import org.apache.activemq.artemis.api.core.ActiveMQBuffers;
import org.apache.activemq.artemis.api.core.ActiveMQSecurityException;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.persistence.impl.journal.AbstractJournalStorageManager;
import org.apache.activemq.artemis.core.persistence.impl.journal.BatchingIDGenerator;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.access.Logins;
import org.ontobus.broker.access.User;
import org.ontobus.broker.artemis.addressing.Addresses;
import org.ontobus.broker.artemis.briefing.MeshReports;
import org.ontobus.broker.artemis.clustering.Cluster;
import org.ontobus.broker.artemis.clustering.Network;
import org.ontobus.broker.artemis.embedding.Confirming;
import org.ontobus.broker.artemis.embedding.DeadLetters;
import org.ontobus.broker.artemis.embedding.EventBindings;
import org.ontobus.broker.artemis.embedding.EventServer;
import org.ontobus.broker.artemis.embedding.Expiry;
import org.ontobus.broker.artemis.embedding.Flushes;
import org.ontobus.broker.artemis.embedding.StoreLock;
import org.ontobus.broker.artemis.guarding.Senders;
import org.ontobus.broker.artemis.publishing.RejectedBrowser;
import org.ontobus.broker.artemis.storing.ArtemisJournal;
import org.ontobus.broker.artemis.storing.Bodies;
import org.ontobus.broker.correlating.Transport;
import org.ontobus.broker.evolution.Authority;
import org.ontobus.broker.evolution.Registry;
import org.ontobus.broker.grid.Grid;
import org.ontobus.broker.hermes.Advertisements;
import org.ontobus.broker.lifecycle.ActiveEvents;
import org.ontobus.broker.lifecycle.Capacity;
import org.ontobus.broker.local.LocalClient;
import org.ontobus.broker.pressure.Bounds;
import org.ontobus.broker.pressure.Upkeep;
import org.ontobus.broker.querying.Querying;
import org.ontobus.broker.routing.Router;
import org.ontobus.broker.routing.Routing;
import org.ontobus.broker.sharing.Interests;
import org.ontobus.broker.status.LifecycleStatus;
import org.ontobus.broker.status.Meshes;
import org.ontobus.broker.status.PressureStatus;
import org.ontobus.broker.status.Rejections;
import org.ontobus.broker.status.Resend;
import org.ontobus.broker.storage.Journal;
import org.ontobus.broker.storage.SchemaStore;
import org.ontobus.correlation.queries.talking.Timeline;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The embedded Artemis. It is started, then given its routing, and only then listens, so no event meets a half-built index. */
public final class Broker implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Broker.class);

    private static final int POLL_MS = 50;
    private static final long IDS_PER_MS = 1 << 14;

    private final EventServer server;
    private final Expiry expiry;
    private final Takeover takeover;
    private final CountDownLatch stopped = new CountDownLatch(1);
    private final Network network;
    private final Tuning tuning;
    private volatile @Nullable String failure;
    private @Nullable Cluster cluster;

    /** What works on the event addresses, once they are taken over. */
    public record Services(
            Router<?> router,
            Registry registry,
            Advertisements advertisements,
            BiFunction<Resend, User, Resend.Outcome> resend,
            Transport transport,
            Interests<?> interests,
            LongSupplier unwanted,
            LongSupplier moved,
            LongSupplier waiting,
            Supplier<PressureStatus> pressure,
            Upkeep upkeep,
            Querying.Hooks queries,
            ActiveEvents active,
            Supplier<LifecycleStatus> lifecycle,
            LocalClient client) {}

    private Broker(EventServer server, Network network, Bounds bounds, Tuning tuning) {
        this.tuning = tuning;
        this.network = network;
        this.server = server;
        this.expiry = new Expiry(server);
        this.takeover = new Takeover(server, bounds, this::isHealthy);
    }

    /** Returns once it holds the journal. While the other of its pair does, {@code waiting} is run again and again. */
    public static Broker start(
            String name,
            Path data,
            Network network,
            boolean backup,
            Runnable waiting,
            int rejectedCapacity,
            int lateCapacity,
            Duration expiryScan,
            Logins logins,
            Tuning tuning,
            Bounds bounds)
            throws InterruptedException {
        Configuration settings = Settings.of(name, data, rejectedCapacity, lateCapacity, bounds);
        tuning.applyTo(settings);
        settings.setHAPolicyConfiguration(StoreLock.policy(backup));
        Broker broker = new Broker(new EventServer(settings, network, bounds, logins), network, bounds, tuning);
        ActiveMQServer server = broker.server;
        server.registerBrokerPlugin(new Senders());
        server.registerBrokerPlugin(new EventBindings.Installer(server));
        server.registerBrokerPlugin(new Flushes());
        server.registerBrokerPlugin(new Confirming());
        server.registerBrokerPlugin(new DeadLetters(bounds.deliveries()));
        server.registerActivationFailureListener(broker::fail);
        server.registerIOCriticalErrorListener((cause, message, file) -> broker.fail(cause));
        InProcessThreads.retain(broker);
        try {
            server.start();
        } catch (Exception e) {
            broker.fail(e);
        }
        try {
            broker.awaitActivation(waiting);
        } catch (InterruptedException | RuntimeException e) {
            broker.close();
            throw e;
        }
        if (!broker.isHealthy()) {
            broker.close();
            throw new RefusedException(Problem.of(
                            Code.UNAVAILABLE,
                            "the journal cannot be opened: "
                                    + Objects.requireNonNullElse(broker.failure, "see the log"))
                    .in(data.toString()));
        }
        broker.expiry.start(expiryScan);
        broker.cluster = new Cluster(server, network, broker.server.doorkeeper, Bodies::read);
        return broker;
    }

    /**
     * Has the ids of messages go on from the time. Other nodes know a link's repeats by these ids, so they would silently
     * drop the new events of a node that runs on an older copy of its folder.
     */
    public void numberFrom(Instant now) {
        BatchingIDGenerator ids =
                (BatchingIDGenerator) ((AbstractJournalStorageManager) server.getStorageManager()).getIDGenerator();
        long least = now.toEpochMilli() * IDS_PER_MS;
        if (ids.getCurrentID() < least - IDS_PER_MS) {
            // After forceNextID the checkpoint would stay behind, and each id would store and sync another.
            ActiveMQBuffer checkpoint = ActiveMQBuffers.fixedBuffer(Long.BYTES);
            BatchingIDGenerator.createIDEncodingSupport(least).encode(checkpoint);
            ids.loadState(least, checkpoint);
        }
    }

    public Journal journal() {
        return new ArtemisJournal(server.getStorageManager());
    }

    public Cluster wires() {
        return Objects.requireNonNull(cluster);
    }

    /**
     * Takes over the event addresses, with the durable subscriptions that the journal holds.
     *
     * @param freeDisk tells how many bytes are free where the data is
     * @param restamp makes what another node's rules have taken of an event this node's own
     */
    public Services route(
            Routing routing,
            SchemaStore schemas,
            Grid grid,
            Authority authority,
            Capacity capacity,
            LongSupplier freeDisk,
            UnaryOperator<byte[]> restamp,
            Timeline timeline) {
        return takeover.build(
                wires(), journal(), routing, schemas, grid, authority, capacity, freeDisk, restamp, timeline);
    }

    public Rejections rejections(Limits limits, Supplier<Ontology> ontology) {
        return new RejectedBrowser(server, limits, ontology);
    }

    /** Starts hearing what gateways report. */
    public Meshes meshes(Limits limits, InstantSource clock) {
        Meshes meshes = new Meshes(clock);
        server.registerBrokerPlugin(new MeshReports(meshes, limits));
        return meshes;
    }

    /** Starts taking the other nodes. */
    public void listen() {
        try {
            server.getRemotingService()
                    .createAcceptor(tuning.applyTo(network.acceptor()))
                    .start();
        } catch (Exception e) {
            throw new RefusedException(
                    Code.UNAVAILABLE,
                    "cannot listen on port " + network.bound().port() + " of "
                            + network.bound().host() + ": " + reason(e) + "; choose another port or host");
        }
    }

    /** Starts taking clients too. */
    public void open() {
        takeover.start();
        server.doorkeeper.open();
    }

    /** Ends a user's connections. */
    public void disconnect(String user) {
        server.getSessions().stream()
                .filter(session -> user.equals(session.getValidatedUser()))
                .map(ServerSession::getRemotingConnection)
                .distinct()
                .forEach(connection -> {
                    server.getRemotingService().removeConnection(connection.getID());
                    connection.fail(new ActiveMQSecurityException("the user is removed, or has a new password"));
                });
    }

    public boolean isHealthy() {
        return failure == null && server.isActive();
    }

    public long rejectedDropped() {
        Queue rejected = isHealthy() ? server.locateQueue(Addresses.REJECTED) : null;
        return rejected == null ? 0 : rejected.getMessagesReplaced();
    }

    public Optional<String> awaitStop() throws InterruptedException {
        stopped.await();
        return Optional.ofNullable(failure);
    }

    @Override
    public void close() {
        server.activation.cancelled = true;
        expiry.close();
        takeover.close();
        if (cluster != null) {
            cluster.close();
        }
        server.prepareToStop();
        try {
            server.stop();
        } catch (Exception e) {
            LOG.error("the broker did not stop cleanly", e);
        } finally {
            server.protocols.close();
            InProcessThreads.release(this);
            stopped.countDown();
        }
    }

    private void awaitActivation(Runnable waiting) throws InterruptedException {
        while (failure == null) {
            Thread activator = server.activation.activator;
            if (activator == null) {
                Thread.sleep(1);
                continue;
            }
            activator.join(POLL_MS);
            if (!activator.isAlive()) {
                return;
            } else if (server.activation.waiting) {
                waiting.run();
            }
        }
    }

    private void fail(Throwable cause) {
        failure = reason(cause);
        stopped.countDown();
    }

    private static String reason(Throwable e) {
        Throwable root = e;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        return Objects.requireNonNullElse(root.getMessage(), root.getClass().getSimpleName())
                .replaceFirst("^bind.*: ", "");
    }
}
