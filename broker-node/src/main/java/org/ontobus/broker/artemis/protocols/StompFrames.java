package org.ontobus.broker.artemis.protocols;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.protocol.stomp.ActiveMQStompException;
import org.apache.activemq.artemis.core.protocol.stomp.Stomp;
import org.apache.activemq.artemis.core.protocol.stomp.StompConnection;
import org.apache.activemq.artemis.core.protocol.stomp.StompFrame;
import org.apache.activemq.artemis.core.protocol.stomp.StompFrameInterceptor;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.QueueQueryResult;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;
import org.jspecify.annotations.Nullable;

/** Prepares STOMP's frames for the event addresses, and puts the reason for a refusal into its {@code ERROR}. */
final class StompFrames {
    private static final String TOPIC = "/topic/";
    private static final int MOST_HEADER_CHARS = 1000;
    private static final List<String> NAMES = List.of(
            Stomp.Headers.Subscribe.DURABLE_SUBSCRIPTION_NAME,
            "durable-subscriber-name",
            Stomp.Headers.Subscribe.ACTIVEMQ_DURABLE_SUBSCRIPTION_NAME);

    private final ActiveMQServer server;
    private final Protocols.Events events;

    /** The first for each connection, which an {@code ERROR} ends. */
    private final Map<RemotingConnection, String> reasons = Collections.synchronizedMap(new java.util.WeakHashMap<>());

    private StompFrames(ActiveMQServer server, Protocols.Events events) {
        this.server = server;
        this.events = events;
    }

    static void install(ActiveMQServer server, Protocols.Events events) {
        StompFrames frames = new StompFrames(server, events);
        server.getRemotingService().addIncomingInterceptor((StompFrameInterceptor) frames::coming);
        server.getRemotingService().addOutgoingInterceptor((StompFrameInterceptor) frames::going);
    }

    /** No interceptor hears when a frame has been handled, and the thread goes on to other connections. */
    static final class Closer extends ChannelInboundHandlerAdapter {
        @Override
        public void channelRead(ChannelHandlerContext context, Object bytes) {
            try {
                context.fireChannelRead(bytes);
            } finally {
                Errand.end();
            }
        }
    }

    private boolean coming(StompFrame frame, RemotingConnection connection) {
        Errand.end();
        String given = Objects.toString(frame.getHeader(Stomp.Headers.Send.DESTINATION), "");
        String address = given.startsWith(TOPIC) ? given.substring(TOPIC.length()) : given;
        boolean ours = events.owns(SimpleString.of(address));
        String selector = "";
        if (ours) {
            frame.getHeadersMap().put(Stomp.Headers.Send.DESTINATION, address);
            if (frame.getCommand().equals(Stomp.Commands.SUBSCRIBE)) {
                selector = takeSelector(frame, connection);
                String obstacle = makeWay(frame, (StompConnection) connection, address, selector);
                if (obstacle != null) {
                    reasons.putIfAbsent(connection, obstacle);
                    // Artemis refuses this, in its turn.
                    frame.getHeadersMap().put(Stomp.Headers.Subscribe.SELECTOR, "");
                }
            }
        }
        Errand errand = Errand.begin((unused, refusal) -> {
            reasons.putIfAbsent(connection, String.valueOf(refusal.getMessage()));
            return refusal;
        });
        errand.selectors.put(address, selector);
        return true;
    }

    private boolean going(StompFrame frame, RemotingConnection connection) {
        if (frame.getCommand().equals(Stomp.Responses.MESSAGE)) {
            StompDeliveries.secure(frame, (StompConnection) connection);
        }
        String reason = frame.getCommand().equals(Stomp.Responses.ERROR) ? reasons.remove(connection) : null;
        if (reason == null) {
            return true;
        }
        // A frame's headers cannot be taken back.
        StompConnection stomp = (StompConnection) connection;
        StompFrame error = stomp.getFrameHandler().createStompFrame(Stomp.Responses.ERROR);
        String line = reason.lines().findFirst().orElse("");
        error.addHeader(Stomp.Headers.Error.MESSAGE, line.substring(0, Math.min(line.length(), MOST_HEADER_CHARS)));
        error.addHeader(Stomp.Headers.CONTENT_TYPE, "text/plain;charset=utf-8");
        if (frame.hasHeader(Stomp.Headers.Response.RECEIPT_ID)) {
            error.addHeader(Stomp.Headers.Response.RECEIPT_ID, frame.getHeader(Stomp.Headers.Response.RECEIPT_ID));
        }
        error.setByteBody(reason.getBytes(UTF_8));
        error.setNeedsDisconnect(true);
        stomp.getManager().send(stomp, error);
        return false;
    }

    private static String takeSelector(StompFrame frame, RemotingConnection connection) {
        String selector = Objects.toString(frame.getHeadersMap().remove(Stomp.Headers.Subscribe.SELECTOR), "");
        boolean noLocal = false;
        for (String name : List.of(Stomp.Headers.Subscribe.NO_LOCAL, Stomp.Headers.Subscribe.ACTIVEMQ_NO_LOCAL)) {
            noLocal |= Boolean.parseBoolean(frame.getHeadersMap().remove(name));
        }
        return noLocal ? Errand.notFrom(selector, connection.getID().toString()) : selector;
    }

    /** As in JMS, another topic or selector ends a durable subscription, where Artemis would ignore them. Says why it cannot, or null. */
    private @Nullable String makeWay(StompFrame frame, StompConnection connection, String address, String selector) {
        if (address.contains("::") && !selector.isEmpty()) {
            return "a subscription that is named by its queue takes no selector";
        }
        String name = NAMES.stream()
                .map(frame::getHeader)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        if (name == null || !connection.isValid() || connection.getClientID() == null) {
            return null;
        }
        QueueQueryResult old =
                Protocols.unchecked(() -> server.queueQuery(SimpleString.of(connection.getClientID() + "." + name)));
        if (!old.isExists()
                || (address.equals(old.getAddress().toString())
                        && selector.equals(Objects.toString(old.getFilterString(), "")))) {
            return null;
        } else if (old.getConsumerCount() > 0) {
            return "the subscription " + name + " is in use, with another topic or selector";
        }
        try {
            connection.unsubscribe(null, name);
            return null;
        } catch (ActiveMQStompException e) {
            return "the subscription " + name + " has another topic or selector, and cannot be ended";
        }
    }
}
