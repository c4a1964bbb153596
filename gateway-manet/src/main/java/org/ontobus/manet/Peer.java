package org.ontobus.manet;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.aggregation.language.Queries;
import org.ontobus.manet.custody.CustodySettings;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.fetching.Fetcher;
import org.ontobus.manet.host.MemoryShelf;
import org.ontobus.manet.host.Shelf;
import org.ontobus.manet.lives.Lifeline;
import org.ontobus.manet.station.Station;
import org.ontobus.manet.station.StationSettings;
import org.ontobus.manet.storing.DiskShelf;
import org.ontobus.manet.udp.Runner;
import org.ontobus.manet.udp.UdpSettings;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/**
 * A node of a mesh, which publishes, subscribes, and relays for the others. Safe for any thread.
 *
 * <pre>{@code
 * try (Peer peer = Peer.builder().name("gauge-7").on("wlan0").start()) {
 *     peer.subscribe("Hazard", "severity = 'Severe'", event -> System.out.println(event.text()));
 *     peer.publish(reading);
 * }
 * }</pre>
 *
 * It keeps the JVM alive until it is closed. Bad input is answered with a {@link RefusedException}.
 */
public final class Peer implements AutoCloseable {
    @ApiStatus.Internal
    public static final Duration USUAL_PATIENCE = Duration.ofSeconds(15);

    /** What can be read in a small heap, and is about what the mesh can carry. */
    @ApiStatus.Internal
    public static final int USUAL_MAX_EVENT_BYTES = 2 << 20;

    /** However great the hurry, a handler gets this long to end, so that its event is acknowledged. */
    private static final Duration LEAST_FOR_HANDLERS = Duration.ofSeconds(2);

    private final Runner runner;
    private final @Nullable DiskShelf disk;
    /** Ends the fetches that are under way when the peer leaves. */
    private final Set<Runnable> fetches = ConcurrentHashMap.newKeySet();

    private final Inbox inbox = Inbox.start();
    private final Publishing publishing;
    private final Duration patience;
    private final Consumer<Problem> warnings;
    private final AtomicBoolean closed = new AtomicBoolean();

    /** Only the station's thread uses it. */
    private final List<Subscription> subscriptions = new ArrayList<>();

    /** Only the station's thread uses it. */
    private final List<Aggregation> aggregations = new ArrayList<>();

    private Peer(Builder settings, Runner runner, @Nullable DiskShelf disk) {
        this.runner = runner;
        this.disk = disk;
        patience = settings.patience;
        warnings = Objects.requireNonNullElse(
                settings.warnings, problem -> runner.faults().warn(problem.toString()));
        publishing = new Publishing(runner, inbox, patience, settings.maxEventBytes);
    }

    /** With no more said, the peer has no schemas, and meets the other peers of this machine on loopback. */
    public static Builder builder() {
        return new Builder();
    }

    public Published publish(String document) {
        return publish(Publication.of(document));
    }

    public Published publish(byte[] document) {
        return publish(Publication.of(document));
    }

    /**
     * Reads and validates a document, and queues its events for the mesh and for this peer's own subscriptions. It waits, within
     * the peer's {@link Builder#patience patience}, for an unknown type's definition, and while the radio is far behind.
     *
     * @throws RefusedException with what is wrong with the document
     */
    public Published publish(Publication publication) {
        return publishing.publish(publication);
    }

    /** The selector is as in JMS, and may be empty. */
    public Subscription subscribe(String type, String selector, Consumer<Delivery> handler) {
        return subscribe(Selection.of(type).where(selector), handler);
    }

    /**
     * Calls the handler with each event that matches. All of a peer's handlers run on one thread, which is not the protocol's.
     * A subscription to a type that is unknown here waits for the mesh to bring its definition. A durable event is
     * acknowledged when the handler returns, and comes again if that throws. A {@code CancellationException} does
     * that without counting as a fault.
     *
     * @throws RefusedException if the type is known, and the filter is wrong
     */
    public Subscription subscribe(Selection selection, Consumer<Delivery> handler) {
        Subscription subscription = new Subscription(runner, inbox, selection, handler, warnings);
        runner.execute(station -> {
            String name = selection.durableName();
            if (name != null && disk == null && station.settings().name().isEmpty()) {
                throw new RefusedException(
                        Code.BAD_CONFIGURATION, "a peer needs a name or a data folder to subscribe durably");
            }
            checkClosed(name);
            subscription.open(station);
            subscriptions.removeIf(Subscription::isClosed);
            subscriptions.add(subscription);
        });
        return subscription;
    }

    /** Ends a durable subscription that is not open, so that nothing more is kept for it. The peer must stay for others to hear of that. */
    public void unsubscribe(String name) {
        runner.execute(station -> {
            checkClosed(name);
            Lifeline.forget(station.host(), name);
            station.custody().unsubscribe(name);
        });
    }

    private void checkClosed(@Nullable String name) {
        if (subscriptions.stream().anyMatch(each -> each.isOpenAs(name))) {
            throw new IllegalStateException("the durable subscription " + name + " is open");
        }
    }

    /**
     * Gets an event in full from a gateway that has sent it, abridged or not. It waits within the peer's patience for each part.
     *
     * @return empty if no gateway in reach has it
     * @throws RefusedException if no gateway answers
     */
    public Optional<Delivery> fetch(String id) {
        CompletableFuture<Fetcher.Result> done = new CompletableFuture<>();
        Runnable abort = () -> done.complete(new Fetcher.Result.Failed("this peer has left the mesh"));
        fetches.add(abort);
        try {
            runner.execute(station -> station.fetcher().fetch(id, patience, done::complete));
            if (closed.get()) {
                abort.run();
            }
            Fetcher.Result result = done.join();
            if (result instanceof Fetcher.Result.Failed failed) {
                throw new RefusedException(
                        Problem.of(Code.UNAVAILABLE, "the event cannot be fetched: " + failed.reason())
                                .withFound(id));
            }
            return result instanceof Fetcher.Result.Found found
                    ? Optional.of(new Delivery(found.envelope(), Format.JSONLD))
                    : Optional.empty();
        } finally {
            fetches.remove(abort);
        }
    }

    /**
     * Asks the mesh aggregate queries, such as {@code SELECT AVG(metres) FROM Reading EVERY 30s}, and calls the handler with
     * each epoch's result, on the thread of all handlers. One about a type that is unknown here waits for its definition.
     *
     * @throws RefusedException with the place, if a query is wrong
     */
    public Aggregation aggregate(String queries, Consumer<AggregateResult> handler) {
        return aggregate(Queries.parse("", queries), handler);
    }

    @ApiStatus.Internal
    public Aggregation aggregate(Queries queries, Consumer<AggregateResult> handler) {
        Aggregation aggregation = new Aggregation(runner, inbox, handler, warnings);
        runner.execute(station -> {
            aggregation.open(station, queries);
            aggregations.removeIf(Aggregation::isClosed);
            aggregations.add(aggregation);
        });
        return aggregation;
    }

    /** Waits until all that it published and its own receipts are out, or has made no headway for this long, and tells what is left. */
    public Backlog drain(Duration headway) {
        return publishing.drain(headway);
    }

    /** How many other nodes it has heard in the last ten seconds. An idle mesh is silent. */
    public int neighbours() {
        return runner.call(station -> station.link().neighbours().size());
    }

    /** What it has done, by name, and under {@code dropped.REASON} what it has dropped. Those that are 0 are left out. */
    public NavigableMap<String, Long> counters() {
        return runner.counters().snapshot();
    }

    /** The UDP port that it listens on. */
    public int port() {
        return runner.port();
    }

    /** Where it listens, such as {@code udp://10.0.0.255:6161 on wlan0}. */
    public String place() {
        return runner.place();
    }

    /** {@link #drain Drains} within its patience, lets its handlers finish, and leaves the mesh. */
    @Override
    public void close() {
        close(patience);
    }

    /** The same with another patience. What is left, and is not kept in its folder, is counted as dropped. */
    public void close(Duration headway) {
        if (closed.getAndSet(true)) {
            return;
        }
        fetches.forEach(Runnable::run);
        try (disk;
                runner) {
            runner.execute(station -> aggregations.forEach(Aggregation::close));
            Backlog left = drain(headway);
            countDropped(
                    "unsent-at-close", runner.call(station -> station.outbox().atBestEffort()));
            countDropped("unconfirmed-at-close", disk == null ? left.unconfirmed() + left.unclaimed() : 0);
            countDropped("unhandled-at-close", inbox.close(Collections.max(List.of(headway, LEAST_FOR_HANDLERS))));
        }
    }

    private void countDropped(String reason, int events) {
        for (int i = 0; i < events; i++) {
            runner.counters().drop(reason);
        }
    }

    private void watch(Station station) {
        station.editions().onChange(() -> subscriptions.forEach(each -> each.review(station.editions())));
        station.editions().onChange(() -> aggregations.forEach(each -> each.review(station)));
        station.multicast().onQuery(query -> {
            if (aggregations.stream().anyMatch(Aggregation::isWaiting)) {
                query.advert().editions().forEach(id -> station.definitions().obtain(id, query.origin()));
            }
        });
    }

    /** A peer's settings. A wrong value gives an {@link IllegalArgumentException} at once. */
    public static final class Builder implements RadioBuilder<Builder> {
        private UdpSettings udp = UdpSettings.DEFAULT;
        private StationSettings station = StationSettings.DEFAULT;
        private Schemas schemas = Schemas.NONE;
        private CustodySettings custody = CustodySettings.DEFAULT;
        private @Nullable Path data;
        private Duration patience = USUAL_PATIENCE;
        private int maxEventBytes = USUAL_MAX_EVENT_BYTES;
        private @Nullable Consumer<Problem> warnings;

        private Builder() {}

        /** Files or folders, as for a node. It obtains whatever else it needs from the mesh. */
        public Builder schemas(Path... paths) {
            return schemas(Schemas.read(List.of(paths)));
        }

        public Builder schemas(Schemas value) {
            schemas = value;
            return this;
        }

        /** Where its durable events and subscriptions, and the schemas that it has obtained, outlast a restart. Made if it is missing. */
        public Builder data(Path folder) {
            data = folder;
            return this;
        }

        /** Whether it takes others' durable events along, to hand them over wherever it comes. */
        public Builder carry(boolean carrying) {
            custody = custody.carrying(carrying);
            return this;
        }

        /** The most that it keeps of its own durable events, and again of those it carries: by default 10,000 and 16 MiB. */
        public Builder store(int events, long bytes) {
            custody = custody.holding(events, bytes);
            return this;
        }

        /** How many of its events may wait in memory, for company or for the radio: by default 10,000. */
        public Builder outbox(int events) {
            station = station.holding(events);
            return this;
        }

        @Override
        public Builder name(String name) {
            station = station.named(name);
            return this;
        }

        @Override
        public Builder port(int port) {
            udp = udp.at(port);
            return this;
        }

        @Override
        public Builder on(String... interfaces) {
            udp = udp.on(List.of(interfaces));
            return this;
        }

        @Override
        public Builder group(String address) {
            udp = udp.toGroup(address);
            return this;
        }

        @Override
        public Builder neighbour(String host, int port) {
            udp = udp.andNeighbour(host, port);
            return this;
        }

        @Override
        public Builder mtu(int bytes) {
            station = station.with(station.link().withMtu(bytes));
            return this;
        }

        @Override
        public Builder rate(int bytesPerSecond) {
            station = station.with(station.link().withRate(bytesPerSecond));
            return this;
        }

        @Override
        public Builder key(String secret) {
            station = station.with(station.link().withKey(secret));
            return this;
        }

        @Override
        public Builder queryPeriod(Duration period) {
            station = station.querying(period);
            return this;
        }

        /** How long publishing waits for a definition or for room, and closing for headway. By default it is 15 seconds. */
        public Builder patience(Duration value) {
            if (value.isNegative() || value.toDays() > 365) {
                throw new IllegalArgumentException("patience is " + value + ", but must be from zero to a year");
            }
            patience = value;
            return this;
        }

        /** The largest document that it reads, by default 2 MiB. */
        public Builder maxEventBytes(int bytes) {
            if (bytes < 1 || bytes > Limits.DEFAULT.eventBytes()) {
                throw new IllegalArgumentException("max-event-bytes is " + bytes + ", but on a peer must be from 1 to "
                        + Limits.DEFAULT.eventBytes());
            }
            maxEventBytes = bytes;
            return this;
        }

        /** Is told what is doubtful in its schemas and subscriptions, which is otherwise logged. */
        public Builder onWarning(Consumer<Problem> listener) {
            warnings = listener;
            return this;
        }

        /** Throws a {@link RefusedException} if the schemas are wrong, or the folder, an interface or the port cannot be had. */
        public Peer start() {
            Ontology ontology = schemas.compile();
            DiskShelf disk = data == null ? null : DiskShelf.open(data);
            Peer peer;
            try {
                Shelf shelf = disk == null ? new MemoryShelf() : disk;
                peer = new Peer(
                        this,
                        Runner.start(
                                udp,
                                station,
                                new Edition(ontology),
                                shelf,
                                made -> made.custody().configure(custody)),
                        disk);
            } catch (RuntimeException e) {
                if (disk != null) {
                    disk.close();
                }
                throw e;
            }
            peer.runner.execute(peer::watch);
            ontology.warnings().forEach(peer.warnings);
            return peer;
        }
    }
}
