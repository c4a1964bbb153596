package org.ontobus.manet.simulation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The earliest that anything can get from one node of a trace to another, with no bound on bandwidth or storage. */
final class BestDelivery {
    private final List<List<ContactTrace.Contact>> byNode;

    BestDelivery(ContactTrace trace) {
        byNode = Stream.<List<ContactTrace.Contact>>generate(ArrayList::new)
                .limit(trace.nodes())
                .toList();
        for (ContactTrace.Contact contact : trace.contacts()) {
            byNode.get(contact.one()).add(contact);
            byNode.get(contact.other()).add(contact);
        }
    }

    /** For each node; {@code Long.MAX_VALUE} where that is not before {@code untilMicros}. */
    long[] arrivals(int source, long fromMicros, long untilMicros) {
        long[] arrivals = new long[byNode.size()];
        Arrays.fill(arrivals, Long.MAX_VALUE);
        arrivals[source] = fromMicros;
        NavigableSet<Integer> reached = new TreeSet<>(
                Comparator.<Integer>comparingLong(node -> arrivals[node]).thenComparingInt(node -> node));
        reached.add(source);
        for (Integer node = reached.pollFirst(); node != null; node = reached.pollFirst()) {
            for (ContactTrace.Contact contact : byNode.get(node)) {
                int other = contact.one() == node ? contact.other() : contact.one();
                long arrival = Math.max(arrivals[node], contact.fromMicros());
                if (arrival < Math.min(contact.untilMicros(), Math.min(untilMicros, arrivals[other]))) {
                    reached.remove(other);
                    arrivals[other] = arrival;
                    reached.add(other);
                }
            }
        }
        return arrivals;
    }
}
