package org.ontobus.manet.custody;

import java.time.Duration;

/**
 * How a node keeps durable events. The bounds hold for its own, and once more for those that it carries.
 *
 * @param carrying whether it takes others' events along
 * @param lifetime the longest that one of its own is kept
 * @param beaconPeriod how often it says that it is there, while it carries or has events to hand over
 */
public record CustodySettings(boolean carrying, int letters, long bytes, Duration lifetime, Duration beaconPeriod) {
    public static final CustodySettings DEFAULT =
            new CustodySettings(false, 10_000, 16 << 20, Duration.ofDays(7), Duration.ofSeconds(3));

    public CustodySettings {
        if (letters < 1 || bytes < 1) {
            throw new IllegalArgumentException(
                    "the store is for " + letters + " events and " + bytes + " bytes, but both must be at least 1");
        }
        if (lifetime.toMillis() < 1 || beaconPeriod.toMillis() < 1) {
            throw new IllegalArgumentException("the lifetime is " + lifetime + " and the beacon's period "
                    + beaconPeriod + ", but both must be above zero");
        }
    }

    public CustodySettings carrying(boolean other) {
        return new CustodySettings(other, letters, bytes, lifetime, beaconPeriod);
    }

    public CustodySettings holding(int otherLetters, long otherBytes) {
        return new CustodySettings(carrying, otherLetters, otherBytes, lifetime, beaconPeriod);
    }

    public CustodySettings lasting(Duration other) {
        return new CustodySettings(carrying, letters, bytes, other, beaconPeriod);
    }

    public CustodySettings beaconing(Duration other) {
        return new CustodySettings(carrying, letters, bytes, lifetime, other);
    }
}
