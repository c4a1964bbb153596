package org.ontobus.broker.artemis.protocols;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Objects;
import org.apache.activemq.artemis.api.core.ICoreMessage;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.core.message.impl.CoreMessage;
import org.apache.activemq.artemis.core.protocol.mqtt.MQTTConnection;
import org.apache.activemq.artemis.core.protocol.mqtt.MQTTUtil;
import org.apache.activemq.artemis.core.protocol.stomp.Stomp;
import org.apache.activemq.artemis.core.protocol.stomp.StompConnection;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.protocol.amqp.broker.AMQPMessage;
import org.apache.activemq.artemis.protocol.amqp.converter.AMQPMessageSupport;
import org.apache.activemq.artemis.reader.MessageUtil;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;
import org.apache.activemq.artemis.utils.UUIDGenerator;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.routing.Stamp;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.RefusedException;

/** Makes of a published message the one that a JMS client would have sent. */
public final class Translation {
    private static final String TRACE_ANNOTATION = AMQPMessageSupport.JMS_AMQP_MESSAGE_ANNOTATION_PREFIX + "trace";
    private static final byte USUAL_PRIORITY = 4;

    /** What an AMQP message may have beside its body. */
    private static final int AMQP_SECTIONS_BYTES = 1 << 20;

    /** They describe the body as it was sent, or its way here. */
    private static final List<String> OF_AMQP = List.of(
            AMQPMessageSupport.JMS_AMQP_ORIGINAL_ENCODING,
            AMQPMessageSupport.JMS_AMQP_CONTENT_ENCODING,
            AMQPMessageSupport.JMS_AMQP_MESSAGE_ANNOTATION_PREFIX + AMQPMessageSupport.JMS_MSG_TYPE,
            AMQPMessageSupport.JMS_AMQP_FIRST_ACQUIRER,
            "JMSXDeliveryCount");

    private static final List<String> OF_STOMP = List.of(
            Stomp.Headers.CONTENT_LENGTH,
            Stomp.Headers.RECEIPT_REQUESTED,
            Stomp.Headers.TRANSACTION,
            // A client that passes a delivery on has these still, and they would stand for the next subscriber's own.
            Stomp.Headers.Message.MESSAGE_ID,
            Stomp.Headers.Message.SUBSCRIPTION,
            Stomp.Headers.Message.ACK,
            Stomp.Headers.Send.DESTINATION,
            Stomp.Headers.Send.DESTINATION_TYPE);

    private Translation() {}

    /** Throws a {@link RefusedException} if it cannot be read. A core message is changed in place. */
    public static ICoreMessage toCore(Message message, @Nullable ServerSession session, Limits limits) {
        if (!(message instanceof ICoreMessage core)) {
            return complete(ofAmqp((AMQPMessage) message, limits));
        }
        RemotingConnection connection = session == null ? null : session.getRemotingConnection();
        if (connection instanceof MQTTConnection) {
            UserProperties.unfold(core);
            adoptContentType(core, core.removeProperty(MQTTUtil.MQTT_CONTENT_TYPE_KEY));
            core.removeProperty(MQTTUtil.MQTT_PAYLOAD_FORMAT_INDICATOR_KEY);
            core.setPriority(USUAL_PRIORITY);
            return complete(core);
        } else if (connection instanceof StompConnection) {
            OF_STOMP.forEach(core::removeProperty);
            adoptContentType(core, core.removeProperty(Message.HDR_CONTENT_TYPE));
            core.putStringProperty(
                    MessageUtil.CONNECTION_ID_PROPERTY_NAME, connection.getID().toString());
            return complete(core);
        }
        return core;
    }

    /** What stands for a message that cannot be read. */
    public static ICoreMessage blank(Message message) {
        CoreMessage blank = new CoreMessage(message.getMessageID(), 0);
        return blank.setType(Message.BYTES_TYPE)
                .setAddress(message.getAddress())
                .setDurable(message.isDurable());
    }

    private static ICoreMessage ofAmqp(AMQPMessage message, Limits limits) {
        if (message.getWholeMessageSize() > (long) limits.eventBytes() + AMQP_SECTIONS_BYTES) {
            throw limits.eventTooLarge();
        }
        ICoreMessage core;
        try {
            core = message.toCore();
        } catch (RuntimeException e) {
            throw new RefusedException(Code.UNREADABLE, "the AMQP message cannot be read: " + e.getMessage());
        }
        if (core.getType() == Message.TEXT_TYPE
                && Objects.equals(
                        core.getObjectProperty(AMQPMessageSupport.JMS_AMQP_ORIGINAL_ENCODING),
                        AMQPMessageSupport.AMQP_DATA)) {
            // Artemis has taken the bytes for UTF-8, though the document may name another encoding.
            byte[] bytes = String.valueOf(core.getReadOnlyBodyBuffer().readNullableSimpleString())
                    .getBytes(UTF_8);
            core.setType(Message.BYTES_TYPE);
            core.getBodyBuffer().clear();
            core.getBodyBuffer().writeBytes(bytes);
        }
        OF_AMQP.forEach(core::removeProperty);
        adoptContentType(core, core.removeProperty(AMQPMessageSupport.JMS_AMQP_CONTENT_TYPE));
        for (String part : List.of("parent", "state")) {
            Object annotated = core.getObjectProperty(TRACE_ANNOTATION + part);
            if (annotated != null && !core.containsProperty("trace" + part)) {
                core.putStringProperty("trace" + part, annotated.toString());
            }
        }
        core.setAddress(message.getAddress());

        if (message.getConnectionID() != null) {
            core.putStringProperty(MessageUtil.CONNECTION_ID_PROPERTY_NAME, message.getConnectionID());
        }
        return core;
    }

    /** Libraries name these two for any body, so they say nothing, unless they give an encoding. */
    private static void adoptContentType(ICoreMessage message, @Nullable Object stated) {
        if (stated != null
                && !message.containsProperty(Stamp.CONTENT_TYPE)
                && !List.of("", "text/plain", "application/octet-stream").contains(stated.toString())) {
            message.putStringProperty(Stamp.CONTENT_TYPE, stated.toString());
        }
    }

    private static ICoreMessage complete(ICoreMessage message) {
        message.setRoutingType(RoutingType.MULTICAST);
        if (message.getUserID() == null) {
            message.setUserID(UUIDGenerator.getInstance().generateUUID());
        }
        return message;
    }
}
