package org.ontobus.manet.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.jms.ConnectionFactory;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.RadioBuilder;
import org.ontobus.manet.aggregation.language.Queries;
import org.ontobus.manet.aggregation.language.Query;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.host.Shelf;
import org.ontobus.manet.station.StationSettings;
import org.ontobus.manet.storing.DiskShelf;
import org.ontobus.manet.udp.Runner;
import org.ontobus.manet.udp.UdpSettings;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.problems.Problem;

/**
 * Joins a mesh to a node, both ways, and carries only what the other side wants. It runs until it is closed, also while the
 * node cannot be reached. Safe for any thread.
 *
 * <pre>{@code
 * try (Gateway gateway = Gateway.builder(factory, Path.of("gateway-data")).mesh("valley").start()) { ... }
 * }</pre>
 */
public final class Gateway implements AutoCloseable {
    private static final String SHELVED_NAME = "gateway/name";

    private final DiskShelf shelf;
    private final Sides sides;
    private final Uplink uplink;
    private final String name;

    /**
     * How it fares. Counts start at zero when it does.
     *
     * @param trouble why the uplink is down, or null while it is up
     * @param gridInterests how many interests of the grid it subscribes to on the mesh
     * @param subscriptions how many subscriptions it has at the node
     * @param waiting the events that wait for the node
     * @param underway how many durable events wait for peers
     * @param kept the events that peers can fetch
     * @param counts what it has done, and what it has dropped, by reason
     */
    public record Status(
            @Nullable String trouble,
            int gridInterests,
            int subscriptions,
            Store waiting,
            int underway,
            Store kept,
            Map<String, Long> counts) {}

    /** What one of its stores holds. */
    public record Store(int events, long bytes) {}

    private Gateway(Builder settings, DiskShelf shelf) {
        this.shelf = shelf;
        name = settings.station.name().isEmpty() ? lastingName(shelf) : settings.station.name();
        Semaphore wake = new Semaphore(0);
        AtomicReference<Function<Runner, Sides>> parts = new AtomicReference<>();
        Runner runner = Runner.start(
                settings.udp, settings.station.named(name), new Edition(Schemas.NONE.compile()), shelf, station -> {
                    Upward upward = new Upward(station, settings.uplinkBytes, wake::release);
                    Downward downward = new Downward(station, settings.fullBytes, settings.peerBytes, wake::release);
                    Briefing briefing = new Briefing(station, upward);
                    Tallies.start(station, briefing, upward, settings.aggregates);
                    Wishing wishing = new Wishing(station);
                    parts.set(started ->
                            new Sides(started, briefing, upward, downward, wishing, new Audience(started.counters())));
                });
        sides = Objects.requireNonNull(parts.get()).apply(runner);
        uplink = new Uplink(
                settings.factory,
                settings.mesh,
                name,
                Uplink.Login.of(settings.user, settings.password, settings.secret),
                sides,
                wake);
    }

    /**
     * Begins the settings of a gateway.
     *
     * @param factory makes connections to the node. They should neither reconnect by themselves, nor fetch messages ahead,
     *     which would let others pass an urgent one: with Artemis, add {@code consumerWindowSize=0} to the URL.
     * @param data where it keeps what must outlast a restart; made if it is missing
     */
    public static Builder builder(ConnectionFactory factory, Path data) {
        return new Builder(factory, data);
    }

    public String name() {
        return name;
    }

    /** The UDP port that it listens on. */
    public int port() {
        return sides.runner().port();
    }

    /** Where it listens, such as {@code udp://10.0.0.255:6161 on wlan0}. */
    public String place() {
        return sides.runner().place();
    }

    /** Waits, for no longer than this, until its first try to reach the node has succeeded or failed. */
    public void awaitFirstTry(Duration patience) throws InterruptedException {
        uplink.awaitFirstTry(patience);
    }

    /** Throws a {@link RefusedException} if the grid's ontology is known by now, and one of these is wrong there. */
    @ApiStatus.Internal
    public void check(Queries queries) {
        Edition grid = sides.briefing().edition();
        if (grid != null) {
            var unused = Query.all(queries, grid);
        }
    }

    public Status status() {
        Map<String, Long> counts = sides.runner().counters().snapshot();
        counts.putAll(sides.audience().faults());
        counts.values().removeIf(count -> count == 0);
        return sides.runner()
                .call(station -> new Status(
                        uplink.trouble(),
                        sides.upward().interests(),
                        uplink.subscriptions(),
                        store(sides.upward().stock()),
                        station.custody().outstanding(),
                        store(sides.downward().kept()),
                        counts));
    }

    /** What waits stays on the disk, and its durable subscriptions stay at the node. */
    @Override
    public void close() {
        uplink.close();
        sides.runner().close();
        shelf.close();
    }

    private static Store store(Stock stock) {
        return new Store(stock.size(), stock.bytes());
    }

    private static String lastingName(Shelf shelf) {
        byte[] name = shelf.get(SHELVED_NAME);
        if (name == null) {
            name = ("gateway-" + HexFormat.of().toHexDigits(new SecureRandom().nextInt())).getBytes(UTF_8);
            shelf.put(SHELVED_NAME, name);
            shelf.sync();
        }
        return new String(name, UTF_8);
    }

    /** The settings of a gateway, each with a default. With no name, it makes one up and keeps that in its folder. */
    public static final class Builder implements RadioBuilder<Builder> {
        @ApiStatus.Internal
        public static final String USUAL_MESH = "mesh";

        @ApiStatus.Internal
        public static final long USUAL_STORE_BYTES = 256L << 20;

        private final ConnectionFactory factory;
        private final Path data;
        private UdpSettings udp = UdpSettings.DEFAULT;
        private StationSettings station = StationSettings.DEFAULT;
        private Queries aggregates = Queries.NONE;
        private String mesh = USUAL_MESH;
        private String secret = "";
        private String user = "";
        private String password = "";
        private long uplinkBytes = USUAL_STORE_BYTES;
        private long peerBytes = USUAL_STORE_BYTES;
        private long fullBytes = USUAL_STORE_BYTES;

        private Builder(ConnectionFactory factory, Path data) {
            this.factory = factory;
            this.data = data;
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

        /** The same for all gateways of one mesh, and for no others. */
        public Builder mesh(String value) {
            if (!value.matches("[\\w-]{1,64}")) {
                throw new IllegalArgumentException("mesh is '" + Problem.printable(value)
                        + "', but must be 1 to 64 ASCII letters, digits, - and _");
            }
            mesh = value;
            return this;
        }

        /** The grid's, which a node on another machine asks for. */
        public Builder secret(String value) {
            secret = value;
            return this;
        }

        /** For a node with users, in place of the secret: a user with the right {@code gateway}. An empty name is none. */
        public Builder login(String name, String itsPassword) {
            user = name;
            password = itsPassword;
            return this;
        }

        /**
         * The aggregate queries that it asks the mesh each epoch. It publishes the results as events.
         *
         * @throws RefusedException with the place, if one is malformed
         */
        public Builder aggregates(String queries) {
            return aggregates(Queries.parse("", queries));
        }

        @ApiStatus.Internal
        public Builder aggregates(Queries value) {
            aggregates = value;
            return this;
        }

        /** How much may wait for the node. */
        public Builder uplinkStore(long bytes) {
            uplinkBytes = bytes;
            return this;
        }

        /** How much may wait for durable peers. More stays with the node. */
        public Builder peerStore(long bytes) {
            peerBytes = bytes;
            return this;
        }

        /** How much of the grid's events it keeps for peers to fetch. */
        public Builder fetchStore(long bytes) {
            fullBytes = bytes;
            return this;
        }

        /**
         * Joins the mesh, and does not wait for the node.
         *
         * @throws RefusedException if the folder, an interface or the port cannot be had
         */
        public Gateway start() {
            DiskShelf shelf = DiskShelf.open(data);
            try {
                return new Gateway(this, shelf);
            } catch (RuntimeException e) {
                shelf.close();
                throw e;
            }
        }
    }
}
