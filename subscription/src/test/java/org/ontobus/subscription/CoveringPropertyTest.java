package org.ontobus.subscription;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.subscription.RandomPairs.FILTERS;
import static org.ontobus.subscription.RandomPairs.takes;

import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.ontobus.ontology.problems.Code;
import org.ontobus.subscription.conditions.Candidate;

/** Holds what is proved of filters against what they do on events. */
class CoveringPropertyTest {
    private static final List<Candidate> VALID = new RandomPairs(new Random(1)).events(200, true);
    private static final List<Candidate> ALL = Stream.concat(
                    VALID.stream(), new RandomPairs(new Random(2)).events(200, false).stream())
            .toList();

    private final RandomPairs random = new RandomPairs(new Random(3));

    /** Valid events come first. */
    private static BitSet taken(List<Filter> filters) {
        BitSet taken = new BitSet();
        for (int i = 0; i < ALL.size(); i++) {
            Candidate candidate = ALL.get(i);
            taken.set(i, filters.stream().anyMatch(filter -> takes(filter, candidate)));
        }
        return taken;
    }

    private static BitSet missed(BitSet wide, BitSet narrow) {
        BitSet missed = (BitSet) narrow.clone();
        missed.andNot(wide);
        return missed;
    }

    private static List<String> texts(List<Filter> filters) {
        return filters.stream()
                .map(filter -> filter.channel() + " " + filter.selector())
                .toList();
    }

    @Test
    void aFilterThatCoversAnotherTakesAllItsEvents() {
        int always = 0;
        int onValid = 0;
        for (int round = 0; round < 100; round++) {
            List<Filter> filters = random.related(16);
            List<BitSet> taken =
                    filters.stream().map(each -> taken(List.of(each))).toList();
            for (int i = 0; i < filters.size(); i++) {
                for (int j = 0; j < filters.size(); j++) {
                    BitSet missed = missed(taken.get(i), taken.get(j));
                    List<String> pair = texts(List.of(filters.get(i), filters.get(j)));
                    int telling = i != j && !taken.get(j).isEmpty() ? 1 : 0;
                    if (FILTERS.covers(filters.get(i), filters.get(j))) {
                        assertThat(missed.isEmpty()).as("%s", pair).isTrue();
                        always += telling;
                    }
                    if (FILTERS.coversValid(filters.get(i), filters.get(j))) {
                        assertThat(missed.get(0, VALID.size()).isEmpty())
                                .as("valid: %s", pair)
                                .isTrue();
                        onValid += telling;
                    }
                }
            }
        }
        assertThat(always).isGreaterThan(300);
        assertThat(onValid).isGreaterThan(always + 100);
    }

    @Test
    void aFilterThatIsWarnedOfMatchesNoValidEvent() {
        List<Filter> warned = Stream.generate(() -> random.related(10))
                .limit(400)
                .flatMap(List::stream)
                .filter(filter -> filter.warnings().stream().anyMatch(each -> each.code() == Code.NEVER_MATCHES))
                .toList();

        assertThat(warned).hasSizeGreaterThan(200);
        warned.forEach(filter -> assertThat(VALID.stream().anyMatch(event -> takes(filter, event)))
                .as(filter.selector())
                .isFalse());
    }

    @Test
    void mergedFiltersTakeAllThatTheirSourcesDoAndNoMoreUnlessWidened() {
        int spared = 0;
        for (int round = 0; round < 60; round++) {
            List<Filter> filters = random.related(12);
            BitSet wanted = taken(filters);
            List<Filter> exact = FILTERS.merge(filters, filters.size());
            List<Filter> few = FILTERS.merge(filters, 1 + round % 4);
            List<Filter> again = few.stream()
                    .map(each -> FILTERS.selector(each.type(), each.channel(), each.selector(), each.resolution()))
                    .toList();

            assertThat(taken(exact))
                    .as("%s as %s", texts(filters), texts(exact))
                    .isEqualTo(wanted);
            assertThat(few).hasSizeBetween(1, 1 + round % 4);
            assertThat(missed(taken(few), wanted).isEmpty())
                    .as("%s as %s", texts(filters), texts(few))
                    .isTrue();
            assertThat(taken(again)).isEqualTo(taken(few));
            spared += filters.size() - exact.size();
        }
        assertThat(spared).isGreaterThan(60);
    }

    @Test
    void theOtherValuesInTheIndexAnswerAsTheInequalityDoes() {
        List<Filter> filters = Stream.of(
                        "state <> 'open'", "XPATH '/order[state != paid]'", "XPATH '/order[state[. != open]]'")
                .flatMap(test -> Stream.of(test, test + " AND id > 3", "NOT (" + test + ")", test + " OR tag = 'a'"))
                .map(selector -> FILTERS.selector(RandomPairs.SHOP.type("order"), selector))
                .toList();
        SubscriptionIndex<Integer> index = new SubscriptionIndex<>();
        IntStream.range(0, filters.size()).forEach(i -> index.add(i, filters.get(i)));
        // Enough others that the index branches on the values.
        IntStream.range(1, 200)
                .forEach(i -> index.add(
                        -i, FILTERS.selector(RandomPairs.SHOP.type("order"), "state <> 'open' AND id < -" + i)));

        assertThat(filters.get(0).condition().toString()).contains("Restated", "paid");
        for (Candidate event : ALL) {
            assertThat(index.match(event, (key, reason) -> {}))
                    .containsExactlyInAnyOrderElementsOf(IntStream.range(0, filters.size())
                            .filter(i -> takes(filters.get(i), event))
                            .boxed()
                            .toList());
        }
    }
}
