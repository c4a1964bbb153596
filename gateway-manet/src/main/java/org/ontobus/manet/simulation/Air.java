package org.ontobus.manet.simulation;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.ontobus.manet.host.Counters;
import org.ontobus.manet.link.LinkSettings;

/**
 * One shared channel, used as 802.11 broadcasts use it. A radio listens before it sends, and backs off at random. Whatever
 * overlaps at a receiver is lost there, so hidden senders collide. Nothing is confirmed or sent again.
 */
public final class Air {
    /** IP, UDP and the radio's own framing, which take airtime but are no part of a datagram. */
    public static final int FRAMING_BYTES = 20 + 8 + 34;

    private static final int PREAMBLE_MICROS = 192;
    private static final int PAUSE_MICROS = 50;
    private static final int SLOT_MICROS = 20;
    private static final int SLOTS = 32;
    private static final int MAX_QUEUED = 256;

    private final Timeline timeline;
    private final Topology topology;
    private final Channel channel;
    private final RandomGenerator random;
    private final Receiver receiver;
    private final List<Antenna> antennas;
    private final Counters counters = new Counters();
    private Observer observer = (node, datagram) -> {};

    /**
     * What the channel is like.
     *
     * @param loss the chance that a datagram which met no other is lost all the same, for each receiver
     */
    public record Channel(int bitsPerSecond, double loss) {
        public static final Channel DEFAULT = new Channel(2_000_000, 0.05);
        public static final Channel CLEAR = new Channel(DEFAULT.bitsPerSecond, 0);

        /** The settings for stations on it, which keep to the share of it that the default ones take of the default. */
        public LinkSettings link(int mtu) {
            long rate = (long) LinkSettings.DEFAULT.bytesPerSecond() * bitsPerSecond / DEFAULT.bitsPerSecond;
            return new LinkSettings(mtu, (int) Math.max(LinkSettings.LEAST_RATE, rate), null);
        }
    }

    /** Is told of each transmission. */
    public interface Observer {
        void transmitted(int node, byte[] datagram);
    }

    interface Receiver {
        void received(int node, byte[] datagram);
    }

    private static final class Antenna {
        final Deque<byte[]> queue = new ArrayDeque<>();
        long busyFrom;
        long busyUntil;

        /** Counts the signals that began here while another was still on. */
        long overlaps;

        /** Says whether the signal began on a quiet channel. */
        boolean occupy(long from, long until) {
            boolean quiet = busyUntil <= from;
            busyFrom = quiet ? from : busyFrom;
            busyUntil = Math.max(busyUntil, until);
            overlaps += quiet ? 0 : 1;
            return quiet;
        }
    }

    Air(Timeline timeline, Topology topology, Channel channel, RandomGenerator random, Receiver receiver) {
        this.timeline = timeline;
        this.topology = topology;
        this.channel = channel;
        this.random = random;
        this.receiver = receiver;
        antennas = Stream.generate(Antenna::new).limit(topology.nodes()).toList();
    }

    /** {@code transmissions}, their {@code bytes} and {@code airtime} in microseconds, and what was dropped. */
    public Counters counters() {
        return counters;
    }

    public void observe(Observer next) {
        observer = next;
    }

    void transmit(int node, byte[] datagram) {
        Deque<byte[]> queue = antennas.get(node).queue;
        if (queue.size() >= MAX_QUEUED) {
            counters.drop("congestion");
            return;
        }
        queue.add(datagram);
        if (queue.size() == 1) {
            backOff(node);
        }
    }

    private void backOff(int node) {
        long quiet = Math.max(timeline.now(), antennas.get(node).busyUntil);
        timeline.at(quiet + PAUSE_MICROS + (long) SLOT_MICROS * random.nextInt(SLOTS), () -> attempt(node));
    }

    private void attempt(int node) {
        Antenna own = antennas.get(node);
        long now = timeline.now();
        // It takes a slot to notice that another has begun.
        if (own.busyUntil > now && now - own.busyFrom >= SLOT_MICROS) {
            backOff(node);
            return;
        }
        byte[] datagram = own.queue.element();
        long airtime = PREAMBLE_MICROS + 8_000_000L * (datagram.length + FRAMING_BYTES) / channel.bitsPerSecond;
        counters.count("transmissions");
        counters.count("bytes", datagram.length);
        counters.count("airtime", airtime);
        observer.transmitted(node, datagram);
        own.occupy(now, now + airtime);
        int[] reached = topology.inRange(node, now);
        long[] overlaps = new long[reached.length];
        for (int i = 0; i < reached.length; i++) {
            Antenna other = antennas.get(reached[i]);
            overlaps[i] = other.occupy(now, now + airtime) ? other.overlaps : -1;
        }
        timeline.at(now + airtime, () -> finish(node, reached, overlaps));
    }

    private void finish(int node, int[] reached, long[] overlaps) {
        Deque<byte[]> queue = antennas.get(node).queue;
        byte[] datagram = queue.remove();
        if (!queue.isEmpty()) {
            backOff(node);
        }
        for (int i = 0; i < reached.length; i++) {
            if (overlaps[i] != antennas.get(reached[i]).overlaps) {
                counters.drop("collision");
            } else if (random.nextDouble() < channel.loss) {
                counters.drop("loss");
            } else {
                receiver.received(reached[i], datagram);
            }
        }
    }
}
