package org.ontobus.broker.artemis.protocols;

import io.netty.channel.Channel;
import io.netty.channel.ChannelConfig;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.mqtt.MqttConnAckMessage;
import io.netty.handler.codec.mqtt.MqttConnAckVariableHeader;
import io.netty.handler.codec.mqtt.MqttConnectMessage;
import io.netty.handler.codec.mqtt.MqttConnectReturnCode;
import io.netty.handler.codec.mqtt.MqttFixedHeader;
import io.netty.handler.codec.mqtt.MqttMessage;
import io.netty.handler.codec.mqtt.MqttMessageBuilders;
import io.netty.handler.codec.mqtt.MqttMessageIdAndPropertiesVariableHeader;
import io.netty.handler.codec.mqtt.MqttProperties;
import io.netty.handler.codec.mqtt.MqttPubReplyMessageVariableHeader;
import io.netty.handler.codec.mqtt.MqttPublishMessage;
import io.netty.handler.codec.mqtt.MqttQoS;
import io.netty.handler.codec.mqtt.MqttSubAckMessage;
import io.netty.handler.codec.mqtt.MqttSubAckPayload;
import io.netty.handler.codec.mqtt.MqttSubscribeMessage;
import io.netty.handler.codec.mqtt.MqttSubscribePayload;
import io.netty.handler.codec.mqtt.MqttSubscriptionOption;
import io.netty.handler.codec.mqtt.MqttTopicSubscription;
import io.netty.handler.codec.mqtt.MqttUnsubAckMessage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.activemq.artemis.api.core.ActiveMQSecurityException;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.protocol.mqtt.MQTTProtocolHandler;
import org.apache.activemq.artemis.core.protocol.mqtt.MQTTProtocolManager;
import org.apache.activemq.artemis.core.protocol.mqtt.MQTTReasonCodes;
import org.apache.activemq.artemis.core.protocol.mqtt.MQTTSessionState;
import org.apache.activemq.artemis.core.protocol.mqtt.MQTTStateManager;
import org.apache.activemq.artemis.core.protocol.mqtt.MQTTUtil;
import org.apache.activemq.artemis.core.protocol.mqtt.SubscriptionItem;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.QueueQueryResult;
import org.jspecify.annotations.Nullable;

/**
 * One MQTT connection. Artemis takes its packets one at a time in {@link #act}, and answers from any thread. It answers only a security
 * exception without closing the connection, so each refusal passes as one, and gets its own code on the way out.
 */
final class MqttHandler extends MQTTProtocolHandler {
    /** While more waits to be published, the socket is not read. Artemis would queue without end. */
    private static final long MOST_WAITING_BYTES = 1 << 20;

    private static final int PACKET_BYTES = 512;
    private static final int ANSWER_BYTES = 64;

    private final ActiveMQServer server;
    private final MQTTStateManager states;
    private final ChannelConfig socket;
    private final OrderedWrites deliveries;
    private final Protocols.Events events;
    private final Map<SimpleString, MqttDeliveries.Wish> wishes = new ConcurrentHashMap<>();

    /** By address. They are answered on the thread that finds them. */
    private final Map<String, MqttRefusal> refusals = new ConcurrentHashMap<>();

    private final Map<Integer, MqttRefusal> refusedEvents = new ConcurrentHashMap<>();
    private final Supplier<String> client;
    private volatile @Nullable MQTTSessionState state;
    private volatile boolean five;
    private volatile boolean wantsReasons = true;
    private volatile boolean replacing;
    /** Of the subscribing under way: the filters asked for, those that Artemis is shown, and those that are owed the retained events. */
    private List<String> subscribing = List.of();

    private List<String> shown = List.of();
    private final List<String> starting = new ArrayList<>();
    private long waitingBytes;

    MqttHandler(
            ActiveMQServer server,
            MQTTProtocolManager manager,
            Channel channel,
            Supplier<String> client,
            Protocols.Events events) {
        super(server, manager);
        this.server = server;
        socket = channel.config();
        deliveries = new OrderedWrites(channel, server.getStorageManager());
        this.client = client;
        this.events = events;
        states = manager.getStateManager();
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object packet) {
        if (packet instanceof MqttPublishMessage publish) {
            account(weight(publish));
        }
        super.channelRead(context, packet);
    }

    @Override
    public void act(MqttMessage packet) {
        MQTTSessionState session = state;
        long weight = packet instanceof MqttPublishMessage publish ? weight(publish) : 0;
        try {
            if (packet instanceof MqttConnectMessage connect) {
                five = connect.variableHeader().version() == 5;
                wantsReasons = !Objects.equals(
                        0,
                        number(
                                connect.variableHeader().properties(),
                                MqttProperties.MqttPropertyType.REQUEST_PROBLEM_INFORMATION));
                super.act(packet);
            } else if (session != null && packet instanceof MqttPublishMessage publish) {
                publish(publish, session);
            } else if (session != null && packet instanceof MqttSubscribeMessage subscribe) {
                subscribe(subscribe, session);
            } else {
                super.act(packet);
                if (session != null && packet instanceof io.netty.handler.codec.mqtt.MqttUnsubscribeMessage) {
                    noteWishes(session);
                }
            }
        } finally {
            Errand.end();
            account(-weight);
        }
    }

    @Override
    protected void sendToClient(MqttMessage packet) {
        MQTTSessionState session = state;
        if (packet instanceof MqttConnAckMessage ack
                && ack.variableHeader().connectReturnCode() == MqttConnectReturnCode.CONNECTION_ACCEPTED) {
            super.sendToClient(welcome(ack));
        } else if (session == null) {
            super.sendToClient(packet);
        } else if (packet instanceof MqttPublishMessage publish) {
            deliveries.write(
                    MqttDeliveries.rewrite(publish, wishes, five, five ? session.getClientMaxPacketSize() : 0));
        } else if (packet instanceof MqttSubAckMessage ack) {
            // Before the answer, so that no event which is published after that overtakes them.
            starting.stream()
                    .filter(filter -> session.getSubscriptionItem(filter) != null)
                    .forEach(filter -> events.sendRetained(MqttTopics.queue(filter, session.getClientId())));
            super.sendToClient(explained(ack, session));
        } else if (packet.variableHeader() instanceof MqttPubReplyMessageVariableHeader reply
                && reply.reasonCode() == MQTTReasonCodes.NOT_AUTHORIZED) {
            MqttRefusal refusal = refusedEvents.remove(reply.messageId());
            super.sendToClient(
                    refusal == null
                            ? packet
                            : new MqttMessage(
                                    packet.fixedHeader(),
                                    new MqttPubReplyMessageVariableHeader(
                                            reply.messageId(), refusal.code(), refusal.properties(room(session)))));
        } else if (!(replacing && packet instanceof MqttUnsubAckMessage)) {
            super.sendToClient(packet);
        }
    }

    /** Runs before the session's subscriptions are resumed. */
    private MqttMessage welcome(MqttConnAckMessage ack) {
        MQTTSessionState session = Protocols.unchecked(() -> states.getSessionState(client.get()));
        // Artemis would give an alias to the publisher's topic, which is not the one that is sent.
        session.setClientTopicAliasMaximum(null);
        if (session.isWill() && isEvents(session.getWillTopic())) {
            session.setWillRetain(false);
        }
        boolean whole = true;
        for (String filter : session.getSubscriptionsPlusID().keySet()) {
            // Its selector has gone with its queue, so it could only come back as another subscription.
            if (isEvents(filter) && server.locateQueue(MqttTopics.queue(filter, session.getClientId())) == null) {
                Protocols.unchecked(() -> {
                    session.removeSubscription(filter);
                    return filter;
                });
                whole = false;
            }
        }
        noteWishes(session);
        state = session;
        MqttConnAckVariableHeader given = ack.variableHeader();
        return new MqttConnAckMessage(
                ack.fixedHeader(),
                new MqttConnAckVariableHeader(
                        given.connectReturnCode(), whole && given.isSessionPresent(), given.properties()));
    }

    private void publish(MqttPublishMessage packet, MQTTSessionState session) {
        MqttFixedHeader fixed = packet.fixedHeader();
        int id = packet.variableHeader().packetId();
        Integer alias = number(packet.variableHeader().properties(), MqttProperties.MqttPropertyType.TOPIC_ALIAS);
        String named = packet.variableHeader().topicName();
        String topic =
                named.isEmpty() && alias != null ? Objects.toString(session.getClientTopicAlias(alias), "") : named;
        boolean answered = fixed.qosLevel() != MqttQoS.AT_MOST_ONCE;
        Errand errand = Errand.begin((address, refusal) -> {
            if (five && answered) {
                refusedEvents.put(id, MqttRefusal.ofEvent(refusal));
            }
            // MQTT 3.1 would acknowledge it.
            return session.getSession().getVersion().getVersion() > 3
                    ? new ActiveMQSecurityException(refusal.getMessage())
                    : refusal;
        });
        errand.deaf = !answered && isEvents(topic);
        errand.retain = fixed.isRetain() && isEvents(topic);
        // Artemis would keep the document as it came, and hand that to any later subscriber.
        super.act(
                errand.retain
                        ? new MqttPublishMessage(
                                new MqttFixedHeader(
                                        fixed.messageType(),
                                        fixed.isDup(),
                                        fixed.qosLevel(),
                                        false,
                                        fixed.remainingLength()),
                                packet.variableHeader(),
                                packet.payload())
                        : packet);
    }

    private void subscribe(MqttSubscribeMessage packet, MQTTSessionState session) {
        MqttProperties properties = packet.idAndPropertiesVariableHeader().properties();
        Integer identifier = number(properties, MqttProperties.MqttPropertyType.SUBSCRIPTION_IDENTIFIER);
        String common = UserProperties.selector(properties);
        Map<String, String> selectors = new HashMap<>();
        Set<String> fleeting = new HashSet<>();
        starting.clear();
        List<MqttTopicSubscription> passed = new ArrayList<>();
        refusals.clear();
        for (MqttTopicSubscription asked : packet.payload().topicSubscriptions()) {
            String filter = asked.topicFilter();
            MqttSubscriptionOption option = asked.option();
            if (!isEvents(filter)) {
                passed.add(asked);
            } else {
                String selector = option.isNoLocal() ? Errand.notFrom(common, session.getClientId()) : common;
                if (!makeWay(filter, selector, session)) {
                    refusals.put(
                            MqttTopics.address(filter),
                            new MqttRefusal(
                                    MQTTReasonCodes.IMPLEMENTATION_SPECIFIC_ERROR,
                                    "this shared subscription has another selector"));
                    continue;
                }
                selectors.put(MqttTopics.address(filter), selector);
                if (!MQTTUtil.isSharedSubscription(filter)) {
                    if (five && session.getClientSessionExpiryInterval() == 0) {
                        fleeting.add(MqttTopics.address(filter));
                    }
                    if (wantsRetained(option, session.getSubscriptionItem(filter) == null)) {
                        starting.add(filter);
                    }
                }
                passed.add(new MqttTopicSubscription(
                        filter,
                        new MqttSubscriptionOption(
                                option.qos(),
                                false,
                                option.isRetainAsPublished(),
                                MqttSubscriptionOption.RetainedHandlingPolicy.DONT_SEND_AT_SUBSCRIBE)));
            }
            // Its first delivery may come before Artemis has noted it.
            noteWish(asked, identifier, session);
        }
        subscribing = packet.payload().topicSubscriptions().stream()
                .map(MqttTopicSubscription::topicFilter)
                .toList();
        Errand errand = Errand.begin((address, refusal) -> {
            refusals.put(address, MqttRefusal.ofSubscription(refusal));
            return new ActiveMQSecurityException(refusal.getMessage());
        });
        errand.selectors.putAll(selectors);
        errand.fleeting.addAll(fleeting);
        shown = passed.stream().map(MqttTopicSubscription::topicFilter).toList();
        super.act(new MqttSubscribeMessage(
                packet.fixedHeader(), packet.idAndPropertiesVariableHeader(), new MqttSubscribePayload(passed)));
        noteWishes(session);
    }

    /** As in JMS, another selector ends the old subscription. False if that is shared, and stays. */
    private boolean makeWay(String filter, String selector, MQTTSessionState session) {
        SimpleString name = MqttTopics.queue(filter, session.getClientId());
        QueueQueryResult old = Protocols.unchecked(() -> server.queueQuery(name));
        if (!old.isExists() || selector.equals(Objects.toString(old.getFilterString(), ""))) {
            return true;
        }
        boolean own = session.getSubscriptionItem(filter) != null;
        if (own && old.getConsumerCount() <= 1) {
            replacing = true;
            super.act(MqttMessageBuilders.unsubscribe()
                    .messageId(1)
                    .addTopicFilter(filter)
                    .build());
            replacing = false;
        }
        return server.locateQueue(name) == null;
    }

    private static boolean wantsRetained(MqttSubscriptionOption option, boolean isNew) {
        return switch (option.retainHandling()) {
            case SEND_AT_SUBSCRIBE -> true;
            case SEND_AT_SUBSCRIBE_IF_NOT_YET_EXISTS -> isNew;
            case DONT_SEND_AT_SUBSCRIBE -> false;
        };
    }

    /** Has a code for each filter that was asked for, also for those that Artemis was not shown. */
    private MqttMessage explained(MqttSubAckMessage ack, MQTTSessionState session) {
        List<Integer> codes = new ArrayList<>();
        MqttProperties properties = MqttProperties.NO_PROPERTIES;
        for (String filter : subscribing) {
            MqttRefusal refusal = refusals.get(MqttTopics.address(filter));
            if (refusal == null) {
                codes.add(ack.payload().reasonCodes().get(shown.indexOf(filter)));
            } else {
                codes.add(Byte.toUnsignedInt(five ? refusal.code() : MQTTReasonCodes.UNSPECIFIED_ERROR));
                properties = five ? refusal.properties(room(session) - subscribing.size()) : properties;
            }
        }
        return new MqttSubAckMessage(
                ack.fixedHeader(),
                new MqttMessageIdAndPropertiesVariableHeader(
                        ack.variableHeader().messageId(), properties),
                new MqttSubAckPayload(codes));
    }

    private void noteWishes(MQTTSessionState session) {
        Set<SimpleString> queues = new HashSet<>();
        for (SubscriptionItem item : session.getSubscriptionItems()) {
            queues.add(noteWish(item.getSubscription(), item.getId(), session));
        }
        wishes.keySet().retainAll(queues);
    }

    private SimpleString noteWish(
            MqttTopicSubscription subscription, @Nullable Integer identifier, MQTTSessionState session) {
        String filter = subscription.topicFilter();
        SimpleString queue = MqttTopics.queue(filter, session.getClientId());
        wishes.put(
                queue,
                new MqttDeliveries.Wish(
                        filter, identifier, subscription.option().isRetainAsPublished(), isEvents(filter)));
        return queue;
    }

    /** How many bytes a reason may have. */
    private int room(MQTTSessionState session) {
        int most = session.getClientMaxPacketSize();
        return !wantsReasons ? -1 : most > 0 ? most - ANSWER_BYTES : Integer.MAX_VALUE;
    }

    private boolean isEvents(String filter) {
        return events.owns(SimpleString.of(MqttTopics.address(filter)));
    }

    private synchronized void account(long bytes) {
        waitingBytes += bytes;
        socket.setAutoRead(waitingBytes <= MOST_WAITING_BYTES);
    }

    private static long weight(MqttPublishMessage packet) {
        return (long) PACKET_BYTES + packet.fixedHeader().remainingLength();
    }

    private static @Nullable Integer number(MqttProperties properties, MqttProperties.MqttPropertyType type) {
        return MQTTUtil.getProperty(Integer.class, properties, type);
    }
}
