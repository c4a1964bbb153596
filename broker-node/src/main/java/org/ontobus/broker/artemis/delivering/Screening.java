package org.ontobus.broker.artemis.delivering;

import java.util.Collections;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.ServerConsumer;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerMessagePlugin;
import org.ontobus.broker.access.Clearance;
import org.ontobus.broker.access.Disclosure;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.access.User;
import org.ontobus.broker.artemis.addressing.Addresses;
import org.ontobus.broker.artemis.guarding.Checkpoint;
import org.ontobus.broker.artemis.guarding.Gateways;
import org.ontobus.broker.artemis.guarding.Permits;
import org.ontobus.broker.artemis.messages.Outgoing;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.types.EventType;

/**
 * Looks at each message as it leaves any queue, and passes over what the consumer's user may not have at that moment. That sorts the
 * queues that all users share, and holds back a backlog whose owner has lost a right.
 */
public record Screening(ActiveMQServer server, Checkpoint checkpoint, Supplier<Ontology> ontology)
        implements ActiveMQServerMessagePlugin {
    private static final SimpleString TYPES = SimpleString.of("ob_types");

    /** Whether a user may have a delivery, or a copy of one that was set aside. */
    public static boolean mayHave(User user, Right right, Message message, Ontology ontology) {
        if (user.mayAll(right)) {
            return true;
        }
        String types = Objects.toString(message.getObjectProperty(TYPES), null);
        Disclosure disclosure = Disclosure.in(message::getObjectProperty);
        // These two say only that something which the subscriber has got is over.
        return message.containsProperty(Outgoing.REPLAY_END)
                || (ontology.baseEvent().iri().equals(types) && message.containsProperty(Outgoing.FOLLOWED))
                || (Clearance.mayHave(user, right, types, disclosure.basis(), ontology)
                        && Clearance.mayHaveOriginal(user, right, disclosure.original()));
    }

    /** Whether a user may see a refused message: the sender may, and whoever has the right for all that it can hold. */
    public static boolean mayHaveRejected(User user, Right right, Message copy, Ontology ontology) {
        if (user.mayAll(right) || user.name().equals(copy.getStringProperty(Outgoing.SENDER))) {
            return true;
        }
        String[] segments =
                Objects.toString(copy.getStringProperty(Outgoing.TOPIC), "").split("\\.", 3);
        // An invalid event may have any further type.
        if (segments.length < 2 || !copy.containsProperty(Outgoing.OF_TOPICS_TYPE) || user.hasExceptions(right)) {
            return false;
        }
        try {
            Set<EventType> kinds = ontology.typeSystem().qualifying(ontology.type(segments[1]));
            return ontology.types().stream()
                    .filter(type -> kinds.contains(type) || !Collections.disjoint(ontology.mappedTypes(type), kinds))
                    .allMatch(type -> user.mayEvery(right, type));
        } catch (RefusedException gone) {
            return false;
        }
    }

    @Override
    public boolean canAccept(ServerConsumer consumer, MessageReference reference) {
        try {
            return accepts(consumer, reference.getMessage());
        } catch (RuntimeException e) {
            // Artemis would take a failure for a yes.
            return false;
        }
    }

    private boolean accepts(ServerConsumer consumer, Message message) {
        SimpleString address = consumer.getQueue().getAddress();
        boolean ours = Addresses.isEvents(address)
                || address.equals(Addresses.REJECTED)
                || address.equals(Addresses.LATE)
                || address.equals(Addresses.DEAD);
        if (!ours && !message.containsProperty(TYPES)) {
            return true;
        }
        ServerSession session = server.getSessionByID(consumer.getSessionID());
        User user = checkpoint.userOf(session);
        if (address.equals(Addresses.REJECTED)) {
            return mayHaveRejected(user, Right.SUBSCRIBE, message, ontology.get());
        } else if (address.equals(Addresses.DEAD)) {
            return mayHaveDead(user, message);
        }
        boolean carries = Gateways.meshOf(session) != null;
        return mayHave(user, carries ? Right.GATEWAY : Right.SUBSCRIBE, message, ontology.get());
    }

    /** Taking a dead letter keeps it from its subscriber, so it is not for all who may read it. */
    private boolean mayHaveDead(User user, Message message) {
        String types = Objects.toString(message.getObjectProperty(TYPES), null);
        if (types == null) {
            Object address = message.getBrokerProperty(Message.HDR_ORIGINAL_ADDRESS);
            return Permits.mayManage(user) || (address != null && user.mayUse(Right.SUBSCRIBE, address.toString()));
        }
        Queue from = server.locateQueue(
                SimpleString.of(Objects.toString(message.getBrokerProperty(Message.HDR_ORIGINAL_QUEUE), "")));
        return mayHave(user, Right.SUBSCRIBE, message, ontology.get())
                && (user.may(Right.ADMINISTER, types) || (from != null && Permits.isOwner(user, from)));
    }
}
