package org.ontobus.broker.artemis.replaying;

import java.time.InstantSource;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.ServerConsumer;
import org.apache.activemq.artemis.core.server.impl.AckReason;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerMessagePlugin;
import org.ontobus.broker.artemis.addressing.Target;
import org.ontobus.broker.artemis.delivering.Members;
import org.ontobus.broker.artemis.messages.VitalsMark;
import org.ontobus.broker.lifecycle.ActiveSet;
import org.ontobus.broker.routing.Member;
import org.ontobus.broker.routing.Stamp;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Looks at an event as it leaves a backlog. It skips one that has expired, where the subscription asks for that, and tells a gateway of
 * one that has been ended meanwhile. The gateway drops that itself, since it must see what a dropped update had superseded.
 */
public final class Handover implements ActiveMQServerMessagePlugin {
    private static final Logger LOG = LoggerFactory.getLogger(Handover.class);
    private static final SimpleString EXPIRES = SimpleString.of(Stamp.EXPIRES);
    private static final SimpleString CANCELS = SimpleString.of(Stamp.CANCELS);

    final LongAdder expired = new LongAdder();

    private final Members members;
    private final ActiveSet active;
    private final InstantSource clock;

    /** What is about to be skipped. Each consumer is offered it, and a second search would read the whole backlog in vain. */
    private final Set<Doomed> doomed = ConcurrentHashMap.newKeySet();

    private record Doomed(long queue, long message) {}

    Handover(Members members, ActiveSet active, InstantSource clock) {
        this.members = members;
        this.active = active;
        this.clock = clock;
    }

    @Override
    public boolean canAccept(ServerConsumer consumer, MessageReference reference) {
        Member<Target> member =
                members.anyHere() ? members.withQueue(consumer.getQueue().getID()) : null;
        if (member == null || !hasLapsed(member, reference.getMessage())) {
            return true;
        }
        // The queue is walking its messages just now, and must not lose one under its hands.
        Queue queue = consumer.getQueue();
        Doomed one = new Doomed(queue.getID(), reference.getMessageID());
        if (doomed.add(one)) {
            queue.getExecutor().execute(() -> skip(member, queue, one));
        }
        return false;
    }

    @Override
    public void beforeDeliver(ServerConsumer consumer, MessageReference reference) {
        VitalsMark.update(reference.getMessage(), active);
    }

    /** For a consumer that takes an event first, and drops it itself. It is counted here. */
    public boolean skips(Queue queue, Message message) {
        Member<Target> member = members.anyHere() ? members.withQueue(queue.getID()) : null;
        if (member == null || !hasLapsed(member, message)) {
            return false;
        }
        member.countExpired();
        expired.increment();
        return true;
    }

    private boolean hasLapsed(Member<Target> member, Message message) {
        return member.record().dropsExpired()
                && message.getObjectProperty(EXPIRES) instanceof Long expiresMs
                && clock.millis() >= expiresMs
                && !message.containsProperty(CANCELS);
    }

    private void skip(Member<Target> member, Queue queue, Doomed one) {
        try {
            MessageReference taken = queue.removeReferenceWithID(one.message);
            if (taken != null) {
                taken.handled();
                queue.acknowledge(taken, AckReason.EXPIRED, null);
                member.countExpired();
                expired.increment();
                // It brings the next ones in from the pages.
                queue.forceDelivery();
            }
        } catch (Exception e) {
            LOG.error("an expired event could not be taken out of {}", queue.getName(), e);
        } finally {
            doomed.remove(one);
        }
    }
}
