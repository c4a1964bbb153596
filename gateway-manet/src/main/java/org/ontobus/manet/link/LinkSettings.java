package org.ontobus.manet.link;

import org.jspecify.annotations.Nullable;

/**
 * What a radio can take.
 *
 * @param mtu the size of its largest datagram, without the IP and UDP headers
 * @param bytesPerSecond the most that this node sends, of all kinds together
 * @param key what packets are sealed with; null for an open mesh
 */
public record LinkSettings(
        int mtu, int bytesPerSecond, @Nullable MeshKey key) {
    public static final int LEAST_MTU = 200;
    public static final int GREATEST_MTU = 65_507;
    public static final int LEAST_RATE = 100;
    /** About a quarter of a 2 Mbit/s channel, since the next three relays share it. */
    public static final LinkSettings DEFAULT = new LinkSettings(1200, 64_000, null);

    public LinkSettings {
        if (mtu < LEAST_MTU || mtu > GREATEST_MTU) {
            throw new IllegalArgumentException(
                    "mtu is " + mtu + ", but must be from " + LEAST_MTU + " to " + GREATEST_MTU);
        }
        if (bytesPerSecond < LEAST_RATE) {
            throw new IllegalArgumentException(
                    "rate is " + bytesPerSecond + " bytes a second, but must be at least " + LEAST_RATE);
        }
    }

    public LinkSettings withMtu(int bytes) {
        return new LinkSettings(bytes, bytesPerSecond, key);
    }

    public LinkSettings withRate(int rate) {
        return new LinkSettings(mtu, rate, key);
    }

    public LinkSettings withKey(String secret) {
        return new LinkSettings(mtu, bytesPerSecond, new MeshKey(secret));
    }

    public long millisFor(long bytes) {
        return 1000 * bytes / bytesPerSecond;
    }

    /** How long to wait after a datagram. On a fast radio a small one takes far more airtime than its bytes do. */
    double pauseMs(int bytes) {
        double perByte = 1000.0 / bytesPerSecond;
        return Math.max(bytes * perByte, Math.min(LEAST_MTU * perByte, 3));
    }

    /** How long a neighbour with a like radio may take to answer. */
    long patienceMs() {
        return 50 + millisFor(2L * mtu);
    }
}
