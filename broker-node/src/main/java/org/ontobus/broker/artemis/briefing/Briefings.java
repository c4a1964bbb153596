package org.ontobus.broker.artemis.briefing;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.message.impl.CoreMessage;
import org.apache.activemq.artemis.core.persistence.impl.journal.LargeServerMessageImpl;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.RoutingContext;
import org.apache.activemq.artemis.core.server.ServerConsumer;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.core.server.impl.RoutingContextImpl;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerConsumerPlugin;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.access.User;
import org.ontobus.broker.artemis.addressing.Addresses;
import org.ontobus.broker.artemis.guarding.Gateways;
import org.ontobus.broker.artemis.messages.Outgoing;
import org.ontobus.broker.briefing.Briefs;
import org.ontobus.broker.grid.Threads;
import org.ontobus.broker.routing.Router;

/**
 * Sends each listener on {@code ontobus.interests} and {@code ontobus.ontology} the present state, and again whenever that
 * changes. While there is none, nothing runs.
 */
public final class Briefings implements ActiveMQServerConsumerPlugin, AutoCloseable {
    private static final long PAUSE_NS = TimeUnit.MILLISECONDS.toNanos(200);
    /** How many times as long as a round took the thread then rests, so that churn takes a tenth of a core at most. */
    private static final int REST = 9;

    private static final long LONGEST_REST_NS = TimeUnit.SECONDS.toNanos(5);

    private final ActiveMQServer server;
    private final Router<?> router;
    private final Map<ServerConsumer, Listener> listeners = new ConcurrentHashMap<>();
    private final ScheduledExecutorService thread = Threads.single("briefings");
    private final Runnable round = Threads.guarded(this::round);
    /** Null while the rounds have stopped. Used by the thread alone. */
    private @Nullable Briefs briefs;

    private static final class Listener {
        final Queue queue;
        final String mesh;
        final User user;
        String told = "";

        Listener(Queue queue, String mesh, User user) {
            this.user = user;
            this.queue = queue;
            this.mesh = mesh;
        }
    }

    public Briefings(ActiveMQServer server, Router<?> router) {
        this.server = server;
        this.router = router;
        ((ScheduledThreadPoolExecutor) thread).setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    @Override
    public void afterCreateConsumer(ServerConsumer consumer) {
        SimpleString address = consumer.getQueue().getAddress();
        if (!consumer.isBrowseOnly() && (address.equals(Addresses.INTERESTS) || address.equals(Addresses.ONTOLOGY))) {
            ServerSession session = server.getSessionByID(consumer.getSessionID());
            String mesh = Gateways.meshOf(session);
            User user = router.logins().named(session == null ? "" : Objects.toString(session.getValidatedUser(), ""));
            listeners.put(consumer, new Listener(consumer.getQueue(), Objects.requireNonNullElse(mesh, ""), user));
            thread.execute(this::greet);
        }
    }

    @Override
    public void afterCloseConsumer(ServerConsumer consumer, boolean failed) {
        listeners.remove(consumer);
    }

    @Override
    public void close() {
        listeners.clear();
        Threads.stop(thread);
    }

    private void greet() {
        if (briefs == null) {
            briefs = new Briefs(router);
            repeat();
        } else {
            round.run();
        }
    }

    private void repeat() {
        if (listeners.isEmpty()) {
            briefs = null;
            return;
        }
        long startNs = System.nanoTime();
        round.run();
        long restNs = Math.min(LONGEST_REST_NS, REST * (System.nanoTime() - startNs));
        var unused = thread.schedule(this::repeat, Math.max(PAUSE_NS, restNs), TimeUnit.NANOSECONDS);
    }

    private void round() {
        Briefs current = Objects.requireNonNull(briefs);
        current.keepOnly(
                listeners.values().stream().map(listener -> listener.mesh).collect(Collectors.toSet()));
        for (Listener listener : listeners.values()) {
            String text = listener.queue.getAddress().equals(Addresses.ONTOLOGY)
                    ? current.schemas()
                    : current.interests(listener.mesh, listener.user);
            if (!text.equals(listener.told)) {
                send(text, listener.queue);
                listener.told = text;
            }
        }
    }

    private void send(String text, Queue queue) {
        CoreMessage message = Outgoing.text(text);
        message.setMessageID(server.getStorageManager().generateID());
        message.setAddress(queue.getAddress()).setDurable(false).setRoutingType(queue.getRoutingType());
        RoutingContext context = new RoutingContextImpl(null);
        context.addQueue(queue.getAddress(), queue);
        try {
            server.getPostOffice()
                    .processRoute(
                            LargeServerMessageImpl.checkLargeMessage(message, server.getStorageManager()),
                            context,
                            false);
        } catch (Exception e) {
            throw new IllegalStateException("a listener on " + queue.getAddress() + " could not be told", e);
        }
    }
}
