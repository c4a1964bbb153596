package org.ontobus.broker.artemis;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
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
import org.ontobus.broker.artemis.clustering.Cluster;
import org.ontobus.broker.artemis.clustering.Network;
import org.ontobus.broker.correlating.Transport;
import org.ontobus.broker.evolution.Authority;
import org.ontobus.broker.evolution.Registry;
import org.ontobus.broker.grid.Grid;
import org.ontobus.broker.hermes.Advertisements;
import org.ontobus.broker.hermes.Hermes;
import org.ontobus.broker.hermes.Subscribers;
import org.ontobus.broker.lifecycle.ActiveEvents;
import org.ontobus.broker.lifecycle.Capacity;
import org.ontobus.broker.local.LocalClient;
import org.ontobus.broker.pressure.Bounds;
import org.ontobus.broker.pressure.Precedents;
import org.ontobus.broker.pressure.Upkeep;
import org.ontobus.broker.querying.Querying;
import org.ontobus.broker.routing.Router;
import org.ontobus.broker.routing.Routing;
import org.ontobus.broker.routing.Subscriptions;
import org.ontobus.broker.sharing.ErrorRelay;
import org.ontobus.broker.sharing.Interests;
import org.ontobus.broker.status.LifecycleStatus;
import org.ontobus.broker.status.Meshes;
import org.ontobus.broker.status.PressureStatus;
import org.ontobus.broker.status.Rejections;
import org.ontobus.broker.status.Resend;
import org.ontobus.broker.storage.HermesStore;
import org.ontobus.broker.storage.Journal;
import org.ontobus.broker.storage.LimitStore;
import org.ontobus.broker.storage.SchemaStore;
import org.ontobus.broker.storage.SubscriptionStore;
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
    private final CountDownLatch stopped = new CountDownLatch(1);
    private final Network network;
    private final Tuning tuning;
    private volatile @Nullable String failure;
    private @Nullable Cluster cluster;
    private @Nullable Mover mover;
    private @Nullable Releaser releaser;
    private @Nullable Lifecycle lifecycle;
    private final Bounds bounds;
    private final Deque<Runnable> stops = new ArrayDeque<>();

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
        this.bounds = bounds;
        this.network = network;
        this.server = server;
        this.expiry = new Expiry(server);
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
            ids.forceNextID(least);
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
        LimitStore limits = new LimitStore(journal());
        Pressure pressure = Pressure.of(server, bounds, freeDisk, limits, wires().links(), grid);
        HermesStore hermesStore = new HermesStore(journal());
        Advertisements advertisements = new Advertisements(hermesStore, grid);
        Router<Target> router = new Router<>(routing, advertisements, new Targets(server, this::isHealthy, pressure));
        Subscriptions<Target> subscriptions = router.subscriptions();
        Interests<Target> interests = new Interests<>(subscriptions, grid, Target.Remote::new);
        Listeners listeners = new Listeners(subscriptions, interests);
        server.registerBrokerPlugin(listeners);
        server.coverBy(grid.board()::whenCovered);
        Registry registry = new Registry(schemas, subscriptions, authority, routing.clock());
        Shipping shipping = new Shipping(wires().links(), grid.roll());
        SecondCopies copies = new SecondCopies(server, router::countRepeat);
        Lifecycle lives = new Lifecycle(server, router, grid, pressure, shipping, copies, capacity, routing.clock());
        lifecycle = lives;
        stops.push(lives::close);
        ReplyDestinations replies = new ReplyDestinations(server);
        Outgoing outgoing = new Outgoing(server.getStorageManager());
        Inbox inbox = new Inbox(server, Addresses.INBOX);
        Dispatch dispatch = new Dispatch(
                server, pressure.backlogs(), outgoing, replies, inbox, shipping, copies, timeline, lives.lives);
        QueryConveyor conveyor = new QueryConveyor(server, router, dispatch.queryInbox, dispatch);
        lives.starts.add(conveyor);
        Subscribing subscribing = new Subscribing(subscriptions, new SubscriptionStore(journal()));
        subscribing.restore(server.getPostOffice().getAllBindings());
        server.registerBrokerPlugin(subscribing);
        Subscribers<Target> subscribers = new Subscribers<>(subscriptions, hermesStore, replies);
        Hermes hermes = new Hermes(registry, subscriptions, advertisements, subscribers);
        server.registerBrokerPlugin(new Departures(advertisements, subscribers));
        Landing landing = new Landing(
                subscriptions, interests, outgoing, dispatch, inbox, shipping, copies, lives.lives, restamp);
        wires().arrivals().onEvent(landing);
        Mover moving = new Mover(server, landing, wires().links(), grid.roll(), pressure.gate());
        mover = moving;
        QueueGuard.install(server, wires().links());

        LocalParts parts =
                new LocalParts(server, subscriptions, subscribers, pressure.backlogs(), new Precedents(grid.board()));
        parts.restore(limits);
        server.registerBrokerPlugin(parts);
        server.registerBrokerPlugin(pressure.backlogs());
        PressureWatch watch = new PressureWatch(server, pressure, subscriptions, wires().links(), grid);
        stops.push(watch::close);
        Briefings briefings = new Briefings(server, router);
        server.registerBrokerPlugin(briefings);
        stops.push(briefings::close);
        stops.push(new Trimmer(server, pressure.backlogs())::close);
        stops.push(new ErrorRelay(grid, subscriptions, target -> ((Target.Remote) target).part())::close);
        Retained retained = new Retained(server, subscriptions, dispatch);
        server.protocols.start(retained::send);
        Waiting waiting = new Waiting(server, outgoing, router::ontology);
        // The registry is held until the rules of a change run too.
        BooleanSupplier informed = () -> registry.holding(grid::isInformed);
        releaser = new Releaser(server, waiting, router, dispatch, authority, informed, routing.limits());
        stops.push(releaser::close);
        Publishing publishing = new Publishing(
                server, router, hermes, dispatch, pressure.gate(), authority, waiting, retained, routing.limits());
        server.registerBrokerPlugin(publishing);
        server.getRemotingService().addIncomingInterceptor(new ConsumerFilters(server));
        server.registerBrokerPlugin(
                new Forgeries(server.getConfiguration().getManagementAddress(), server.checkpoint != null));
        if (server.checkpoint != null) {
            server.registerBrokerPlugin(new Screening(server, server.checkpoint, router::ontology));
            server.getRemotingService().addIncomingInterceptor(new CoreGuard(server, server.checkpoint));
        }
        return new Services(
                router,
                registry,
                advertisements,
                new Resending(server, router, routing.limits())::resend,
                new RuleTransport(server, router, inbox, outgoing, dispatch),
                interests,
                shipping.unwanted::sum,
                moving.moved::sum,
                waiting::count,
                watch::status,
                new Upkeep(grid, subscriptions, interests, parts),
                new Querying.Hooks(conveyor, (name, record) -> subscriptions.addFeed(name, record, new Target.Feed())),
                lives.connect(landing, routing),
                lives::status,
                new Sessionless(
                        server,
                        publishing,
                        subscriptions,
                        listeners,
                        parts,
                        pressure.backlogs(),
                        lives.handover,
                        bounds,
                        routing));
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
        Objects.requireNonNull(mover).start();
        Objects.requireNonNull(releaser).start();
        Objects.requireNonNull(lifecycle).start();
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
        while (!stops.isEmpty()) {
            stops.pop().run();
        }
        if (mover != null) {
            mover.close();
        }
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
