package org.ontobus.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.Node;
import org.ontobus.broker.status.Status;
import org.ontobus.cli.jms.Client;
import org.ontobus.manet.Delivery;
import org.ontobus.manet.Peer;
import org.ontobus.manet.Publication;
import org.ontobus.manet.Selection;
import org.ontobus.manet.gateway.Gateway;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;

/**
 * The demo's mesh, in this process and on loopback: gauge 7 hears only gauge 8, which hears the gateway, as does the
 * responder while in range. None of them is given a schema. Any thread may close it.
 */
public final class DemoMesh implements AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1";
    private static final Duration PAUSE = Duration.ofMillis(10);

    private final Path data;
    private final List<Peer> peers = new ArrayList<>();
    private final Peer near;
    private final Peer far;
    private final Gateway gateway;
    private final BlockingQueue<Delivery> incidents = new LinkedBlockingQueue<>();
    private @Nullable Peer responder;
    private boolean closed;

    DemoMesh(String url, Path data) {
        this.data = data;
        near = start(Peer.builder().name("gauge-8").port(0));
        far = start(Peer.builder().name("gauge-7").port(0).neighbour(LOOPBACK, near.port()));
        gateway = Gateway.builder(Client.forGateway(url, null), data.resolve("gateway"))
                .mesh("valley")
                .name("gateway")
                .port(0)
                .neighbour(LOOPBACK, near.port())
                .start();
    }

    /** The gateway's. */
    int port() {
        return gateway.port();
    }

    /** Has a reading's own gauge publish it, and gives its identity. Throws a {@link RefusedException} if that refuses it. */
    String send(String reading) {
        return gaugeOf(reading).publish(Publication.of(reading).durable()).id();
    }

    /** Publishes a reading that nobody wants, and tells whether it stayed off the air. */
    boolean sendInVain(String reading) {
        Peer gauge = gaugeOf(reading);
        LongSupplier withheld = () -> gauge.counters().getOrDefault("withheld.events", 0L);
        LongSupplier sent = () -> gauge.counters().getOrDefault("sent.events", 0L);
        long withheldBefore = withheld.getAsLong();
        long sentBefore = sent.getAsLong();
        gauge.publish(reading);
        await(
                "the gauge kept its reading",
                () -> withheld.getAsLong() > withheldBefore || sent.getAsLong() > sentBefore);
        return withheld.getAsLong() > withheldBefore;
    }

    /** Starts the responder's peer on its folder, with its durable subscription. */
    void bringResponder() {
        responder = start(Peer.builder()
                .name("responder")
                .data(data.resolve("responder"))
                .port(0)
                .neighbour(LOOPBACK, gateway.port()));
        responder.subscribe(Selection.of("FloodIncident").durable("incidents"), incidents::add);
    }

    /** Waits until the node keeps the responder's events. The gateway's first subscription for it may not be the durable one. */
    void awaitRegistered(Node node) {
        await(
                "the gateway did not hear of the responder",
                () -> node.status().subscriptions().stream().anyMatch(Status.SubscriptionStatus::durable));
    }

    void sendResponderAway() {
        requireNonNull(responder).close(Duration.ZERO);
    }

    /** Waits until the gateway has let go of an event, because a later one has superseded it. */
    void awaitSuperseded() {
        await(
                "the gateway got no second revision",
                () -> gateway.status().counts().containsKey("dropped.superseded"));
    }

    /** The next that the responder gets, in JSON-LD. */
    byte[] nextIncident() {
        await("the responder got no incident", () -> !incidents.isEmpty());
        return incidents.remove().text().getBytes(UTF_8);
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            peers.forEach(peer -> peer.close(Duration.ZERO));
            gateway.close();
        }
    }

    private Peer gaugeOf(String reading) {
        return reading.contains("\"id\": 8") ? near : far;
    }

    private synchronized Peer start(Peer.Builder builder) {
        if (closed) {
            throw new RefusedException(Code.UNAVAILABLE, "the demo is stopping");
        }
        Peer peer = builder.patience(FloodStory.LONGEST_WAIT).start();
        peers.add(peer);
        return peer;
    }

    private static void await(String otherwise, BooleanSupplier condition) {
        long deadline = System.nanoTime() + FloodStory.LONGEST_WAIT.toNanos();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - deadline > 0) {
                throw new RefusedException(Code.INTERNAL, otherwise);
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
    }
}
