package org.ontobus.broker.artemis;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.artemis.addressing.Addresses;
import org.ontobus.broker.artemis.addressing.Target;
import org.ontobus.broker.artemis.bounding.Pressure;
import org.ontobus.broker.artemis.bounding.PressureWatch;
import org.ontobus.broker.artemis.bounding.Targets;
import org.ontobus.broker.artemis.bounding.Trimmer;
import org.ontobus.broker.artemis.briefing.Briefings;
import org.ontobus.broker.artemis.clustering.Cluster;
import org.ontobus.broker.artemis.correlating.QueryConveyor;
import org.ontobus.broker.artemis.correlating.RuleTransport;
import org.ontobus.broker.artemis.delivering.Dispatch;
import org.ontobus.broker.artemis.delivering.Landing;
import org.ontobus.broker.artemis.delivering.Mover;
import org.ontobus.broker.artemis.delivering.ReplyDestinations;
import org.ontobus.broker.artemis.delivering.Screening;
import org.ontobus.broker.artemis.delivering.SecondCopies;
import org.ontobus.broker.artemis.delivering.Shipping;
import org.ontobus.broker.artemis.embedding.EventServer;
import org.ontobus.broker.artemis.guarding.CoreGuard;
import org.ontobus.broker.artemis.guarding.Forgeries;
import org.ontobus.broker.artemis.guarding.QueueGuard;
import org.ontobus.broker.artemis.local.Sessionless;
import org.ontobus.broker.artemis.messages.Outgoing;
import org.ontobus.broker.artemis.publishing.Publishing;
import org.ontobus.broker.artemis.publishing.Releaser;
import org.ontobus.broker.artemis.publishing.Resending;
import org.ontobus.broker.artemis.publishing.Retained;
import org.ontobus.broker.artemis.publishing.Waiting;
import org.ontobus.broker.artemis.replaying.Lifecycle;
import org.ontobus.broker.artemis.storing.Inbox;
import org.ontobus.broker.artemis.subscribing.ConsumerFilters;
import org.ontobus.broker.artemis.subscribing.Departures;
import org.ontobus.broker.artemis.subscribing.Listeners;
import org.ontobus.broker.artemis.subscribing.LocalParts;
import org.ontobus.broker.artemis.subscribing.Subscribing;
import org.ontobus.broker.evolution.Authority;
import org.ontobus.broker.evolution.Registry;
import org.ontobus.broker.grid.Grid;
import org.ontobus.broker.hermes.Advertisements;
import org.ontobus.broker.hermes.Hermes;
import org.ontobus.broker.hermes.Subscribers;
import org.ontobus.broker.lifecycle.Capacity;
import org.ontobus.broker.pressure.Bounds;
import org.ontobus.broker.pressure.Precedents;
import org.ontobus.broker.pressure.Upkeep;
import org.ontobus.broker.querying.Querying;
import org.ontobus.broker.routing.Router;
import org.ontobus.broker.routing.Routing;
import org.ontobus.broker.routing.Subscriptions;
import org.ontobus.broker.sharing.ErrorRelay;
import org.ontobus.broker.sharing.Interests;
import org.ontobus.broker.storage.HermesStore;
import org.ontobus.broker.storage.Journal;
import org.ontobus.broker.storage.LimitStore;
import org.ontobus.broker.storage.SchemaStore;
import org.ontobus.broker.storage.SubscriptionStore;
import org.ontobus.correlation.queries.talking.Timeline;

/** Builds the parts that work on the event addresses, fits them into the server, and starts and stops their threads. */
final class Takeover implements AutoCloseable {
    private final EventServer server;
    private final Bounds bounds;
    private final BooleanSupplier healthy;
    private final Deque<Runnable> stops = new ArrayDeque<>();
    private @Nullable Mover mover;
    private @Nullable Releaser releaser;
    private @Nullable Lifecycle lifecycle;

    Takeover(EventServer server, Bounds bounds, BooleanSupplier healthy) {
        this.server = server;
        this.bounds = bounds;
        this.healthy = healthy;
    }

    /** Artemis calls its plugins in the order in which they are registered here. */
    Broker.Services build(
            Cluster wires,
            Journal journal,
            Routing routing,
            SchemaStore schemas,
            Grid grid,
            Authority authority,
            Capacity capacity,
            LongSupplier freeDisk,
            UnaryOperator<byte[]> restamp,
            Timeline timeline) {
        LimitStore limits = new LimitStore(journal);
        Pressure pressure = Pressure.of(server, bounds, freeDisk, limits, wires.links(), grid);
        HermesStore hermesStore = new HermesStore(journal);
        Advertisements advertisements = new Advertisements(hermesStore, grid);
        Router<Target> router = new Router<>(routing, advertisements, new Targets(server, healthy, pressure));
        Subscriptions<Target> subscriptions = router.subscriptions();
        Interests<Target> interests = new Interests<>(subscriptions, grid, Target.Remote::new);
        Listeners listeners = new Listeners(subscriptions, interests);
        server.registerBrokerPlugin(listeners);
        server.coverBy(grid.board()::whenCovered);
        Registry registry = new Registry(schemas, subscriptions, authority, routing.clock());
        Shipping shipping = new Shipping(wires.links(), grid.roll());
        SecondCopies copies = new SecondCopies(server, router.tally()::repeat);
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
        Subscribing subscribing = new Subscribing(subscriptions, new SubscriptionStore(journal));
        subscribing.restore(server.getPostOffice().getAllBindings());
        server.limitSelectors(routing.limits());
        server.registerBrokerPlugin(subscribing);
        Subscribers<Target> subscribers = new Subscribers<>(subscriptions, hermesStore, replies);
        Hermes hermes = new Hermes(registry, subscriptions, advertisements, subscribers);
        server.registerBrokerPlugin(new Departures(advertisements, subscribers));
        Landing landing = new Landing(
                subscriptions, interests, outgoing, dispatch, inbox, shipping, copies, lives.lives, restamp);
        wires.arrivals().onEvent(landing);
        Mover moving = new Mover(server, landing, wires.links(), grid.roll(), pressure.gate());
        mover = moving;
        QueueGuard.install(server, wires.links());

        LocalParts parts =
                new LocalParts(server, subscriptions, subscribers, pressure.backlogs(), new Precedents(grid.board()));
        parts.restore(limits);
        server.registerBrokerPlugin(parts);
        server.registerBrokerPlugin(pressure.backlogs());
        PressureWatch watch = new PressureWatch(server, pressure, subscriptions, wires.links(), grid);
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
        return new Broker.Services(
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

    void start() {
        Objects.requireNonNull(mover).start();
        Objects.requireNonNull(releaser).start();
        Objects.requireNonNull(lifecycle).start();
    }

    /** Stops as much as has been built. */
    @Override
    public void close() {
        while (!stops.isEmpty()) {
            stops.pop().run();
        }
        if (mover != null) {
            mover.close();
        }
    }
}
