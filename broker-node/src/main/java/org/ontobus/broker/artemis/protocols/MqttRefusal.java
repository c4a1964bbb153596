package org.ontobus.broker.artemis.protocols;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.mqtt.MqttProperties;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQExceptionType;
import org.apache.activemq.artemis.api.core.ActiveMQSecurityException;
import org.apache.activemq.artemis.core.protocol.mqtt.MQTTReasonCodes;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;

/** Why an event or a subscription was refused, as MQTT 5 says it. */
record MqttRefusal(byte code, String reason) {
    private static final int MOST_CHARS = 2000;

    static MqttRefusal ofEvent(ActiveMQException refusal) {
        Code code = refusal.getCause() instanceof RefusedException cause ? cause.code() : Code.INTERNAL;
        return of(
                refusal,
                switch (code) {
                    case FORBIDDEN, NOT_ADVERTISED, NOT_OWNER -> MQTTReasonCodes.NOT_AUTHORIZED;
                    case BAD_TOPIC -> MQTTReasonCodes.TOPIC_NAME_INVALID;
                    case SUBSCRIPTION_FULL, LINK_FULL, INBOX_FULL, WAITING_FULL, DISK_FULL ->
                        MQTTReasonCodes.QUOTA_EXCEEDED;
                    case INTERNAL, RETIRED, UNAVAILABLE -> MQTTReasonCodes.IMPLEMENTATION_SPECIFIC_ERROR;
                    default -> MQTTReasonCodes.PAYLOAD_FORMAT_INVALID;
                });
    }

    static MqttRefusal ofSubscription(ActiveMQException refusal) {
        return of(
                refusal,
                refusal.getType() == ActiveMQExceptionType.QUEUE_DOES_NOT_EXIST
                        ? MQTTReasonCodes.TOPIC_FILTER_INVALID
                        : MQTTReasonCodes.IMPLEMENTATION_SPECIFIC_ERROR);
    }

    private static MqttRefusal of(ActiveMQException refusal, byte code) {
        return new MqttRefusal(
                refusal instanceof ActiveMQSecurityException ? MQTTReasonCodes.NOT_AUTHORIZED : code,
                String.valueOf(refusal.getMessage()));
    }

    /** With the reason, if that fits into so many bytes. */
    MqttProperties properties(int room) {
        MqttProperties properties = new MqttProperties();
        String text = UserProperties.printable(reason.substring(0, Math.min(reason.length(), MOST_CHARS)));
        if (text.getBytes(UTF_8).length <= room) {
            properties.add(
                    new MqttProperties.StringProperty(MqttProperties.MqttPropertyType.REASON_STRING.value(), text));
        }
        return properties;
    }
}
