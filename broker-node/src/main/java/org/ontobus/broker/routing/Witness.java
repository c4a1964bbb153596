package org.ontobus.broker.routing;

import java.lang.ref.SoftReference;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Remembers the latest events that rules of incidents took here, to show what is behind an incident. Beside the latest of
 * all it has the latest of each group, as far as a hash tells those apart, so that a flood in one incident leaves the events of
 * the others. They are held softly, so large ones give way to the node's work. Safe for any thread.
 */
public final class Witness {
    private static final int KEPT = 2048;
    private static final int GROUP_BITS = 6;
    private static final int KEPT_OF_GROUP = 128;

    private final Ring all = new Ring(KEPT);
    private final List<Ring> byGroup = Stream.generate(() -> new Ring(KEPT_OF_GROUP))
            .limit(1 << GROUP_BITS)
            .toList();

    Witness() {}

    void see(Stamp stamp, List<Integer> groups) {
        if (!groups.isEmpty()) {
            SoftReference<Stamp> held = new SoftReference<>(stamp);
            all.add(held);
            // The high bits of the product depend on all bits of the hash.
            groups.forEach(group -> byGroup.get((group * 0x9E3779B9) >>> (Integer.SIZE - GROUP_BITS))
                    .add(held));
        }
    }

    /** The latest event of each of these identities that it still has. */
    public Collection<Stamp> find(Set<String> ids) {
        Map<String, Stamp> found = new HashMap<>();
        Stream.concat(byGroup.stream(), Stream.of(all))
                .flatMap(Ring::oldestFirst)
                .filter(stamp -> ids.contains(stamp.event().id()))
                .forEach(stamp -> found.merge(stamp.event().id(), stamp, Witness::later));
        return found.values();
    }

    private static Stamp later(Stamp first, Stamp second) {
        return second.event().arrival().isBefore(first.event().arrival()) ? first : second;
    }

    private static final class Ring {
        private final AtomicReferenceArray<SoftReference<Stamp>> slots;
        private final AtomicLong seen = new AtomicLong();

        Ring(int size) {
            slots = new AtomicReferenceArray<>(size);
        }

        void add(SoftReference<Stamp> held) {
            slots.setRelease((int) (seen.getAndIncrement() % slots.length()), held);
        }

        Stream<Stamp> oldestFirst() {
            long end = seen.get();
            return LongStream.range(Math.max(0, end - slots.length()), end)
                    .mapToObj(i -> slots.get((int) (i % slots.length())))
                    .filter(Objects::nonNull)
                    .map(SoftReference::get)
                    .filter(Objects::nonNull);
        }
    }
}
