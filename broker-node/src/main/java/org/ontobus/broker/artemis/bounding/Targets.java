package org.ontobus.broker.artemis.bounding;

import java.util.function.BooleanSupplier;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.Queue;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.artemis.addressing.Target;
import org.ontobus.broker.routing.Queues;
import org.ontobus.broker.routing.Readiness;
import org.ontobus.broker.status.Load;

/** Looks into the queues behind the subscriptions. {@code up} tells whether the broker can still be asked. */
public record Targets(ActiveMQServer server, BooleanSupplier up, Pressure pressure) implements Queues<Target> {
    /** What a Hermes subscriber's topic holds is in the queues of that topic's own subscribers. */
    public static @Nullable Queue queue(ActiveMQServer server, Target target) {
        if (target instanceof Target.Bound bound) {
            return bound.queue().getQueue();
        }
        return target instanceof Target.Reply reply && !reply.destination().topic()
                ? server.locateQueue(reply.destination().address())
                : null;
    }

    @Override
    public long backlog(Target target) {
        Queue queue = up.getAsBoolean() ? queue(server, target) : null;
        return queue == null ? 0 : queue.getMessageCount();
    }

    @Override
    public Load load(Target target) {
        Queue queue = up.getAsBoolean() ? queue(server, target) : null;
        return queue == null ? Load.NONE : pressure.backlogs().load(queue);
    }

    @Override
    public String node(Target target) {
        return (target instanceof Target.Remote remote ? remote.part().node() : server.getNodeID()).toString();
    }

    @Override
    public Readiness readiness(Target target) {
        if (pressure.gate().before(target, true) != null) {
            return Readiness.FULL;
        }
        if (target instanceof Target.Remote remote) {
            return remote.part().readiness();
        }
        return target instanceof Target.Bound bound && bound.queue().getQueue().getConsumerCount() == 0
                ? Readiness.IDLE_HERE
                : Readiness.LISTENING;
    }
}
