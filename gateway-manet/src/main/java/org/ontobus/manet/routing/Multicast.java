package org.ontobus.manet.routing;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.host.Lapsing;
import org.ontobus.manet.link.Frame;
import org.ontobus.manet.link.Link;
import org.ontobus.manet.link.Urgency;
import org.ontobus.manet.summary.Advert;
import org.ontobus.manet.summary.Summary;
import org.ontobus.manet.wire.Unpacker;

/**
 * On-demand multicast by content, with no central node.
 *
 * <ol>
 *   <li>A {@link Source} floods a Join Query, and each node notes the neighbour that it came from.
 *   <li>A node that wants some of what is advertised sends that neighbour a Join Reply with its summary. The neighbour
 *       joins the forwarding group, and passes on one reply for all behind it.
 *   <li>A member of that group relays an event if a summary admits the digest in its header.
 *   <li>A query also has the digests of the latest events. A reply names those that were missed, and the nearest node
 *       that has heard them sends them again.
 * </ol>
 */
public final class Multicast {
    public static final long USUAL_PERIOD_MS = 3000;
    public static final int MAX_HOPS = 31;

    private static final int MAX_GROUPS = 1024;
    private static final int RELAY_SPREAD_MS = 20;

    private final Host host;
    private final Link link;
    private final Protocol protocol;
    private final long periodMs;
    private final Member member;
    private final Post post;
    private final Source source;
    private final Seen seen;
    private final Spares spares;
    private final Lapsing<Integer, Group> groups;
    private final List<Consumer<JoinQuery>> listeners = new ArrayList<>();

    /** The node's own subscriptions. */
    public interface Member {
        Summary wants(int origin, Advert advert);

        /** Gets each event once, and must check it. */
        void take(Data data);
    }

    /** {@code periodMs} is the time between a source's queries; forwarding lasts for three of them. */
    public Multicast(Host host, Link link, Post post, Protocol protocol, long periodMs, Member member) {
        this.host = host;
        this.link = link;
        this.post = post;
        this.protocol = protocol;
        this.periodMs = periodMs;
        this.member = member;
        source = new Source(host, link, protocol, periodMs);
        seen = new Seen(host);
        spares = new Spares(host);
        groups = new Lapsing<>(host.agenda(), 4 * periodMs, MAX_GROUPS);
        link.on(Frame.JOIN_QUERY, (neighbour, frame) -> queried(JoinQuery.read(frame), neighbour));
        link.on(Frame.JOIN_REPLY, (neighbour, frame) -> replied(JoinReply.read(frame), neighbour));
        link.on(Frame.DATA, new Link.Handler() {
            @Override
            public void heard(int neighbour, Unpacker frame) {
                take(Data.read(frame));
            }

            @Override
            public boolean awaits(Unpacker beginning) {
                return isAwaited(Data.read(beginning));
            }
        });
    }

    public Source source() {
        return source;
    }

    /** Tells of the first copy of each query of another node, when the way to that node is already noted. */
    public void onQuery(Consumer<JoinQuery> listener) {
        listeners.add(listener);
    }

    /** The latest query of each source that is still heard of. */
    public List<JoinQuery> sources() {
        return groups.values().stream().map(Group::query).toList();
    }

    /** Asks the member again what it wants, without waiting for the next queries. */
    public void rejoin() {
        groups.values().forEach(this::join);
    }

    private void join(Group group) {
        group.join(member.wants(group.query().origin(), group.query().advert()));
    }

    private void queried(JoinQuery query, int neighbour) {
        Group group = groups.get(query.origin());
        if (query.origin() == host.address()) {
            source.heardEcho(query, neighbour);
        } else if (group == null && groups.isFull()) {
            host.counters().drop("too-many-sources");
        } else if (group == null || query.round() > group.query().round()) {
            group = group != null ? group : new Group(host, link, seen, new Forwarding(host.agenda(), periodMs), query);
            groups.put(query.origin(), group);
            post.learn(query.origin(), neighbour);
            group.begin(query, neighbour);
            listeners.forEach(listener -> listener.accept(query));
            join(group);
        } else if (query.round() == group.query().round()) {
            group.heardAgain(query, neighbour);
        }
    }

    private void replied(JoinReply reply, int neighbour) {
        Group group = groups.get(reply.origin());
        if (reply.to() != host.address()) {
            return;
        }
        if (reply.origin() == host.address()) {
            source.replied(reply).forEach(data -> resend(data, neighbour));
        } else if (group != null) {
            group.forwarding.add(group.query().round(), reply.wanted());
            for (int sequence : reply.missed()) {
                Data spare = spares.get(reply.origin(), sequence);
                if (spare != null) {
                    repair(spare, neighbour);
                } else {
                    group.forwarding.owe(sequence, neighbour);
                    group.miss(sequence, 1);
                }
            }
            group.replySoon();
        }
    }

    private void take(Data data) {
        if (data.origin() == host.address()) {
            return;
        }
        Group group = groups.get(data.origin());
        Set<Integer> askers = group == null ? Set.of() : group.forwarding.settle(data.sequence());
        askers.stream().limit(link.isCrowded() ? 1 : askers.size()).forEach(neighbour -> repair(data, neighbour));
        if (!seen.add(data.origin(), data.sequence())) {
            return;
        }
        spares.add(data);
        if (askers.isEmpty() && isRelayed(data, group) && canGoOn(data)) {
            host.counters().count("relayed.events");
            host.jittered(
                    0,
                    link.isCrowded() ? RELAY_SPREAD_MS : RELAY_SPREAD_MS / 5,
                    () -> link.broadcast(data.relayed().frame(), Urgency.DATA));
        }
        member.take(data);
    }

    private void repair(Data data, int neighbour) {
        if (canGoOn(data)) {
            resend(data.relayed(), neighbour);
        }
    }

    /** In a crowd, others have likely missed it too, and the asker has other chances. */
    private void resend(Data data, int neighbour) {
        host.counters().count("repaired.events");
        if (link.isCrowded()) {
            link.broadcast(data.frame(), Urgency.DATA);
        } else {
            link.send(neighbour, data.frame(), Urgency.DATA, () -> {});
        }
    }

    private boolean canGoOn(Data data) {
        if (data.hops() >= MAX_HOPS) {
            host.counters().drop("too-far");
        }
        return data.hops() < MAX_HOPS;
    }

    private boolean isRelayed(Data data, @Nullable Group group) {
        return protocol == Protocol.FLOOD || (group != null && group.forwarding.admits(data.digest()));
    }

    private boolean isAwaited(Data head) {
        Group group = groups.get(head.origin());
        return head.origin() != host.address()
                && !seen.has(head.origin(), head.sequence())
                && (isRelayed(head, group) || (group != null && group.wants(head.digest())));
    }
}
