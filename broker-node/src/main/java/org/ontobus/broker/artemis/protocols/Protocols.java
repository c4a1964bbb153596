package org.ontobus.broker.artemis.protocols;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.mqtt.MqttDecoder;
import io.netty.util.ReferenceCountUtil;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.BaseInterceptor;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.protocol.mqtt.MQTTConnection;
import org.apache.activemq.artemis.core.protocol.mqtt.MQTTProtocolHandler;
import org.apache.activemq.artemis.core.protocol.mqtt.MQTTProtocolManager;
import org.apache.activemq.artemis.core.protocol.mqtt.MQTTProtocolManagerFactory;
import org.apache.activemq.artemis.core.protocol.mqtt.MQTTStateManager;
import org.apache.activemq.artemis.core.protocol.mqtt.MQTTUtil;
import org.apache.activemq.artemis.core.protocol.stomp.StompProtocolManagerFactory;
import org.apache.activemq.artemis.core.remoting.impl.netty.NettyConnection;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.apache.activemq.artemis.core.server.ServerConsumer;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.core.server.impl.AddressInfo;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerAddressPlugin;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerConnectionPlugin;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerMessagePlugin;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.apache.activemq.artemis.protocol.amqp.broker.ActiveMQProtonRemotingConnection;
import org.apache.activemq.artemis.protocol.amqp.broker.ProtonProtocolManagerFactory;
import org.apache.activemq.artemis.spi.core.protocol.ProtocolManager;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;

/** Fits the protocols into a server, and each new connection with what its protocol needs. */
public final class Protocols
        implements ActiveMQServerConnectionPlugin, ActiveMQServerMessagePlugin, ActiveMQServerAddressPlugin {
    /** The last of a connection's handlers, which is Artemis'. */
    private static final String LAST = "handler";

    private static final io.netty.util.AttributeKey<RemotingConnection> CONNECTION =
            io.netty.util.AttributeKey.valueOf(Protocols.class, "connection");

    private final ActiveMQServer server;
    private final Events events;

    private volatile Consumer<SimpleString> retained = queue -> {};

    /** What the protocols need of the node. */
    interface Events {
        /** Whether it is routed by the index. */
        boolean owns(SimpleString address);

        /** Sends the retained events that match to the subscription with this queue. */
        void sendRetained(SimpleString queue);
    }

    /** Before the server starts. */
    @SuppressWarnings("rawtypes")
    public Protocols(ActiveMQServer server, Predicate<SimpleString> isEvents) {
        this.server = server;
        events = new Events() {
            @Override
            public boolean owns(SimpleString address) {
                return isEvents.test(address);
            }

            @Override
            public void sendRetained(SimpleString queue) {
                retained.accept(queue);
            }
        };
        server.registerBrokerPlugin(this);
        server.addProtocolManagerFactory(new ProtonProtocolManagerFactory() {
            @Override
            public ProtocolManager createProtocolManager(
                    ActiveMQServer host,
                    Map<String, Object> parameters,
                    List<BaseInterceptor> in,
                    List<BaseInterceptor> out) {
                return Deferred.of(
                        () -> super.createProtocolManager(host, parameters, in, out), (manager, pipeline) -> {});
            }
        });
        server.addProtocolManagerFactory(new StompProtocolManagerFactory() {
            @Override
            public ProtocolManager createProtocolManager(
                    ActiveMQServer host,
                    Map<String, Object> parameters,
                    List<BaseInterceptor> in,
                    List<BaseInterceptor> out) {
                return Deferred.of(
                        () -> super.createProtocolManager(host, parameters, in, out),
                        (manager, pipeline) -> pipeline.addLast(new StompFrames.Closer()));
            }
        });
        server.addProtocolManagerFactory(new MQTTProtocolManagerFactory() {
            @Override
            public ProtocolManager createProtocolManager(
                    ActiveMQServer host,
                    Map<String, Object> parameters,
                    List<BaseInterceptor> in,
                    List<BaseInterceptor> out) {
                return Deferred.of(
                        () -> super.createProtocolManager(host, parameters, in, out), Protocols.this::fitMqtt);
            }
        });
    }

    /** Once the server has started, and before it listens. */
    public void start(Consumer<SimpleString> sendRetained) {
        retained = sendRetained;
        StompFrames.install(server, events);
    }

    /** Once the server has stopped, which Artemis would keep in a static map. */
    public void close() {
        MQTTStateManager.removeInstance(server);
    }

    @Override
    public void afterCreateConnection(RemotingConnection connection) {
        if (!(connection.getTransportConnection() instanceof NettyConnection netty)) {
            return;
        }
        ChannelPipeline pipeline = netty.getChannel().pipeline();
        netty.getChannel().attr(CONNECTION).set(connection);
        if (pipeline.get("http-decoder") != null || pipeline.get("websocket-handler") != null) {
            // Artemis takes every protocol inside HTTP too, so any page in a browser could be a client.
            ChannelHandlerContext decoder = pipeline.context(MqttDecoder.class);
            pipeline.addBefore(decoder == null ? LAST : decoder.name(), null, new ChannelInboundHandlerAdapter() {
                @Override
                public void channelRead(ChannelHandlerContext context, Object bytes) {
                    ReferenceCountUtil.release(bytes);
                    var unused = context.close();
                }
            });
        } else if (connection instanceof ActiveMQProtonRemotingConnection amqp) {
            amqp.getAmqpConnection().getHandler().addEventHandler(new AmqpLinks(amqp.getAmqpConnection(), events));
        }
    }

    /** One client that took an event address for a queue would keep the others from subscribing to it. */
    @Override
    public void beforeAddAddress(AddressInfo address, boolean reload) {
        if (events.owns(address.getName())) {
            address.setRoutingTypes(EnumSet.of(RoutingType.MULTICAST));
        }
    }

    @Override
    public void beforeUpdateAddress(SimpleString address, EnumSet<RoutingType> types) {
        if (events.owns(address)) {
            types.remove(RoutingType.ANYCAST);
            types.add(RoutingType.MULTICAST);
        }
    }

    @Override
    public void beforeSend(
            ServerSession session, Transaction transaction, Message message, boolean direct, boolean noAutoCreate) {
        if (session.getRemotingConnection() instanceof MQTTConnection
                && (Boolean.TRUE.equals(message.removeProperty(MQTTUtil.MQTT_MESSAGE_RETAIN_KEY))
                        || Errand.retains())) {
            message.putBooleanProperty(MqttDeliveries.RETAINED, true);
        }
    }

    @Override
    public void onSendException(
            ServerSession session,
            Transaction transaction,
            Message message,
            boolean direct,
            boolean noAutoCreate,
            Exception cause)
            throws ActiveMQException {
        if (cause instanceof ActiveMQException refusal) {
            ActiveMQException instead = Errand.refused(String.valueOf(message.getAddress()), refusal);
            if (!instead.equals(refusal)) {
                throw instead;
            }
        }
    }

    @Override
    public void beforeDeliver(ServerConsumer consumer, MessageReference reference) {
        if (isMqtt(consumer)) {
            MqttDeliveries.begin(consumer, reference.getMessage());
        }
    }

    @Override
    public void afterDeliver(ServerConsumer consumer, MessageReference reference) {
        if (isMqtt(consumer)) {
            MqttDeliveries.end();
        }
    }

    /** Makes an MQTT subscriber get it as a retained message. */
    public static void markRetained(Message message) {
        message.putBooleanProperty(MQTTUtil.MQTT_MESSAGE_RETAIN_INITIAL_DISTRIBUTION_KEY, true);
    }

    static <T> T unchecked(Callable<T> call) {
        try {
            return call.call();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    private static boolean isMqtt(ServerConsumer consumer) {
        return consumer.getConnectionProtocolName().startsWith(MQTTProtocolManagerFactory.MQTT_PROTOCOL_NAME);
    }

    private void fitMqtt(ProtocolManager<?, ?> manager, ChannelPipeline pipeline) {
        Supplier<String> client =
                () -> pipeline.channel().attr(CONNECTION).get().getClientID();
        pipeline.replace(
                MQTTProtocolHandler.class,
                null,
                new MqttHandler(server, (MQTTProtocolManager) manager, pipeline.channel(), client, events));
    }
}
