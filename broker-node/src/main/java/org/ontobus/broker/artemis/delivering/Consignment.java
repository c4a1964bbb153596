package org.ontobus.broker.artemis.delivering;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.ontobus.broker.artemis.addressing.Target;
import org.ontobus.broker.routing.Delivery;
import org.ontobus.broker.routing.Router;
import org.ontobus.broker.routing.Tap;
import org.ontobus.broker.routing.Tending;

/** What a publication gives rise to, with its targets sorted, in one pass, by the node that they are on. */
public final class Consignment {
    final List<Lot> lots;
    final List<Tap.Taken> tapped;
    final List<Tending.Tended<Target>> tended;

    /** One event in one format. */
    static final class Lot {
        final Delivery<Target> delivery;

        /** Its targets on this node. */
        final List<Target> near = new ArrayList<>();

        /** The keys of its subscriptions on each other node. */
        final Map<UUID, List<Long>> far = new HashMap<>();

        private boolean durable;
        private boolean replies;

        Lot(Delivery<Target> delivery) {
            this.delivery = delivery;
            for (Target target : delivery.queues()) {
                if (target instanceof Target.Remote remote) {
                    far.computeIfAbsent(remote.part().node(), unused -> new ArrayList<>())
                            .add(remote.part().key());
                } else if (target instanceof Target.Bound bound) {
                    near.add(target);
                    durable = durable || bound.queue().getQueue().isDurable();
                } else {
                    near.add(target);
                    replies |= target instanceof Target.Reply;
                    durable |= target instanceof Target.Feed;
                }
            }
        }

        /** Whether the targets on this node share one message, which is stored if it is persistent. */
        boolean isOneStoredMessage() {
            return durable && !replies;
        }
    }

    public Consignment(Router.Outcome<Target> outcome) {
        lots = new ArrayList<>(outcome.deliveries().size());
        outcome.deliveries().forEach(delivery -> lots.add(new Lot(delivery)));
        tapped = outcome.tapped();
        tended = outcome.tended();
    }
}
