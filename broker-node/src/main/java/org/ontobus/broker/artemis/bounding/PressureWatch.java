package org.ontobus.broker.artemis.bounding;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.activemq.artemis.core.server.Queue;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.artemis.addressing.Addresses;
import org.ontobus.broker.artemis.addressing.Target;
import org.ontobus.broker.artemis.clustering.Links;
import org.ontobus.broker.artemis.embedding.EventServer;
import org.ontobus.broker.grid.Grid;
import org.ontobus.broker.grid.Peer;
import org.ontobus.broker.grid.Threads;
import org.ontobus.broker.pressure.Bounds;
import org.ontobus.broker.pressure.Flags;
import org.ontobus.broker.pressure.Obstacle;
import org.ontobus.broker.routing.Subscriptions;
import org.ontobus.broker.status.Limit;
import org.ontobus.broker.status.Load;
import org.ontobus.broker.status.PressureStatus;
import org.ontobus.ontology.problems.Problem;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Looks at the long backlogs and the disk, several times a second: to page, to warn, and to tell the other nodes what is full. */
public final class PressureWatch implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PressureWatch.class);
    private static final Duration PAUSE = Duration.ofMillis(100);
    private static final Duration LONG_PAUSE = Duration.ofSeconds(5);
    private static final int MOST_WARNINGS = 20;

    private final ScheduledExecutorService thread = Threads.single("pressure");
    private final EventServer server;
    private final Pressure parts;
    private final Subscriptions<Target> subscriptions;
    private final Links links;
    private final Grid grid;
    /** What was logged since the last long pause that had none of it. */
    private final Set<String> logged = new HashSet<>();

    private volatile List<String> warnings = List.of();

    public PressureWatch(
            EventServer server, Pressure parts, Subscriptions<Target> subscriptions, Links links, Grid grid) {
        this.server = server;
        this.parts = parts;
        this.subscriptions = subscriptions;
        this.links = links;
        this.grid = grid;
        search();
        look();
        Threads.repeat(thread, PAUSE, this::look);
        Threads.repeat(thread, LONG_PAUSE, this::search);
        Threads.repeat(thread, IdleTopics.PAUSE, new IdleTopics(server)::sweep);
    }

    public PressureStatus status() {
        Queue dead = server.isActive() ? server.locateQueue(Addresses.DEAD) : null;
        List<String> all = Stream.concat(
                        warnings.stream(), parts.flags().reasons().sorted())
                .toList();
        return new PressureStatus(
                parts.disk().free(),
                parts.gate().refused.sum(),
                parts.backlogs().dropped.sum(),
                dead == null ? 0 : dead.getMessageCount(),
                shortened(all));
    }

    @Override
    public void close() {
        Threads.stop(thread);
    }

    private void look() {
        if (!server.isActive()) {
            return;
        }
        Gate gate = parts.gate();
        Bounds bounds = parts.bounds();
        List<String> found = new ArrayList<>();
        Set<Flags.Flag> flags = new HashSet<>();
        parts.disk().look();
        Optional.ofNullable(parts.disk().warning()).ifPresent(found::add);
        raise(flags, Flags.DISK, gate.disk(true));
        raise(flags, Flags.INBOX, gate.inbox());
        warn(found, () -> gate.describeInbox("rules"), gate.inbox, bounds.inbox());
        warn(found, () -> gate.describeInbox("queries"), gate.queryInbox, bounds.inbox());
        raise(flags, Flags.LETTERS, gate.letters());
        warn(found, gate::describeLetters, gate.letters, bounds.inbox());
        warn(found, gate::describeWaiting, gate.waiting, bounds.waiting());
        links.all().forEach((node, link) -> {
            pageIfLong(link.queue());
            warn(found, () -> gate.describeLink(node), link.queue(), bounds.link());
        });
        for (Peer peer : grid.settings().chain() ? grid.roll().peers() : List.<Peer>of()) {
            raise(flags, Flags.way(peer.id(), true), gate.toward(peer.id(), true));
            raise(flags, Flags.way(peer.id(), false), gate.toward(peer.id(), false));
        }
        parts.backlogs().review().forEach(one -> lookAt(one, found, flags));
        parts.flags().raise(flags);
        List<String> news = found.stream().filter(logged::add).toList();
        shortened(news).forEach(warning -> LOG.warn("{}", Problem.printable(warning)));
        warnings = found;
    }

    private void lookAt(Backlogs.Watched one, List<String> found, Set<Flags.Flag> flags) {
        Backlogs backlogs = parts.backlogs();
        Load load = backlogs.load(one.queue);
        warn(found, () -> backlogs.describe(one), load.percent(), load.limit());
        Obstacle obstacle = backlogs.obstacle(one.queue);
        if (one.target instanceof Target.Reply) {
            pageIfLong(one.queue);
        }
        if (obstacle != null && !grid.isAlone()) {
            (one.target instanceof Target.Reply
                            ? subscriptions.keysOf(one.target)
                            : subscriptions.keyOf(one.queue.getName().toString()).stream())
                    .forEach(key -> raise(flags, Flags.subscription(key), obstacle));
        }
    }

    /** Finds the long backlogs that no event has come to since the start. Artemis counts their pages only a while after it. */
    private void search() {
        if (!server.isActive()) {
            return;
        }
        subscriptions.forEachQueue(target -> {
            Queue queue = Targets.queue(server, target);
            if (queue != null) {
                parts.backlogs().notice(target, queue, queue.getPersistentSize());
            }
        });
        logged.retainAll(new HashSet<>(warnings));
        try {
            server.spools.sweep();
        } catch (Exception e) {
            throw new IllegalStateException("a page store could not be deleted", e);
        }
    }

    /** Artemis charges a body to the address that it was sent to, so it would never find a link's own too large. */
    private void pageIfLong(Queue queue) {
        try {
            if (queue.getPersistentSize() >= parts.bounds().pageAfter()) {
                queue.getPagingStore().startPaging();
            }
        } catch (Exception e) {
            throw new IllegalStateException("a backlog could not be paged", e);
        }
    }

    private static void warn(List<String> found, Supplier<String> what, Queue queue, long bytes) {
        Limit limit = Limit.USUAL.orBytes(bytes);
        warn(found, what, limit.percent(0, queue.getPersistentSize()), limit);
    }

    /** The words hold no changing figure, so that each is logged once. One that drops hovers at its limit, and gets one text for all. */
    private static void warn(List<String> found, Supplier<String> what, int percent, Limit limit) {
        if (percent < Bounds.WARNING_PERCENT) {
            return;
        }
        String over = " is over " + Bounds.WARNING_PERCENT + "% of its limit of " + limit.inWords();
        found.add(what.get()
                + switch (limit.whenFull()) {
                    case REFUSE ->
                        percent < 100
                                ? over + ", at which sends are refused"
                                : " is full, at " + limit.inWords() + ", so sends that need it are refused";
                    case DROP_OLDEST -> over + ", at which it drops its oldest events";
                    case DROP_NEWEST -> over + ", at which it misses new events";
                });
    }

    private static void raise(Set<Flags.Flag> flags, String subject, @Nullable Obstacle obstacle) {
        if (obstacle != null) {
            flags.add(new Flags.Flag(subject, obstacle));
        }
    }

    private static List<String> shortened(List<String> all) {
        return all.size() <= MOST_WARNINGS
                ? all
                : Stream.concat(
                                all.stream().limit(MOST_WARNINGS),
                                Stream.of(all.size() - MOST_WARNINGS
                                        + " more backlogs are full or nearly; see ontobus status --sort backlog"))
                        .toList();
    }
}
