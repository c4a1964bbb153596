package org.ontobus.broker.artemis.protocols;

import io.netty.handler.codec.mqtt.MqttFixedHeader;
import io.netty.handler.codec.mqtt.MqttProperties;
import io.netty.handler.codec.mqtt.MqttPublishMessage;
import io.netty.handler.codec.mqtt.MqttPublishVariableHeader;
import java.util.Map;
import java.util.Objects;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.protocol.mqtt.MQTTUtil;
import org.apache.activemq.artemis.core.server.ServerConsumer;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.routing.Stamp;

/** Rewrites what Artemis is about to send to a subscriber, knowing the message and the subscription that it is for. */
final class MqttDeliveries {
    /** Artemis' own mark makes it look up the subscription by the message's topic, and fail if that is a wildcard's. */
    static final SimpleString RETAINED = SimpleString.of("mqtt.retained");

    private static final ThreadLocal<@Nullable Underway> UNDERWAY = new ThreadLocal<>();
    private static final int IDENTIFIER = MqttProperties.MqttPropertyType.SUBSCRIPTION_IDENTIFIER.value();
    private static final int USER_PROPERTY = MqttProperties.MqttPropertyType.USER_PROPERTY.value();

    /** A packet's fixed header and id, and the lengths in it. */
    private static final int FRAMING_BYTES = 32;

    private record Underway(ServerConsumer consumer, Message message) {}

    /** A subscription as its client has asked for it. */
    record Wish(String filter, @Nullable Integer identifier, boolean retainAsPublished, boolean ofEvents) {}

    private MqttDeliveries() {}

    static void begin(ServerConsumer consumer, Message message) {
        UNDERWAY.set(new Underway(consumer, message));
    }

    static void end() {
        UNDERWAY.set(null);
    }

    /** {@code wishes} are by the names of their queues, and {@code mostBytes} is 0 if the client takes packets of any size. */
    static MqttPublishMessage rewrite(
            MqttPublishMessage packet, Map<SimpleString, Wish> wishes, boolean five, int mostBytes) {
        Underway underway = UNDERWAY.get();
        Wish wish = underway == null
                ? null
                : wishes.get(underway.consumer.getQueue().getName());
        if (underway == null || wish == null) {
            return packet;
        }
        Message message = underway.message;
        MqttFixedHeader fixed = packet.fixedHeader();
        MqttPublishVariableHeader variable = packet.variableHeader();
        if (wish.ofEvents) {
            String topic = MqttTopics.delivered(
                    wish.filter,
                    Objects.toString(message.getStringProperty("ob_type"), "BaseEvent"),
                    Objects.toString(message.getStringProperty("ob_channel"), ""));
            MqttProperties properties =
                    five ? properties(variable.properties(), message, wish, true) : MqttProperties.NO_PROPERTIES;
            if (mostBytes > 0
                    && MQTTUtil.calculateRemainingLength(topic, properties, packet.payload()) + FRAMING_BYTES
                            > mostBytes) {
                properties = properties(variable.properties(), message, wish, false);
            }
            variable = new MqttPublishVariableHeader(topic, variable.packetId(), properties);
        }
        boolean retain = fixed.isRetain() || (wish.retainAsPublished && message.containsProperty(RETAINED));
        return new MqttPublishMessage(
                new MqttFixedHeader(fixed.messageType(), fixed.isDup(), fixed.qosLevel(), retain, 0),
                variable,
                packet.payload());
    }

    private static MqttProperties properties(MqttProperties given, Message message, Wish wish, boolean all) {
        MqttProperties properties = new MqttProperties();
        for (MqttProperties.MqttProperty<?> property : given.listAll()) {
            if (property.propertyId() != IDENTIFIER && property.propertyId() != USER_PROPERTY) {
                properties.add(property);
            }
        }
        if (wish.identifier != null) {
            properties.add(new MqttProperties.IntegerProperty(IDENTIFIER, wish.identifier));
        }
        if (all) {
            properties.add(UserProperties.of(message));
            String type = message.getStringProperty(Stamp.CONTENT_TYPE);
            if (type != null) {
                properties.add(new MqttProperties.StringProperty(
                        MqttProperties.MqttPropertyType.CONTENT_TYPE.value(), UserProperties.printable(type)));
            }
        }
        return properties;
    }
}
