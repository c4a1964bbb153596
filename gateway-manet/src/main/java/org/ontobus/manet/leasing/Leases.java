package org.ontobus.manet.leasing;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.host.Lapsing;
import org.ontobus.manet.link.Urgency;
import org.ontobus.manet.routing.Post;
import org.ontobus.manet.routing.Service;
import org.ontobus.manet.subscribing.Interest;
import org.ontobus.manet.wire.Garbage;
import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;

/**
 * What the peers want of the grid, as a gateway holds it: for as long as each keeps saying so.
 *
 * <pre>
 * peer → gateway   TELL mark:4 interests     RENEW mark:4
 * gateway → peer   HELD mark:4               UNKNOWN mark:4
 * </pre>
 */
public final class Leases {
    static final int TELL = 0;
    static final int RENEW = 1;
    static final int HELD = 2;
    static final int UNKNOWN = 3;
    static final long LIFE_MS = 100_000;
    static final int MAX_INTERESTS = 16;
    static final int MAX_BYTES = 8192;
    private static final int MAX_PEERS = 1024;

    private final Host host;
    private final Post post;
    private final Lapsing<Integer, Lease> leases;
    private Set<Interest> interests = Set.of();
    private int counted;

    private record Lease(int mark, List<Interest> interests) {}

    public Leases(Host host, Post post) {
        this.host = host;
        this.post = post;
        leases = new Lapsing<>(host.agenda(), LIFE_MS, MAX_PEERS);
        post.on(Service.INTERESTS, this::received);
    }

    /** Of all peers. It is the same object until they change. */
    public Set<Interest> interests() {
        if (counted != leases.size()) {
            counted = leases.size();
            interests = leases.values().stream()
                    .flatMap(lease -> lease.interests.stream())
                    .collect(Collectors.toUnmodifiableSet());
        }
        return interests;
    }

    private void received(int peer, Unpacker message) {
        int kind = message.u8();
        int mark = message.i32();
        Lease lease = leases.get(peer);
        if (kind == TELL) {
            if (message.remaining() > MAX_BYTES) {
                throw new Garbage("a peer's interests are too long");
            }
            lease = new Lease(mark, message.list(MAX_INTERESTS, Interest::read));
            counted = -1;
        } else if (kind != RENEW) {
            return;
        }
        if (lease != null && leases.put(peer, lease)) {
            host.counters().drop("too-many-leases");
        }
        post.send(
                peer,
                Service.INTERESTS,
                new Packer()
                        .u8(lease != null && lease.mark == mark ? HELD : UNKNOWN)
                        .i32(mark),
                Urgency.CONTROL);
    }
}
