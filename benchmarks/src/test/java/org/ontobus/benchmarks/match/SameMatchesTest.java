package org.ontobus.benchmarks.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.ontobus.benchmarks.harness.CheckFailure;
import org.ontobus.benchmarks.match.engines.Engine;
import org.ontobus.benchmarks.match.workloads.Item;
import org.ontobus.benchmarks.match.workloads.Kind;
import org.ontobus.benchmarks.match.workloads.Term;
import org.ontobus.benchmarks.match.workloads.Workload;

class SameMatchesTest {
    private static final Workload BOXES = Shortened.of(Kind.BOXES.workload(100, Path.of("")), 20);

    /** Scans, and can be made to go wrong. */
    private static final class Faulty implements Engine<Term> {
        final Map<Integer, Term> filters = new TreeMap<>();
        Consumer<List<Integer>> onEventTwo = found -> {};
        Runnable meanwhile = () -> {};
        boolean removes = true;
        boolean adds = true;
        int miscount;
        private List<Integer> found = List.of();

        Faulty() {
            IntStream.range(0, BOXES.size()).forEach(number -> filters.put(number, BOXES.filter(number)));
        }

        @Override
        public Term express(Term filter) {
            return filter;
        }

        @Override
        public void add(Integer subscription, Term filter) {
            if (adds) {
                filters.put(subscription, filter);
            }
        }

        @Override
        public void remove(Integer subscription, Term filter) {
            if (removes) {
                filters.remove(subscription);
            }
        }

        @Override
        public int events() {
            return BOXES.documents().size();
        }

        @Override
        public int match(int event) {
            meanwhile.run();
            found = new ArrayList<>(filters.keySet());
            found.removeIf(number ->
                    !filters.get(number).holds(BOXES.documents().get(event).item()));
            if (event == 2) {
                onEventTwo.accept(found);
            }
            meanwhile.run();
            return found.size() + miscount;
        }

        @Override
        public List<Integer> found() {
            return found;
        }
    }

    private final Faulty engine = new Faulty();
    private final Churn<Term> churn = new Churn<>(engine, BOXES);

    private int check() {
        return SameMatches.check(engine, BOXES, churn, 20, () -> true);
    }

    private void assertCaught(String message) {
        assertThatThrownBy(this::check).isInstanceOf(CheckFailure.class).hasMessageContaining(message);
    }

    private void change(int times) {
        IntStream.range(0, times).forEach(change -> churn.change());
    }

    @Test
    void ignoresOrder() {
        engine.onEventTwo = Collections::reverse;
        assertThat(check()).isEqualTo(20);
    }

    @Test
    void catchesAMissingMatch() {
        engine.onEventTwo = found -> found.remove(0);
        assertCaught("on event 2 it missed");
    }

    @Test
    void catchesAWrongMatch() {
        engine.onEventTwo = found -> found.add(IntStream.range(0, 100)
                .filter(number -> !found.contains(number))
                .min()
                .orElseThrow());
        assertCaught("on event 2 it wrongly matched");
    }

    @Test
    void catchesARepeatedMatch() {
        engine.onEventTwo = found -> found.add(found.get(0));
        assertCaught("on event 2 it counted");
    }

    @Test
    void catchesACountThatIsNotWhatWasFound() {
        engine.miscount = 1;
        assertCaught("on event 0 it counted");
    }

    @Test
    void catchesAnIgnoredRemoval() {
        engine.removes = false;
        change(100);
        assertCaught("wrongly matched");
    }

    @Test
    void catchesAnIgnoredAddition() {
        engine.adds = false;
        change(100);
        assertCaught("missed");
    }

    @Test
    void letsAChangeDuringAMatchGoEitherWay() {
        engine.meanwhile = () -> change(15);
        assertThat(check()).isEqualTo(20);
    }

    @Test
    void failsWhenNothingMatches() {
        Item nowhere = new Item(Map.of());
        Workload quiet = new Shortened(BOXES, List.of(new Workload.Document(new byte[0], nowhere)));
        engine.filters.clear();

        assertThatThrownBy(() -> SameMatches.check(engine, quiet, churn, 1, () -> true))
                .isInstanceOf(CheckFailure.class)
                .hasMessageContaining("proves nothing");
    }

    @Test
    void withoutTimeItStopsAtTheFirstEventThatMatches() {
        assertThat(SameMatches.check(engine, BOXES, churn, 20, () -> false)).isEqualTo(1);
    }
}
