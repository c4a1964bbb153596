package org.ontobus.broker.artemis.delivering;

import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.activemq.artemis.core.server.Queue;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.artemis.addressing.Target;
import org.ontobus.broker.routing.Member;

/** The subscriptions of all nodes that have options on the lives of events. Safe for any thread. */
public final class Members {
    public final UUID self;

    private final Map<Long, Member<Target>> byKey = new ConcurrentHashMap<>();
    private final Map<Long, Member<Target>> byQueue = new ConcurrentHashMap<>();
    private final Map<UUID, Integer> followers = new ConcurrentHashMap<>();
    private final AtomicLong departures = new AtomicLong();

    public Members(UUID self) {
        this.self = self;
    }

    /** Null for another node's. */
    public static @Nullable Queue queueOf(Member<Target> member) {
        return member.queue() instanceof Target.Bound bound ? bound.queue().getQueue() : null;
    }

    /** The id of its queue, which no later subscription of the same name has; 0 for another node's. */
    public static long idOf(Member<Target> member) {
        Queue queue = queueOf(member);
        return queue == null ? 0 : queue.getID();
    }

    public static boolean isDurable(Member<Target> member) {
        Queue queue = queueOf(member);
        return queue != null && queue.isDurable();
    }

    public UUID nodeOf(Member<Target> member) {
        return member.queue() instanceof Target.Remote remote ? remote.part().node() : self;
    }

    public void add(Member<Target> member) {
        if (queueOf(member) != null) {
            byQueue.put(idOf(member), member);
            byKey.put(member.key(), member);
        }
        if (member.record().follows()) {
            followers.merge(nodeOf(member), 1, Integer::sum);
        }
    }

    public void remove(Member<Target> member) {
        byKey.remove(member.key(), member);
        boolean local = byQueue.remove(idOf(member), member);
        if (member.record().follows()) {
            followers.computeIfPresent(nodeOf(member), (unused, count) -> count == 1 ? null : count - 1);
            departures.addAndGet(local ? 1 : 0);
        }
    }

    /** This node's. */
    public @Nullable Member<Target> withKey(long key) {
        return byKey.get(key);
    }

    /** This node's. */
    public @Nullable Member<Target> withQueue(long id) {
        return byQueue.get(id);
    }

    /** The ids of the queues of this node's gateways that follow. */
    public Stream<Long> followingGateways() {
        return byQueue.values().stream()
                .filter(member -> member.mesh() != null && member.record().follows())
                .map(Members::idOf);
    }

    public boolean anyHere() {
        return !byQueue.isEmpty();
    }

    public boolean hasFollowers(UUID node) {
        return followers.containsKey(node);
    }

    /** How many of this node's followers have ended. */
    public long departures() {
        return departures.get();
    }
}
