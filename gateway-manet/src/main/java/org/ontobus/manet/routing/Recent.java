package org.ontobus.manet.routing;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.ontobus.manet.host.Agenda;
import org.ontobus.manet.summary.Digest;

/** A source's latest events, which its queries tell of and members may ask for. */
final class Recent {
    /** How long one may be kept, which is only reached while nobody is in range. */
    static final long KEPT_MS = 600_000;

    /** So many that no query has told of should bring the next query forward. */
    static final int BATCH = JoinQuery.MAX_RECENT / 2;

    /** A source that says little tells of this many all the same, as that costs little. */
    private static final int FEW = 8;

    /** An event is told of in two rounds at most, and may then be asked for in some more. */
    private static final int KEPT_ROUNDS = Group.ASKS + 2;

    private static final int MAX_BYTES = 2 << 20;

    private final Agenda agenda;
    private final Deque<Kept> events = new ArrayDeque<>();
    private int untold;
    private int bytes;

    private static final class Kept {
        final Data data;
        final long sinceMs;

        /** How many queries since were heard by anyone. */
        int rounds;

        Kept(Data data, long sinceMs) {
            this.data = data;
            this.sinceMs = sinceMs;
        }
    }

    Recent(Agenda agenda) {
        this.agenda = agenda;
    }

    void add(Data data) {
        events.add(new Kept(data, agenda.now()));
        bytes += data.payload().length;
        untold++;
        forget(oldest -> events.size() > KEPT_ROUNDS * BATCH || bytes > MAX_BYTES);
    }

    int untold() {
        return untold;
    }

    /** Whether members have yet to have two chances to ask for the last one. */
    boolean isFresh() {
        return !events.isEmpty() && events.getLast().rounds < 2;
    }

    /** Ends a round, which counts only if its query was {@code heard}. */
    void age(boolean heard) {
        if (heard) {
            events.stream().limit(Math.max(0, events.size() - untold)).forEach(each -> each.rounds++);
        }
        forget(oldest -> oldest.rounds >= KEPT_ROUNDS || isTooOld(oldest));
    }

    /** The digests for a query, up to the last event's. With {@code twice}, it has those of the last query as well. */
    List<Digest> tell(boolean twice) {
        untold = 0;
        long due =
                events.stream().filter(each -> each.rounds <= (twice ? 1 : 0)).count();
        long count = Math.min(Math.max(due, FEW), JoinQuery.MAX_RECENT);
        return events.stream()
                .skip(Math.max(0, events.size() - count))
                .map(each -> each.data.digest())
                .toList();
    }

    List<Data> find(Set<Integer> sequences) {
        return events.stream()
                .filter(each -> sequences.contains(each.data.sequence()) && !isTooOld(each))
                .map(each -> each.data)
                .toList();
    }

    private boolean isTooOld(Kept event) {
        return agenda.now() - event.sinceMs >= KEPT_MS;
    }

    private void forget(Predicate<Kept> over) {
        while (!events.isEmpty() && over.test(events.element())) {
            bytes -= events.remove().data.payload().length;
        }
    }
}
