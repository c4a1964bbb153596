package org.ontobus.manet.routing;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.host.Lapsing;
import org.ontobus.manet.link.Frame;
import org.ontobus.manet.link.Link;
import org.ontobus.manet.link.Urgency;
import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;

/**
 * Messages to one node. A source can be reached back along its queries, any other node back along its own last message,
 * and a neighbour directly. Each hop is confirmed, but the whole way is not: who needs an answer asks again.
 */
public final class Post {
    /** What fits in a frame beside the header. */
    public static final int MAX_BYTES = Link.MAX_FRAME_BYTES - 16;

    private static final List<Service> SERVICES = List.of(Service.values());
    private static final int MAX_ROUTES = 4096;

    private final Host host;
    private final Link link;
    private final Lapsing<Integer, Integer> routes;
    private final Map<Service, Handler> handlers = new EnumMap<>(Service.class);

    /** Takes the messages of one service, perhaps more than once. It throws {@link Garbage} for one that is malformed. */
    public interface Handler {
        void received(int from, Unpacker message);
    }

    @SuppressWarnings("ArrayRecordComponent") // Never changed or compared.
    private record Letter(int from, int to, int hops, int service, Urgency urgency, byte[] body) {
        Packer frame() {
            return Frame.POST
                    .begin()
                    .i32(from)
                    .i32(to)
                    .u8(hops)
                    .u8(service << 1 | (urgency == Urgency.DATA ? 0 : 1))
                    .raw(body);
        }
    }

    public Post(Host host, Link link) {
        this.host = host;
        this.link = link;
        routes = new Lapsing<>(host.agenda(), Link.LIFE_MS, MAX_ROUTES);
        link.on(Frame.POST, this::heard);
    }

    public void on(Service service, Handler handler) {
        handlers.put(service, handler);
    }

    /** Says whether it knew a way. */
    public boolean send(int to, Service service, Packer message, Urgency urgency) {
        return forward(new Letter(host.address(), to, 0, SERVICES.indexOf(service), urgency, message.toBytes()));
    }

    public boolean reaches(int node) {
        return routes.get(node) != null || link.isNeighbour(node);
    }

    /** For each node to which it knows a way, the neighbour behind which that lies. */
    public Map<Integer, Integer> ways() {
        return routes.toMap();
    }

    /** Notes that the node lies behind this neighbour. */
    public void learn(int node, int neighbour) {
        routes.put(node, neighbour);
    }

    private void heard(int neighbour, Unpacker frame) {
        int from = frame.i32();
        int to = frame.i32();
        int hops = frame.upTo(Multicast.MAX_HOPS);
        int kind = frame.u8();
        int service = kind >> 1;
        learn(from, neighbour);
        Handler handler = service < SERVICES.size() ? handlers.get(SERVICES.get(service)) : null;
        if (to != host.address() && hops == Multicast.MAX_HOPS) {
            host.counters().drop("too-far");
        } else if (to != host.address()) {
            forward(new Letter(
                    from, to, hops + 1, service, (kind & 1) == 0 ? Urgency.DATA : Urgency.CONTROL, frame.rest()));
        } else if (handler == null) {
            host.counters().drop("unknown-kind");
        } else {
            handler.received(from, frame);
        }
    }

    private boolean forward(Letter letter) {
        if (!reaches(letter.to)) {
            host.counters().drop("no-route");
            return false;
        }
        Integer next = Objects.requireNonNullElse(routes.get(letter.to), letter.to);
        link.send(next, letter.frame(), letter.urgency, () -> {
            // A newer way may have been learnt meanwhile. Else the old one stays, since the loss may have been chance.
            Integer newer = routes.get(letter.to);
            if (newer != null && !newer.equals(next) && letter.hops < Multicast.MAX_HOPS) {
                forward(new Letter(
                        letter.from, letter.to, letter.hops + 1, letter.service, letter.urgency, letter.body));
            }
        });
        return true;
    }
}
