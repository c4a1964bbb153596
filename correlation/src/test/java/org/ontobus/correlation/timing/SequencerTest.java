package org.ontobus.correlation.timing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import org.junit.jupiter.api.Test;
import org.ontobus.correlation.coding.Decoder;
import org.ontobus.correlation.coding.Encoder;
import org.ontobus.correlation.rules.Occurrence;
import org.ontobus.correlation.rules.Timing;

class SequencerTest {
    private static final long DAY = Duration.ofDays(1).toMillis();
    private static final long NO = Long.MAX_VALUE;
    private static final Timing BEST_EFFORT = new Timing.BestEffort();
    private static final Timing TEN_SECONDS = new Timing.Bounded(Duration.ofSeconds(10));

    /** Writes down what a sequencer passes on. */
    private static final class Tape implements Sequencer.Downstream {
        final List<String> lines = new ArrayList<>();
        final Timing timing;
        final int capacity;
        Sequencer sequencer;
        long clock = Sequencer.UNSET;
        long uptime;
        long wall = NO;
        long ceiling = NO;

        Tape(Timing timing) {
            this(timing, 1000);
        }

        Tape(Timing timing, int capacity) {
            this.timing = timing;
            this.capacity = capacity;
            sequencer = new Sequencer(timing, capacity, Long.MAX_VALUE, this);
        }

        Tape send(long... times) {
            Arrays.stream(times).forEach(time -> send("a", time));
            return this;
        }

        Tape send(String source, long time) {
            return send(new Occurrence(source + time, source, time, time, 1, Map.of()));
        }

        Tape beat(String source, long time) {
            return send(new Occurrence("beat", source, time, time, 0, Map.of()));
        }

        Tape send(Occurrence occurrence) {
            sequencer.offer(occurrence, pace(), () -> occurrence.id().getBytes(UTF_8));
            return this;
        }

        Tape pass(long millis) {
            uptime += millis;
            wall = wall == NO ? NO : wall + millis;
            sequencer.pass(pace());
            return this;
        }

        Tape reload() {
            Encoder out = new Encoder();
            sequencer.write(out);
            sequencer = new Sequencer(timing, capacity, Long.MAX_VALUE, this);
            sequencer.read(new Decoder(out.toBytes()));
            return this;
        }

        Pace pace() {
            return new Pace(uptime, wall, ceiling, ceiling == NO ? 0 : 5000);
        }

        String text() {
            return String.join(" ", lines);
        }

        @Override
        public void advance(long now) {
            assertThat(now >= clock).as("the clock went back").isTrue();
            clock = now;
        }

        @Override
        public void accept(Occurrence occurrence) {
            lines.add(occurrence.id() + (clock == occurrence.end() ? "" : "@" + clock));
        }

        @Override
        public void late(Occurrence occurrence, long at, byte[] original) {
            lines.add("late:" + new String(original, UTF_8));
        }

        @Override
        public void ahead(Occurrence occurrence, boolean taken, byte[] original) {
            lines.add("ahead:" + new String(original, UTF_8));
        }

        @Override
        public void hurried() {
            lines.add("hurried");
        }
    }

    private static Timing guaranteed(String... sources) {
        return new Timing.Guaranteed(Duration.ofSeconds(64), List.of(sources));
    }

    @Test
    void bestEffortTakesEventsAsTheyComeAndNoneIsLate() {
        assertThat(new Tape(BEST_EFFORT).send(5000, 1000, 6000).text()).isEqualTo("a5000 a1000@5000 a6000");
    }

    @Test
    void anEventExactlyAtTheBoundIsInTimeAndTheNextIsLate() {
        Tape tape = new Tape(TEN_SECONDS).send(5_000, 20_000, 10_000, 9_999, 30_001);
        assertThat(tape.text()).isEqualTo("a5000 late:a9999 a10000 a20000");
        assertThat(tape.clock).isEqualTo(20_001);
    }

    @Test
    void silenceMovesTheClockButAHiccupDoesNot() {
        Tape tape = new Tape(BEST_EFFORT).send(1000).pass(999);
        assertThat(tape.clock).isEqualTo(1000);
        assertThat(tape.pass(59_001).clock).isEqualTo(61_000);
        assertThat(tape.send(2000).pass(2000).clock)
                .as("the next silence goes on from there")
                .isEqualTo(63_000);
    }

    @Test
    void silenceReleasesWhatWaits() {
        Tape tape = new Tape(TEN_SECONDS).send(2000, 1000).pass(9000);
        assertThat(tape.text()).isEqualTo("");
        assertThat(tape.pass(1001).text()).isEqualTo("a1000 a2000");
    }

    @Test
    void oneEventYearsAheadDoesNotMoveTheClock() {
        long far = 4000 * DAY;
        assertThat(new Tape(TEN_SECONDS).send(1000, far, 2000, 13_000).text())
                .isEqualTo("ahead:a" + far + " a1000 a2000");
        Tape bestEffort = new Tape(BEST_EFFORT).send(1000, far, 2000);
        assertThat(bestEffort.text()).isEqualTo("a1000 a" + far + "@1000 ahead:a" + far + " a2000");
    }

    @Test
    void aLeapIsBelievedWhenTheNextEventFollowsItOrNoneComes() {
        long far = 40 * DAY;
        assertThat(new Tape(BEST_EFFORT).send(1, far, far + 1).text()).isEqualTo("a1 a" + far + " a" + (far + 1));
        assertThat(new Tape(BEST_EFFORT).send(1, far).pass(5000).text()).isEqualTo("a1 a" + far);
    }

    @Test
    void aStragglerIsNoWitnessAgainstALeap() {
        Tape tape = new Tape(TEN_SECONDS).send(50_000, 40 * DAY, 1, 40 * DAY + 20_000);
        assertThat(tape.text()).isEqualTo("late:a1 a50000 a" + 40 * DAY);
    }

    @Test
    void aFirstEventFromTheFutureDoesNotSetTheClock() {
        Tape tape = new Tape(TEN_SECONDS);
        tape.wall = 100_000;
        tape.send(DAY).pass(5000).send(105_000).pass(11_000);
        assertThat(tape.text()).isEqualTo("ahead:a" + DAY + " a105000");
    }

    @Test
    void bestEffortTakesAFirstEventFromTheFutureAtTheTimeOfTheNext() {
        Tape tape = new Tape(BEST_EFFORT);
        tape.wall = 100_000;
        assertThat(tape.send(DAY, 5000).text()).isEqualTo("a" + DAY + "@5000 ahead:a" + DAY + " a5000");

        Tape alone = new Tape(BEST_EFFORT);
        alone.wall = 100_000;
        alone.send(DAY).sequencer.finish(0);
        assertThat(alone.text()).isEqualTo("a" + DAY);
    }

    @Test
    void aBestEffortRuleTakesALoneFirstEventFromTheFutureAtTheTimeOfDay() {
        Tape tape = new Tape(BEST_EFFORT);
        tape.wall = 100_000;
        assertThat(tape.send(DAY).pass(6000).text()).isEqualTo("a" + DAY + "@100000 ahead:a" + DAY);
        assertThat(tape.clock).isEqualTo(106_000);
    }

    @Test
    void aStreamThatIsAllInTheFutureIsBelievedFromItsSecondEvent() {
        Tape tape = new Tape(BEST_EFFORT);
        tape.wall = 0;
        assertThat(tape.send(DAY, DAY + 5).text()).isEqualTo("a" + DAY + " a" + (DAY + 5));
    }

    @Test
    void aSourceInTheWrongTimeZoneCannotConfirmItselfWhileOthersAreActive() {
        long zone = 8 * 3_600_000;
        Tape tape = new Tape(TEN_SECONDS);
        tape.wall = 1000;
        tape.send("good", 1000)
                .send("bad", zone)
                .send("bad", zone + 1)
                .send("good", 1001)
                .pass(11_000);
        assertThat(tape.text()).isEqualTo("ahead:bad" + zone + " ahead:bad" + (zone + 1) + " good1000 good1001");
    }

    @Test
    void aClockThatGotAheadOfTheDayWaitsForIt() {
        Tape tape = new Tape(TEN_SECONDS);
        tape.wall = 0;
        tape.send(0, 240_000);
        for (int second = 0; second < 300; second++) {
            tape.pass(1000).send(tape.wall);
        }
        assertThat(tape.lines.contains("late:a200000") && tape.lines.contains("a280000"))
                .as(tape.text())
                .isTrue();
    }

    @Test
    void guaranteedWaitsForEverySourceAndTakesHeartbeats() {
        Tape tape = new Tape(guaranteed("a", "b")).send("a", 1000).send("a", 900_000);
        assertThat(tape.text()).isEqualTo("");
        assertThat(tape.sequencer.awaited()).isEqualTo(List.of("b"));
        assertThat(tape.send("b", 500).send("b", 800).text()).isEqualTo("b500");
        assertThat(tape.beat("b", 2000).text()).isEqualTo("b500 b800 a1000");
    }

    @Test
    void guaranteedWaitsNoLongerThanItsLongestWaitWhileOthersGoOn() {
        Tape tape = new Tape(guaranteed("a", "b")).send("a", 1000).pass(63_000).send("a", 2000);
        assertThat(tape.text()).isEqualTo("");
        assertThat(tape.pass(1000).send("b", 1000).text()).isEqualTo("a1000 late:b1000");
    }

    @Test
    void sourcesThatAreNotDeclaredGetOneWaitToShowThemselves() {
        Tape tape = new Tape(guaranteed())
                .send("a", 5000)
                .send("a", 6000)
                .pass(60_000)
                .send("b", 1000)
                .send("b", 7000);
        assertThat(tape.text()).isEqualTo("");
        assertThat(tape.pass(4000).text()).isEqualTo("b1000 a5000 a6000");
        assertThat(tape.send("a", 8000).send("b", 9000).text()).isEqualTo("b1000 a5000 a6000 b7000");
    }

    @Test
    void guaranteedSourcesMayBeDaysApart() {
        Tape tape =
                new Tape(guaranteed("a", "b")).send("a", 1).send("a", 3 * DAY).send("b", 2);
        tape.sequencer.finish(0);
        assertThat(tape.text()).isEqualTo("a1 b2 a" + 3 * DAY);
    }

    @Test
    void theClockStaysBehindTheRulesThatFeedItButNotForEver() {
        Tape tape = new Tape(TEN_SECONDS);
        tape.ceiling = 1500;
        assertThat(tape.send(1000, 2000, 90_000).text()).isEqualTo("a1000");
        assertThat(tape.pass(16_000).text()).isEqualTo("a1000 a2000 a90000");
    }

    @Test
    void aFullBufferLetsTheOldestGoAheadAndCountsIt() {
        assertThat(new Tape(TEN_SECONDS, 2).send(3, 1, 2, 4).text()).isEqualTo("hurried a1 hurried a2");
    }

    @Test
    void theEndOfInputRunsTheClockOnToTheHorizon() {
        Tape tape = new Tape(TEN_SECONDS).send(2000, 1000);
        tape.sequencer.finish(60_000);
        assertThat(tape.text()).isEqualTo("a1000 a2000");
        assertThat(tape.clock >= 62_000).isTrue();
    }

    @net.jqwik.api.Property(tries = 300, seed = "5")
    void withinTheBoundArrivalOrderChangesNothing(@ForAll long seed) {
        Random random = new Random(seed);
        List<Occurrence> events = new ArrayList<>();
        long time = 0;
        for (int i = 0; i < 60; i++) {
            time += random.nextInt(20) == 0 ? DAY + random.nextInt(20_000) - 10_000 : 1000L * random.nextInt(4);
            events.add(new Occurrence(
                    "e" + i, "a", time - random.nextInt(2), time, 1, Map.of("v", (long) random.nextInt(3))));
        }
        Map<Occurrence, Long> arrival = events.stream()
                .collect(Collectors.toMap(event -> event, event -> event.end() + random.nextInt(10_001)));
        Tape tape = new Tape(TEN_SECONDS);
        events.stream().sorted(Comparator.comparing(arrival::get)).forEach(tape::send);
        tape.sequencer.finish(0);

        Comparator<Occurrence> plain = Comparator.comparingLong(Occurrence::end)
                .thenComparingLong(Occurrence::start)
                .thenComparingLong(event -> (Long) event.row().get("v"))
                .thenComparing(Occurrence::id);
        assertThat(tape.lines)
                .isEqualTo(events.stream().sorted(plain).map(Occurrence::id).toList());
    }

    /** What lets a log leave out the ticks at which nothing happened, and start at a mark. */
    @net.jqwik.api.Property(tries = 1000, seed = "6")
    void ticksBetweenEventsAndReloadsChangeNothing(@ForAll long seed) {
        Random random = new Random(seed);
        Timing timing = List.of(BEST_EFFORT, TEN_SECONDS, guaranteed(), guaranteed("a", "b"))
                .get(random.nextInt(4));
        Tape plain = new Tape(timing, 12);
        Tape busy = new Tape(timing, 12);
        plain.wall = busy.wall = random.nextBoolean() ? NO : 0;
        plain.ceiling = busy.ceiling = random.nextInt(3) > 0 ? NO : 0;
        long time = 0;
        for (int i = 0; i < 80; i++) {
            long silence = random.nextInt(3) > 0
                    ? random.nextInt(500)
                    : random.nextInt(random.nextInt(10) > 0 ? 30_000 : 900_000);
            plain.pass(silence);
            for (long left = silence; left > 0; ) {
                long step = 1 + random.nextLong(left);
                left -= step;
                busy.pass(step);
            }
            if (random.nextInt(5) == 0) {
                busy.reload();
            }
            time += silence + random.nextInt(3000);
            long end = time - random.nextInt(15_000) + (random.nextInt(12) == 0 ? 3 * DAY : 0);
            Occurrence event = new Occurrence(
                    "e" + i, "abc".substring(i % 3, i % 3 + 1), end, end, random.nextInt(5) == 0 ? 0 : 1, Map.of());
            plain.send(event);
            busy.send(event);
            assertThat(busy.sequencer.clock()).isEqualTo(plain.sequencer.clock());
            assertThat(busy.lines.stream().sorted().toList())
                    .isEqualTo(plain.lines.stream().sorted().toList());
            if (plain.ceiling != NO) {
                plain.ceiling = busy.ceiling = Math.max(plain.ceiling, time - random.nextInt(50_000));
            }
        }
    }
}
