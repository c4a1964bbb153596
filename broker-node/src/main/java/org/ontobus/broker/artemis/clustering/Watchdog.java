package org.ontobus.broker.artemis.clustering;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.apache.activemq.artemis.api.core.ActiveMQDisconnectedException;
import org.apache.activemq.artemis.api.core.ActiveMQNotConnectedException;
import org.apache.activemq.artemis.core.client.impl.ClientSessionInternal;
import org.apache.activemq.artemis.core.server.cluster.Bridge;
import org.apache.activemq.artemis.core.server.cluster.impl.BridgeImpl;
import org.ontobus.ontology.engines.PrivateFields;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Revives a bridge that carries nothing though its node answers. Several threads handle one failure of a bridge. If one of them
 * is held up until the bridge has connected again, it closes the new connection, and Artemis, which takes the bridge for
 * connected, never tries again. Such a bridge is told to reconnect; one that is still for any other reason is given up, so that
 * a new one is made. A sound link is never still, since nodes greet each other every second. Safe for any thread.
 */
final class Watchdog {
    static final Duration PATIENCE = Duration.ofSeconds(30);

    /** A node that is not connected is knocked at twice a second, and a sound bridge tries four times. */
    static final int LOOKS_TO_CONNECT = 6;

    /** After a longer gap between two looks, the node was away, or this process was paused. */
    private static final long GAP_NS = TimeUnit.SECONDS.toNanos(10);

    private static final Logger LOG = LoggerFactory.getLogger(Watchdog.class);

    private final LongSupplier ticker;
    private final Executor thread;
    private final Map<UUID, Stillness> links = new HashMap<>();
    private final java.lang.reflect.Field noticeSession =
            PrivateFields.open(BridgeImpl.class, "sessionConsumer", ClientSessionInternal.class);

    private static final class Stillness {
        long confirmed = -1;
        long sinceNs;
        long lookedNs;
        long patienceNs;
        long looksUnconnected;
    }

    Watchdog(LongSupplier ticker, Executor thread) {
        this.ticker = ticker;
        this.thread = thread;
    }

    /** To be called every few seconds while the bridge is connected, or its node answers a knock. */
    synchronized void look(UUID node, Bridge bridge) {
        Stillness link = links.computeIfAbsent(node, unused -> new Stillness());
        long now = ticker.getAsLong();
        long confirmed = bridge.getQueue().getMessagesAcknowledged();
        if (confirmed != link.confirmed) {
            link.confirmed = confirmed;
            link.sinceNs = now;
            link.patienceNs = PATIENCE.toNanos();
        } else if (now - link.lookedNs > GAP_NS) {
            link.sinceNs = now;
        } else if (now - link.sinceNs > link.patienceNs) {
            link.sinceNs = now;
            // One large event may simply need longer on a slow line.
            link.patienceNs *= 2;
            LOG.warn(
                    "the link to the node {} has carried nothing for too long, and is made anew ({})",
                    node,
                    state(bridge));
            // As when a node stops: what is open goes back to the queue before another bridge can be made.
            thread.execute(() -> {
                endWaitForCredit(bridge);
                bridge.failed(new ActiveMQDisconnectedException("the link stands still"));
            });
        }
        link.lookedNs = now;
        link.looksUnconnected = bridge.isConnected() ? 0 : link.looksUnconnected + 1;
        if (link.looksUnconnected == LOOKS_TO_CONNECT) {
            reconnect((BridgeImpl) bridge);
        }
    }

    /**
     * A bridge that connects sends one message, and waits for credit to do so. If the connection ends just then, it waits
     * for ever, with the lock that every handler of a failure needs.
     */
    private void endWaitForCredit(Bridge bridge) {
        try {
            if (noticeSession.get(bridge) instanceof ClientSessionInternal session) {
                session.getProducerCreditManager().close();
            }
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("the field was accessible", e);
        }
    }

    /** On the thread that connects, so that it spoils no attempt that is under way. */
    private static void reconnect(BridgeImpl bridge) {
        bridge.getExecutor().execute(() -> {
            if (bridge.isStarted() && !bridge.isConnected()) {
                bridge.failed(new ActiveMQNotConnectedException("the link has not connected again"));
            }
        });
    }

    /** What tells the causes apart. It takes no lock that a stuck thread may hold. */
    private static String state(Bridge bridge) {
        return (bridge.isConnected() ? "connected" : "not connected")
                + (bridge.getQueue().getConsumerCount() == 0 ? ", off its queue" : "")
                + (bridge instanceof BridgeImpl own && own.isBlockedOnFlowControl() ? ", out of credit" : "")
                + ", " + bridge.getQueue().getDeliveringCount() + " unconfirmed";
    }
}
