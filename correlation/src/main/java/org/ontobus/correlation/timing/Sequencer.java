package org.ontobus.correlation.timing;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.coding.Decoder;
import org.ontobus.correlation.coding.Encoder;
import org.ontobus.correlation.rules.Occurrence;
import org.ontobus.correlation.rules.Timing;

/**
 * Decides when a rule sees each event, and what its clock says. It is told everything, so the same calls give the same
 * result; and time that passes in many steps gives what it gives in one, so only the last need be logged.
 *
 * <p>The clock is the time before which every event has been passed on. An occurrence with no inputs is a heartbeat:
 * it shows how far its source has got, and is not passed on.
 */
public final class Sequencer {
    /** The clock before the first event. */
    public static final long UNSET = Long.MIN_VALUE;

    /** A shorter pause is no silence: a publisher's hiccup must not move the clock. */
    private static final long SILENCE_MS = 1_000;

    private static final int MAX_NAMED_SOURCES = 5;

    /** Hears events in order, and the clock between them. */
    public interface Downstream {
        /** The clock gets its first value, while the time of day is {@code wall}. */
        default void clockStarts(long clock, long wall) {}

        void advance(long now);

        void accept(Occurrence occurrence);

        /** The event is older than the clock. */
        void late(Occurrence occurrence, long clock, byte[] original);

        /** The event's date is not believed. A best-effort rule has {@code taken} it all the same. */
        void ahead(Occurrence occurrence, boolean taken, byte[] original);

        /** An event was passed on before its time, for lack of room. */
        void hurried();
    }

    private final Downstream downstream;
    private final int capacity;
    private final long capacityBytes;
    private final boolean ordered;
    private final long lateness;
    private final long longestWait;
    private final @Nullable Sources sources;
    private final Waiting waiting = new Waiting();
    private final Overdue overdue = new Overdue();
    private final Leaps leaps;

    private Pace pace = new Pace(0, Long.MAX_VALUE, Long.MAX_VALUE, 0);
    private long clock = UNSET;
    private long newest = UNSET;
    private long lastHeard;

    /** The time of the event in hand, if that is fit to start the clock. */
    private long witnessed = UNSET;

    /** Whether downstream has been told a time. It starts at its first event, whenever that arrived. */
    private boolean begun;

    public Sequencer(Timing timing, int capacity, long capacityBytes, Downstream downstream) {
        this.capacityBytes = capacityBytes;
        this.downstream = downstream;
        this.capacity = capacity;
        ordered = !(timing instanceof Timing.BestEffort);
        lateness = timing instanceof Timing.Bounded bounded ? bounded.lateness().toMillis() : 0;
        longestWait = delay(timing);
        sources = timing instanceof Timing.Guaranteed guaranteed ? new Sources(guaranteed) : null;
        leaps = new Leaps(lateness, sources != null, new Leaps.Verdicts() {
            @Override
            public void believe(Occurrence occurrence, long uptime) {
                admit(occurrence, uptime);
            }

            @Override
            public void disbelieve(Occurrence occurrence, byte[] original, Pace arrival) {
                setAside(occurrence, original, arrival);
            }
        });
    }

    /** How long a rule holds an event back while time passes as usual, in milliseconds. */
    public static long delay(Timing timing) {
        return timing instanceof Timing.Guaranteed guaranteed
                ? guaranteed.longestWait().toMillis()
                : SILENCE_MS
                        + (timing instanceof Timing.Bounded bounded
                                ? bounded.lateness().toMillis()
                                : 0);
    }

    public long clock() {
        return clock;
    }

    public Pace pace() {
        return pace;
    }

    public int waiting() {
        return waiting.size() + leaps.size();
    }

    /** Some of the sources for which events are waiting. */
    public List<String> awaited() {
        return sources == null || waiting.size() == 0 ? List.of() : sources.behind(MAX_NAMED_SOURCES);
    }

    /** Lets time pass. */
    public void pass(Pace now) {
        pace = now;
        for (long due = leaps.due(); due <= now.uptime(); due = leaps.due()) {
            release(due);
            leaps.judgeOldest();
        }
        release(now.uptime());
    }

    /** {@code original} is asked for only if the event may have to be set aside. */
    public void offer(Occurrence occurrence, Pace now, Supplier<byte[]> original) {
        if (!now.equals(pace)) {
            pass(now);
        }
        if (ordered && occurrence.end() < clock) {
            refuse(occurrence, original);
            return;
        }
        witnessed = occurrence.end() <= now.wall() ? occurrence.end() : UNSET;
        leaps.witness(occurrence, now.uptime());
        witnessed = UNSET;
        if (!leaps.detains(occurrence, reached(now.uptime()), now, original)) {
            admit(occurrence, now.uptime());
        }
        release(now.uptime());
    }

    /** There is no more input: passes on all that waits, and runs the clock on by this much. */
    public void finish(long horizon) {
        if (!ordered && clock == UNSET) {
            // There is no clock to wreck, and a best-effort rule misses nothing.
            leaps.believeAll();
        }
        while (leaps.size() > 0) {
            leaps.judgeOldest();
        }
        if (newest != UNSET) {
            releaseBefore(newest + horizon + 1);
        }
    }

    public void write(Encoder out) {
        pace.write(out);
        out.number(clock).number(newest).number(lastHeard).flag(begun);
        waiting.write(out);
        overdue.write(out);
        leaps.write(out);
        if (sources != null) {
            sources.write(out);
        }
    }

    /** Takes up what one with the same timing wrote, and tells downstream the time. */
    public void read(Decoder in) {
        pace = Pace.read(in);
        clock = in.number();
        newest = in.number();
        lastHeard = in.number();
        begun = in.flag();
        waiting.read(in);
        overdue.read(in);
        leaps.read(in);
        if (sources != null) {
            sources.read(in);
        }
        if (begun) {
            downstream.advance(clock);
        }
    }

    private void refuse(Occurrence occurrence, Supplier<byte[]> original) {
        if (sources != null) {
            sources.note(occurrence.source(), occurrence.end(), pace.uptime());
        }
        // A clock that has got ahead of the time of day must stand still, or every event to come would be late too.
        if (reached(pace.uptime()) > pace.wall()) {
            lastHeard = pace.uptime();
        }
        if (occurrence.inputs() != 0) {
            downstream.late(occurrence, clock, original.get());
        }
    }

    private void setAside(Occurrence occurrence, byte[] original, Pace arrival) {
        if (occurrence.inputs() == 0) {
            return;
        }
        if (!ordered) {
            if (clock == UNSET) {
                // Only a date in the future is doubted before there is a clock, so the time of day is known.
                newest = witnessed != UNSET ? witnessed : arrival.wall();
                lastHeard = arrival.uptime();
            }
            moveTo(clock == UNSET ? newest : clock, occurrence);
        }
        downstream.ahead(occurrence, !ordered, original);
    }

    private void admit(Occurrence occurrence, long uptime) {
        lastHeard = Math.max(lastHeard, uptime);
        newest = Math.max(newest, occurrence.end());
        if (!ordered) {
            // Nothing is late here, so the next silence can go on from where the last one left the clock.
            newest = Math.max(newest, clock);
            moveTo(newest, occurrence);
            return;
        }
        if (sources != null) {
            sources.note(occurrence.source(), occurrence.end(), lastHeard);
        }
        if (sources != null || pace.ceiling() != Long.MAX_VALUE) {
            overdue.note(newest, lastHeard, longestWait + pace.patience());
        }
        if (occurrence.inputs() != 0 || !begun) {
            waiting.add(occurrence);
        }
        while (waiting.size() > capacity || waiting.bytes() > capacityBytes) {
            downstream.hurried();
            Occurrence oldest = requireNonNull(waiting.pollBefore(Long.MAX_VALUE));
            moveTo(oldest.end(), oldest);
        }
    }

    /** The time that the stream has reached: that of its newest event, and then as long as it has been silent. */
    private long reached(long uptime) {
        long silence = uptime - lastHeard;
        return newest == UNSET || silence < SILENCE_MS ? newest : newest + silence;
    }

    private void release(long uptime) {
        if (newest == UNSET) {
            return;
        }
        if (!ordered) {
            releaseBefore(reached(uptime));
            return;
        }
        long complete =
                Math.min(sources != null ? sources.slowest(uptime) : reached(uptime) - lateness, pace.ceiling());
        long pastWaiting = uptime - lastHeard - longestWait - pace.patience();
        long forced = pastWaiting >= 0 ? newest + pastWaiting + 1 : overdue.before(uptime);
        releaseBefore(Math.max(complete, forced));
    }

    private void releaseBefore(long time) {
        for (Occurrence next = waiting.pollBefore(time); next != null; next = waiting.pollBefore(time)) {
            moveTo(next.end(), next);
        }
        if (time > clock) {
            setClock(time);
            if (begun) {
                downstream.advance(time);
            }
        }
    }

    private void setClock(long time) {
        if (clock == UNSET) {
            downstream.clockStarts(time, pace.wall());
        }
        clock = time;
    }

    private void moveTo(long time, Occurrence occurrence) {
        if (time > clock || !begun) {
            setClock(Math.max(clock, time));
            begun = true;
            downstream.advance(clock);
        }
        if (occurrence.inputs() != 0) {
            downstream.accept(occurrence);
        }
    }
}
