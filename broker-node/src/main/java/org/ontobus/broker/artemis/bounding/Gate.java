package org.ontobus.broker.artemis.bounding;

import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.LongAdder;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.Queue;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.artemis.addressing.Addresses;
import org.ontobus.broker.artemis.addressing.Target;
import org.ontobus.broker.artemis.clustering.Link;
import org.ontobus.broker.artemis.clustering.Links;
import org.ontobus.broker.grid.Peer;
import org.ontobus.broker.grid.Roll;
import org.ontobus.broker.pressure.Bounds;
import org.ontobus.broker.pressure.Disk;
import org.ontobus.broker.pressure.Flags;
import org.ontobus.broker.pressure.Obstacle;
import org.ontobus.broker.routing.Delivery;
import org.ontobus.broker.routing.Member;
import org.ontobus.broker.routing.Router;
import org.ontobus.broker.routing.Tap;
import org.ontobus.broker.routing.Tending;
import org.ontobus.broker.sharing.Part;
import org.ontobus.broker.status.GridStatus;
import org.ontobus.broker.status.Limit;
import org.ontobus.ontology.problems.Code;

/**
 * Refuses a send that needs something full, on this node or another, before any of it is stored. What the node has already
 * acknowledged, or derived from that, never meets this. Safe for any thread.
 */
public final class Gate {
    public final LongAdder refused = new LongAdder();
    final Queue inbox;
    final Queue queryInbox;
    final Queue waiting;
    final Queue letters;

    private final ActiveMQServer server;
    private final Bounds bounds;
    private final Backlogs backlogs;
    private final Disk disk;
    private final Flags flags;
    private final Links links;
    private final Roll roll;

    Gate(ActiveMQServer server, Bounds bounds, Backlogs backlogs, Disk disk, Flags flags, Links links, Roll roll) {
        this.server = server;
        this.bounds = bounds;
        this.backlogs = backlogs;
        this.disk = disk;
        this.flags = flags;
        this.links = links;
        this.roll = roll;
        inbox = server.locateQueue(Addresses.INBOX);
        queryInbox = server.locateQueue(Addresses.QUERY_INBOX);
        waiting = server.locateQueue(Addresses.WAITING);
        letters = server.locateQueue(Addresses.LETTERS);
    }

    /** What is in the way of every event, since none could leave this node. */
    public @Nullable Obstacle retirement() {
        return roll.isSelfRetired()
                ? new Obstacle(Code.RETIRED, GridStatus.retirement(roll.self().name()))
                : null;
    }

    /** What is in the way of a publication, if anything is. */
    public @Nullable Obstacle check(Router.Outcome<Target> outcome, boolean persistent) {
        for (Delivery<Target> delivery : outcome.deliveries()) {
            for (Target target : delivery.queues()) {
                Obstacle obstacle = before(target, persistent);
                if (obstacle != null) {
                    return obstacle;
                }
            }
        }
        for (Tap.Taken taken : outcome.tapped()) {
            for (Tap.Share share : taken.shares()) {
                Obstacle obstacle = share.node().equals(roll.self().id())
                        ? either(inbox(), disk(persistent))
                        : either(flags.at(share.node(), Flags.INBOX), toward(share.node(), persistent));
                if (obstacle != null) {
                    return obstacle;
                }
            }
        }
        for (Tending.Tended<Target> event : outcome.tended()) {
            Obstacle obstacle = before(event, persistent);
            if (obstacle != null) {
                return obstacle;
            }
        }
        return null;
    }

    /** The bytes that a letter for a node would wait behind on this one. */
    public long ahead(UUID node) {
        if (node.equals(roll.self().id())) {
            return letters.getPersistentSize();
        }
        Link link = links.all().get(roll.way(node));
        return link == null ? 0 : link.queue().getPersistentSize();
    }

    @Nullable
    Obstacle letters() {
        long bytes = letters.getPersistentSize();
        return bytes >= bounds.inbox()
                ? new Obstacle(Code.INBOX_FULL, describeLetters() + " is full, at " + Limit.size(bounds.inbox()))
                : disk(bytes >= bounds.pageAfter());
    }

    String describeLetters() {
        return "the queue of events for the subscriptions with ob_start or ob_follow on the node "
                + roll.self().name();
    }

    /** A life is always stored, and an ending goes to every node. */
    private @Nullable Obstacle before(Tending.Tended<Target> event, boolean persistent) {
        Obstacle obstacle = disk(!event.life().isNone());
        for (Member<Target> member : event.members()) {
            obstacle = either(
                    obstacle,
                    either(
                            before(member.queue(), persistent),
                            member.queue() instanceof Target.Remote remote
                                    ? flags.at(remote.part().node(), Flags.LETTERS)
                                    : letters()));
        }
        for (Peer peer : event.life().ends().isEmpty() ? List.<Peer>of() : roll.peers()) {
            obstacle = either(obstacle, toward(peer.id(), persistent));
        }
        return obstacle;
    }

    public @Nullable Obstacle before(Target target, boolean persistent) {
        if (target instanceof Target.Remote remote) {
            Part part = remote.part();
            return either(
                    flags.areDown() ? null : flags.at(part.node(), Flags.subscription(part.key())),
                    toward(part.node(), persistent));
        }
        if (target instanceof Target.Feed) {
            return either(inbox(queryInbox, "queries"), disk(persistent));
        }
        Queue queue = Targets.queue(server, target);
        return queue == null
                ? disk(persistent)
                : either(backlogs.obstacle(queue), disk(persistent && queue.isDurable()));
    }

    /** What is in the way to another node, or of storing there. A node in between answers for all beyond it. */
    @Nullable
    Obstacle toward(UUID node, boolean persistent) {
        if (roll.isRetired(node)) {
            return null;
        }
        UUID way = roll.way(node);
        Link link = links.all().get(way);
        long bytes = link == null ? 0 : link.queue().getPersistentSize();
        if (bytes >= bounds.link()) {
            return new Obstacle(Code.LINK_FULL, describeLink(way) + " is full, at " + Limit.size(bounds.link()));
        }
        Obstacle here = disk(persistent || bytes >= bounds.pageAfter());
        if (here != null || flags.areDown()) {
            return here;
        }
        return either(
                persistent ? flags.at(node, Flags.DISK) : null,
                way.equals(node) ? null : flags.at(way, Flags.way(node, persistent)));
    }

    @Nullable
    Obstacle inbox() {
        return inbox(inbox, "rules");
    }

    private @Nullable Obstacle inbox(Queue queue, String whose) {
        long bytes = queue.getPersistentSize();
        return bytes >= bounds.inbox()
                ? new Obstacle(Code.INBOX_FULL, describeInbox(whose) + " is full, at " + Limit.size(bounds.inbox()))
                : disk(bytes >= bounds.pageAfter());
    }

    public @Nullable Obstacle waiting(boolean persistent) {
        return waiting.getPersistentSize() >= bounds.waiting()
                ? new Obstacle(Code.WAITING_FULL, describeWaiting() + " is full, at " + Limit.size(bounds.waiting()))
                : disk(persistent);
    }

    public @Nullable Obstacle disk(boolean needed) {
        return needed ? disk.obstacle() : null;
    }

    String describeLink(UUID to) {
        return "the link from the node " + roll.self().name() + " to " + roll.nameOf(to);
    }

    String describeWaiting() {
        return "the queue of events that wait for their type's definition on the node "
                + roll.self().name();
    }

    String describeInbox(String whose) {
        return "the inbox of the " + whose + " on the node " + roll.self().name();
    }

    private static @Nullable Obstacle either(@Nullable Obstacle first, @Nullable Obstacle second) {
        return first != null ? first : second;
    }
}
