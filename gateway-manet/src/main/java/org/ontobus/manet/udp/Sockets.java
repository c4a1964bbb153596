package org.ontobus.manet.udp;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.Inet4Address;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.ontobus.manet.host.Agenda;
import org.ontobus.manet.host.Counters;
import org.ontobus.manet.host.Lapsing;
import org.ontobus.manet.host.Radio;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;

/**
 * A radio made of UDP sockets. Each is bound to an address of its medium, so nothing comes in by another interface.
 * Whoever reaches it by unicast, and is understood, counts as a neighbour for a while. Only {@link #wake} is for other threads.
 */
final class Sockets implements Radio, AutoCloseable {
    /** A node that has only unicast neighbours speaks at least this often, so that they know of it. */
    static final long GREETING_MS = 2000;

    private static final int MAX_CALLERS = 64;
    private static final int RECEIVE_BUFFER_BYTES = 1 << 20;

    /** Under a flood, timers and other threads get their turn after so many. */
    private static final int DATAGRAMS_A_TURN = 64;

    private final Counters counters;
    private final Faults faults;
    private final Selector selector;
    private final List<DatagramChannel> channels = new ArrayList<>();
    private final List<Way> media = new ArrayList<>();
    private final List<Way> neighbours = new ArrayList<>();
    private final Lapsing<SocketAddress, Way> callers;
    private final ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 16);
    private final List<String> places = new ArrayList<>();
    private int port;

    private record Way(DatagramChannel from, InetSocketAddress to) {}

    /** Throws a {@link RefusedException} if an interface, a neighbour or the port cannot be had. */
    Sockets(UdpSettings settings, Agenda agenda, Counters counters, Faults faults) {
        this.counters = counters;
        this.faults = faults;
        callers = new Lapsing<>(agenda, 8 * GREETING_MS, MAX_CALLERS);
        port = settings.port();
        try {
            selector = Selector.open();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        try {
            open(settings);
        } catch (IOException | UnsupportedOperationException e) {
            close();
            throw new RefusedException(Code.UNAVAILABLE, "cannot use UDP port " + port + ": " + e.getMessage());
        } catch (RefusedException e) {
            close();
            throw e;
        }
    }

    private void open(UdpSettings settings) throws IOException {
        List<InetSocketAddress> named =
                settings.neighbours().stream().map(Sockets::resolved).distinct().toList();
        for (Medium medium : Medium.of(settings)) {
            join(medium);
        }
        for (InetSocketAddress neighbour : named) {
            neighbours.add(new Way(unicast(neighbour.getAddress(), named), neighbour));
        }
        if (channels.isEmpty()) {
            listen(Medium.LOOPBACK, false);
        }
    }

    private void join(Medium medium) throws IOException {
        InetSocketAddress all = new InetSocketAddress(medium.all(), port);
        DatagramChannel shared = channel(medium.all(), false)
                .setOption(StandardSocketOptions.SO_REUSEADDR, true)
                .bind(all);
        places.add(url(all) + " on " + medium.device().getName());
        DatagramChannel own = channel(medium.own(), true);
        bindOrTakeAny(own, medium.own());
        if (medium.all().isMulticastAddress()) {
            shared.join(medium.all(), medium.device());
            own.setOption(StandardSocketOptions.IP_MULTICAST_IF, medium.device());
        } else {
            own.setOption(StandardSocketOptions.SO_BROADCAST, true);
        }
        media.add(new Way(own, all));
    }

    /** The socket that speaks to this address. It listens beyond loopback only if some neighbour is out there. */
    private DatagramChannel unicast(InetAddress to, List<InetSocketAddress> named) throws IOException {
        boolean local = named.stream().allMatch(each -> each.getAddress().isLoopbackAddress());
        InetAddress own =
                !local ? new InetSocketAddress(0).getAddress() : to instanceof Inet4Address ? Medium.LOOPBACK : to;
        for (Way way : neighbours) {
            if (!local || way.to.getAddress() instanceof Inet4Address == to instanceof Inet4Address) {
                return way.from;
            }
        }
        // A neighbour answers to wherever it is spoken to from, so the usual port need not be free.
        return listen(own, port == UdpSettings.USUAL_PORT || !channels.isEmpty());
    }

    private DatagramChannel listen(InetAddress own, boolean anyPortWillDo) throws IOException {
        boolean first = channels.isEmpty();
        DatagramChannel channel = channel(own, true);
        if (anyPortWillDo) {
            bindOrTakeAny(channel, own);
        } else {
            channel.bind(new InetSocketAddress(own, port));
        }
        int bound = channel.socket().getLocalPort();
        port = first ? bound : port;
        places.add(url(new InetSocketAddress(own, bound)));
        return channel;
    }

    /** Of the nodes that share a machine and a port, the first is the one that unicast reaches. */
    private void bindOrTakeAny(DatagramChannel channel, InetAddress own) throws IOException {
        try {
            channel.bind(new InetSocketAddress(own, port));
        } catch (BindException taken) {
            channel.bind(new InetSocketAddress(own, 0));
        }
    }

    private DatagramChannel channel(InetAddress address, boolean unicast) throws IOException {
        DatagramChannel channel = address.isAnyLocalAddress()
                ? DatagramChannel.open()
                : DatagramChannel.open(
                        address instanceof Inet6Address ? StandardProtocolFamily.INET6 : StandardProtocolFamily.INET);
        channels.add(channel);
        channel.setOption(StandardSocketOptions.SO_RCVBUF, RECEIVE_BUFFER_BYTES)
                .configureBlocking(false)
                .register(selector, SelectionKey.OP_READ, unicast);
        return channel;
    }

    private static InetSocketAddress resolved(InetSocketAddress given) {
        InetSocketAddress address =
                given.isUnresolved() ? new InetSocketAddress(given.getHostString(), given.getPort()) : given;
        if (address.isUnresolved()) {
            throw new RefusedException(
                    Code.UNAVAILABLE, "the neighbour " + given.getHostString() + " has no known address");
        }
        return address;
    }

    private static String url(InetSocketAddress address) {
        String host = address.getAddress().getHostAddress().replaceFirst("%.*", "");
        return "udp://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + address.getPort();
    }

    int port() {
        return port;
    }

    String place() {
        return String.join(", ", places);
    }

    boolean namesNeighbours() {
        return !neighbours.isEmpty();
    }

    @Override
    public void transmit(byte[] datagram) {
        media.forEach(way -> send(way, datagram));
        neighbours.forEach(way -> send(way, datagram));
        callers.values().forEach(way -> send(way, datagram));
    }

    private void send(Way way, byte[] datagram) {
        try {
            if (way.from.send(ByteBuffer.wrap(datagram), way.to) == 0) {
                counters.drop("unsent");
            }
        } catch (IOException e) {
            counters.drop("unsent");
            faults.warn("cannot send to " + url(way.to) + ": " + e.getMessage());
        }
    }

    /** Waits at most so long, and hands over what has come. {@code understood} takes a datagram, and tells if it was a node's. */
    void receive(long waitMs, Predicate<byte[]> understood) throws IOException {
        if (waitMs > 0) {
            selector.select(waitMs);
        } else {
            selector.selectNow();
        }
        for (SelectionKey key : selector.selectedKeys()) {
            drain((DatagramChannel) key.channel(), (Boolean) key.attachment(), understood);
        }
        selector.selectedKeys().clear();
    }

    private void drain(DatagramChannel channel, boolean unicast, Predicate<byte[]> understood) throws IOException {
        for (int i = 0;
                i < DATAGRAMS_A_TURN && channel.receive(buffer.clear()) instanceof InetSocketAddress from;
                i++) {
            byte[] datagram = new byte[buffer.flip().remaining()];
            buffer.get(datagram);
            if (understood.test(datagram)
                    && unicast
                    && neighbours.stream().noneMatch(way -> way.to.equals(from))
                    && callers.put(from, new Way(channel, from))) {
                counters.drop("too-many-neighbours");
            }
        }
    }

    /** Ends the wait of {@link #receive}. */
    void wake() {
        selector.wakeup();
    }

    @Override
    public void close() {
        try (selector) {
            for (DatagramChannel channel : channels) {
                channel.close();
            }
        } catch (IOException e) {
            faults.warn("cannot close a socket: " + e.getMessage());
        }
    }
}
