package org.ontobus.broker.artemis.embedding;

import java.util.Objects;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.core.server.RoutingContext;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerMessagePlugin;
import org.ontobus.broker.artemis.addressing.Addresses;
import org.ontobus.broker.artemis.messages.Outgoing;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;

/** Says on each message that Artemis gives up on whose it was, and why it is on {@code ontobus.dead}. */
public record DeadLetters(int deliveries) implements ActiveMQServerMessagePlugin {
    @Override
    public void beforeMessageRoute(Message message, RoutingContext context, boolean direct, boolean rejectDuplicates) {
        if (context.getServerSession() != null || !Addresses.DEAD.equals(context.getAddress(message))) {
            return;
        }
        String queue = Objects.toString(message.getBrokerProperty(Message.HDR_ORIGINAL_QUEUE), "");
        message.putStringProperty("ob_subscription", queue);
        message.putStringProperty(Outgoing.ERROR_CODE, Code.UNDELIVERABLE.toString());
        message.putStringProperty(
                "ob_error",
                Problem.of(
                                Code.UNDELIVERABLE,
                                queue + " did not acknowledge it within " + deliveries
                                        + (deliveries == 1 ? " delivery" : " deliveries"))
                        .toString());
    }
}
