package org.ontobus.broker.artemis.replaying;

import static java.util.Objects.requireNonNull;

import java.time.InstantSource;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.artemis.addressing.Addresses;
import org.ontobus.broker.artemis.addressing.Target;
import org.ontobus.broker.artemis.bounding.Pressure;
import org.ontobus.broker.artemis.delivering.Landing;
import org.ontobus.broker.artemis.delivering.Lives;
import org.ontobus.broker.artemis.delivering.Members;
import org.ontobus.broker.artemis.delivering.Post;
import org.ontobus.broker.artemis.delivering.SecondCopies;
import org.ontobus.broker.artemis.delivering.Shipping;
import org.ontobus.broker.artemis.embedding.Batch;
import org.ontobus.broker.artemis.embedding.EventServer;
import org.ontobus.broker.artemis.storing.Inbox;
import org.ontobus.broker.grid.Grid;
import org.ontobus.broker.lifecycle.ActiveEvents;
import org.ontobus.broker.lifecycle.ActiveSet;
import org.ontobus.broker.lifecycle.Capacity;
import org.ontobus.broker.routing.Member;
import org.ontobus.broker.routing.Router;
import org.ontobus.broker.routing.Routing;
import org.ontobus.broker.routing.Stamp;
import org.ontobus.broker.routing.Tending;
import org.ontobus.broker.status.LifecycleStatus;
import org.ontobus.ontology.events.Life;

/** Builds the parts that look after the lives of events, and tells them of the subscriptions that ask for it. */
public final class Lifecycle implements Tending<Target>, AutoCloseable {
    public final Lives lives;
    public final Starts starts;

    private final EventServer server;
    private final Router<Target> router;
    private final Grid grid;
    private final Pressure pressure;
    private final Capacity capacity;
    private final InstantSource clock;
    private final ActiveSet active;
    private final Members members;
    private final Holds holds;
    private final Post post;
    public final Handover handover;
    private @Nullable Running running;

    private record Running(Rewriting rewriting, Following following, Sorter sorter, Replayer replayer) {}

    /** Before any subscription is restored. */
    public Lifecycle(
            EventServer server,
            Router<Target> router,
            Grid grid,
            Pressure pressure,
            Shipping shipping,
            SecondCopies copies,
            Capacity capacity,
            InstantSource clock) {
        this.server = server;
        this.router = router;
        this.grid = grid;
        this.pressure = pressure;
        this.capacity = capacity;
        this.clock = clock;
        active = new ActiveSet(capacity, clock, server.shelf::delete);
        members = new Members(shipping.self());
        post = new Post(new Inbox(server, Addresses.LETTERS), shipping);
        lives = new Lives(server, active, members, post, grid.roll(), copies);
        holds = new Holds(server.shelf, grid.roll());
        starts = new Starts(members, active, server.shelf, holds, grid);
        handover = new Handover(members, active, clock);
        server.registerBrokerPlugin(handover);
        router.subscriptions().tendBy(this);
    }

    /** Gives it the way to the subscriptions' queues, and returns what operators use. */
    public ActiveEvents connect(Landing landing, Routing routing) {
        Batch batch = new Batch(server);
        Rewriting rewriting =
                new Rewriting(landing.subscriptions(), server.getStorageManager(), landing.dispatch(), routing);
        Following following = new Following(landing, post, members, server.shelf, rewriting, batch, capacity, clock);
        running = new Running(
                rewriting,
                following,
                new Sorter(server, members, holds, post.letters(), pressure, following, batch),
                new Replayer(server, starts, active, landing.subscriptions(), post, pressure.gate(), grid.roll()));
        return new ActiveEvents(
                active,
                landing.subscriptions(),
                grid,
                clock,
                Replayer::properties,
                landing.interests()::user,
                new Cancelling(server, router, landing.dispatch(), pressure.gate(), routing)::cancel);
    }

    /** Once the node has met the others that are up. */
    public void start() {
        requireNonNull(running).sorter.start();
        running.replayer.start();
    }

    public LifecycleStatus status() {
        Running parts = requireNonNull(running);
        ActiveSet.Counts counts = active.counts();
        return new LifecycleStatus(
                counts.events(),
                counts.bytes(),
                counts.dropped(),
                counts.endings(),
                counts.endingsForgotten(),
                counts.unentitled(),
                parts.following.got.size(),
                parts.following.forgotten(),
                holds.all().size(),
                server.isActive() ? parts.sorter.backlog() : 0,
                parts.rewriting.replayed.sum(),
                parts.rewriting.followed.sum(),
                parts.following.withheld.sum(),
                handover.expired.sum());
    }

    @Override
    public void close() {
        if (running != null) {
            running.replayer.close();
            running.sorter.close();
        }
    }

    @Override
    public long number() {
        return server.shelf.next();
    }

    @Override
    public void joining(Member<Target> member, boolean made) {
        if (member.record().startsActive() && Members.queueOf(member) != null) {
            try {
                starts.joining(member, made);
            } catch (Exception e) {
                throw new IllegalStateException("the start of a subscription could not be stored", e);
            }
        }
        members.add(member);
    }

    @Override
    public void joined(Member<Target> member) {
        if (member.record().startsActive()) {
            starts.joined(member);
        }
    }

    @Override
    public void left(Member<Target> member) {
        members.remove(member);
        if (member.record().startsActive()) {
            starts.left(member);
        }
    }

    @Override
    public boolean isReplayed(Member<Target> member, Stamp stamp, Life life, long number) {
        return member.record().startsActive() && starts.isReplayed(member, stamp, life, number);
    }
}
