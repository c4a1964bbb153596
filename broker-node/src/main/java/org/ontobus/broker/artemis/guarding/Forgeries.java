package org.ontobus.broker.artemis.guarding;

import java.util.List;
import java.util.Objects;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQSecurityException;
import org.apache.activemq.artemis.api.core.ICoreMessage;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.management.ManagementHelper;
import org.apache.activemq.artemis.core.postoffice.RoutingStatus;
import org.apache.activemq.artemis.core.protocol.mqtt.MQTTUtil;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerMessagePlugin;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.apache.activemq.artemis.reader.MessageUtil;
import org.ontobus.broker.access.Audit;
import org.ontobus.broker.artemis.addressing.Addresses;
import org.ontobus.broker.artemis.clustering.Doorkeeper;
import org.ontobus.broker.routing.Publication;
import org.ontobus.broker.routing.Stamp;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;

/**
 * Takes from a client's message what only a node may say. An event needs little of this, since its deliveries are built afresh. It also
 * logs what is asked of Artemis' management.
 *
 * @param guarded whether the node has users; without, a plain message may have any {@code ob_} property
 */
public record Forgeries(SimpleString management, boolean guarded) implements ActiveMQServerMessagePlugin {
    /** Other clients than JMS can set it like any property, and subscribers take it for the sender. */
    private static final SimpleString USER_ID = SimpleString.of(MessageUtil.JMSXUSERID);

    private static final SimpleString OUR_PREFIX = SimpleString.of(Stamp.PREFIX);

    private static final List<SimpleString> ROUTING = List.of(
            Message.HDR_ROUTE_TO_IDS,
            Message.HDR_ROUTE_TO_ACK_IDS,
            Message.HDR_SCALEDOWN_TO_IDS,
            Message.HDR_BRIDGE_DUPLICATE_ID);

    @Override
    public void beforeSend(
            ServerSession session, Transaction transaction, Message message, boolean direct, boolean noAutoCreate)
            throws ActiveMQException {
        SimpleString address = Objects.requireNonNullElse(
                message.getAddressSimpleString(), SimpleString.of(Objects.toString(session.getDefaultAddress(), "")));
        if (Addresses.isEvents(address) || Doorkeeper.isNodes(session.getUsername())) {
            return;
        }
        List<SimpleString> forged = message.getPropertyNames().stream()
                .filter(name -> ROUTING.contains(name)
                        || (guarded && (name.startsWith(OUR_PREFIX) || name.equals(USER_ID) || isOursInMqtt(name))))
                .toList();
        if (message instanceof ICoreMessage && forged.stream().noneMatch(Forgeries::isOursInMqtt)) {
            forged.forEach(message::removeProperty);
            if (guarded && session.getValidatedUser() != null) {
                message.setValidatedUserID(session.getValidatedUser());
            }
        } else if (!forged.isEmpty()) {
            // An AMQP message cannot be changed, and MQTT's user properties are numbered.
            ActiveMQException refusal = new ActiveMQSecurityException(
                    Problem.of(Code.FORBIDDEN, "only the node sets the property " + forged.get(0))
                            .toString());
            if (transaction != null) {
                transaction.markAsRollbackOnly(refusal);
            }
            throw refusal;
        }
    }

    private static boolean isOursInMqtt(SimpleString name) {
        return name.startsWith(MQTTUtil.MQTT_USER_PROPERTY_KEY_PREFIX_SIMPLE)
                && name.toString()
                        .substring(MQTTUtil.MQTT_USER_PROPERTY_KEY_PREFIX.length())
                        .matches("(?s)[^.]*\\." + Stamp.PREFIX + ".*");
    }

    @Override
    public void afterSend(
            ServerSession session,
            Transaction transaction,
            Message message,
            boolean direct,
            boolean noAutoCreate,
            RoutingStatus result) {
        if (management.equals(message.getAddressSimpleString())
                && message.containsProperty(ManagementHelper.HDR_OPERATION_NAME)) {
            // Each link asks this as it connects, and it changes nothing.
            if (Doorkeeper.isNodes(session.getUsername())
                    && "sendQueueInfoToQueue"
                            .equals(String.valueOf(message.getObjectProperty(ManagementHelper.HDR_OPERATION_NAME)))) {
                return;
            }
            Audit.log(
                    Objects.requireNonNullElse(session.getValidatedUser(), Publication.ANONYMOUS),
                    "asked Artemis for " + message.getObjectProperty(ManagementHelper.HDR_OPERATION_NAME) + " on "
                            + message.getObjectProperty(ManagementHelper.HDR_RESOURCE_NAME));
        }
    }
}
