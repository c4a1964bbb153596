package org.ontobus.cli.manet;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** A line on loopback. Each link is two sockets, which its two nodes take for each other. */
final class Relays implements Line {
    /** Two for each link: the one that faces its first node, and the one that faces its second. */
    private final List<End> ends = new ArrayList<>();

    private final Set<Integer> broken = ConcurrentHashMap.newKeySet();
    private final AtomicLong lost = new AtomicLong();
    private final AtomicLong stopped = new AtomicLong();

    private static final class End {
        final DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress());
        volatile SocketAddress node;

        End() throws IOException {}
    }

    Relays(int nodes) throws IOException {
        for (int end = 0; end < 2 * (nodes - 1); end++) {
            ends.add(new End());
        }
        IntStream.range(0, ends.size()).forEach(end -> new Thread(() -> relay(end), "relay-" + end).start());
    }

    private void relay(int end) {
        End from = ends.get(end);
        End to = ends.get(end ^ 1);
        Random random = new Random(end);
        byte[] buffer = new byte[1 << 16];
        while (!from.socket.isClosed()) {
            try {
                DatagramPacket packet = new DatagramPacket(buffer, buffer.length);
                from.socket.receive(packet);
                from.node = packet.getSocketAddress();
                SocketAddress next = to.node;
                if (broken.contains(end / 2)) {
                    stopped.incrementAndGet();
                } else if (random.nextInt(100) < LOSS_PERCENT) {
                    lost.incrementAndGet();
                } else if (next != null) {
                    packet.setSocketAddress(next);
                    to.socket.send(packet);
                }
            } catch (IOException closed) {
                // The loop ends when its own socket is.
            }
        }
    }

    @Override
    public List<String> prefix(int node) {
        return List.of();
    }

    @Override
    public List<String> radio(int node) {
        List<String> options = new ArrayList<>(List.of("--port=0"));
        for (End end : ends.subList(Math.max(0, 2 * node - 1), Math.min(ends.size(), 2 * node + 1))) {
            end.node = null;
            options.add("--neighbour=127.0.0.1:" + end.socket.getLocalPort());
        }
        return options;
    }

    @Override
    public void cut(int node, boolean cut) {
        if (cut) {
            broken.add(node);
        } else {
            broken.remove(node);
        }
    }

    @Override
    public long lost() {
        return lost.get();
    }

    @Override
    public long stopped() {
        return stopped.get();
    }

    @Override
    public void close() {
        ends.forEach(end -> end.socket.close());
    }
}
