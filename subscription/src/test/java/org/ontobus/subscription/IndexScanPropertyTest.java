package org.ontobus.subscription;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.subscription.conditions.FilterFailure;
import org.ontobus.testing.Fixtures;

/** Holds the index against a scan of the same conditions, at sizes that fill its branches and trees, and while it changes. */
class IndexScanPropertyTest {
    private static final Ontology SHOP = Fixtures.ontology(Fixtures.ORDER_XSD);
    private static final Filters FILTERS = new Filters(SHOP, Limits.DEFAULT);
    private static final List<String> SEGMENTS = List.of("eu", "de", "fr", "*", "#");

    private final SubscriptionIndex<Integer> index = new SubscriptionIndex<>();
    private final Map<Integer, Filter> filters = new HashMap<>();
    private final Random random = new Random(9);
    private final RandomOrders orders = new RandomOrders(random);

    @Test
    void agreesOnEveryLanguageAsFiltersComeAndGo() {
        for (int round = 0; round < 3; round++) {
            IntStream.range(0, 1500).forEach(i -> add(random.nextInt(4000), anyFilter()));
            IntStream.range(0, 60).forEach(i -> compare(candidate()));
            IntStream.range(0, round * 1500).forEach(i -> remove(random.nextInt(4000)));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void agreesOnManyBoxesInAnyOrder(boolean sorted) {
        for (int i = 0; i < 30_000; i++) {
            int low = sorted ? i / 30 : random.nextInt(1000);
            add(
                    i,
                    selector(
                            "",
                            "id BETWEEN %d AND %d AND line.weight > %d"
                                    .formatted(low, low + random.nextInt(4), random.nextInt(1000))));
            if (i % 3 == 0) {
                remove(random.nextInt(i + 1));
            }
            if (i % 500 == 0) {
                String line = "<customer/><line><sku/><weight>" + random.nextInt(1000) + "</weight></line>";
                compare(new Candidate(
                        Fixtures.event(SHOP, Fixtures.order("id='" + random.nextInt(low + 1) + "'", line))));
            }
        }
        List.copyOf(filters.keySet()).forEach(this::remove);
        assertThat(index.distinctFilters()).isZero();
    }

    @Test
    void findsEachThatStaysJustOnceWhileOthersChange() throws Exception {
        IntStream.range(0, 600).forEach(i -> add(i, anyFilter()));
        List<Filter> passing = Stream.concat(
                        filters.values().stream(),
                        Stream.generate(this::anyFilter).limit(3000))
                .toList();
        List<Candidate> candidates = Stream.generate(this::candidate).limit(40).toList();
        List<List<Integer>> expected = candidates.stream().map(this::scan).toList();
        CompletableFuture<Void> churn = CompletableFuture.runAsync(() -> {
            Random own = new Random(10);
            for (int i = 0; i < 150_000; i++) {
                // In waves, so that trees and crowds grow and shrink.
                if (i / 10_000 % 2 == 0) {
                    index.add(-1 - own.nextInt(3000), passing.get(own.nextInt(passing.size())));
                } else {
                    index.remove(-1 - own.nextInt(3000));
                }
            }
        });
        for (int i = 0; !churn.isDone() || i < candidates.size(); i++) {
            Candidate known = candidates.get(i % candidates.size());
            List<Integer> found =
                    index.match(new Candidate(known.event(), known.channel(), known::property), (key, reason) -> {});
            assertThat(found.stream().filter(key -> key >= 0).sorted().toList())
                    .isEqualTo(expected.get(i % candidates.size()));
        }
        churn.get();
    }

    @Test
    void keepsOneEntryForTheSameFilterHoweverItIsSpaced() {
        add(1, selector("", "id > 1 AND customer = 'a'"));
        add(2, selector("", "id>1 and customer='a' AND ob_format = 'turtle'"));
        add(3, selector("", "id > 2 AND customer = 'a'"));
        assertThat(index.distinctFilters()).isEqualTo(2);

        remove(1);
        assertThat(index.match(
                        new Candidate(Fixtures.event(SHOP, Fixtures.order("id='2'", "<customer>a</customer>"))),
                        (key, reason) -> {}))
                .containsExactly(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            ``                                          ; true
            customer LIKE 'a%b'                         ; true
            NOT (id < 5) OR tag IS NULL                 ; true
            XPATH '/order[not(line) and count(tag) > 1]'; true
            XPATH '/order[starts-with(customer, ''a'')]'; true
            customer LIKE '%b'                          ; false
            id + 1 > 2                                  ; false
            id = 1 OR XPATH '/order[count(tag) > 1]'    ; false
            """)
    void saysWhetherAFilterIsIndexed(String selector, boolean indexed) {
        assertThat(selector("", selector).isIndexed()).isEqualTo(indexed);
    }

    private void compare(Candidate candidate) {
        List<Integer> found =
                index.match(candidate, (key, reason) -> {}).stream().sorted().toList();
        List<Integer> expected = scan(candidate);
        if (!found.equals(expected)) {
            Integer wrong = filters.keySet().stream()
                    .filter(key -> Collections.frequency(found, key) != Collections.frequency(expected, key))
                    .findFirst()
                    .orElseThrow();
            fail(
                    "%s, found %s, on %s",
                    filters.get(wrong).condition(), found.contains(wrong), Format.ECCO.write(candidate.event()));
        }
    }

    private List<Integer> scan(Candidate candidate) {
        return filters.keySet().stream()
                .filter(key -> {
                    try {
                        return filters.get(key)
                                .condition()
                                .holds(
                                        candidate.event().root(),
                                        new Candidate(candidate.event(), candidate.channel(), candidate::property));
                    } catch (FilterFailure noMatch) {
                        return false;
                    }
                })
                .sorted()
                .toList();
    }

    private Candidate candidate() {
        Object hops = List.<Object>of(1, 2L, 2.5, "2", true, Double.NaN).get(random.nextInt(6));
        return new Candidate(
                Fixtures.event(SHOP, orders.event()), channel(3), random.nextBoolean() ? name -> hops : name -> null);
    }

    private Filter anyFilter() {
        return switch (random.nextInt(4)) {
            case 0 -> FILTERS.xpath(SHOP.type("order"), orders.filter(true));
            case 1 -> FILTERS.xpath(SHOP.type("order"), orders.narrowFilter());
            default -> selector(random.nextInt(4) == 0 ? channel(5) : "", sql(2));
        };
    }

    private String channel(int kinds) {
        return Stream.generate(() -> SEGMENTS.get(random.nextInt(kinds)))
                .limit(random.nextInt(4))
                .collect(joining("."));
    }

    private String sql(int depth) {
        String number = pick("id", "hops", "line.quantity", "line.weight", "line.price", "customer");
        String word = pick("customer", "tag", "state", "line.sku", "line.price.currency", "extra.note.deep", "hops");
        return switch (random.nextInt(depth == 0 ? 6 : 12)) {
            case 0, 1 -> number + pick(" = ", " <> ", " < ", " >= ") + pick("0", "2", "3.5", "10");
            case 2 -> number + " BETWEEN " + random.nextInt(6) + " AND " + random.nextInt(12);
            case 3 -> word + pick(" = 'a'", " <> 'ab'", " IN ('a', '2', 'open')", " > 'open'");
            case 4 -> word + " LIKE " + pick("'a%'", "'ab%'", "'2_0'", "'%'");
            case 5 -> pick(number, word, "line") + " IS NULL";
            case 6, 7 -> "NOT (" + sql(depth - 1) + ")";
            case 8 -> "(" + sql(depth - 1) + " OR " + sql(depth - 1) + ")";
            default -> "(" + sql(depth - 1) + " AND " + sql(depth - 1) + ")";
        };
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static Filter selector(String channel, String selector) {
        return FILTERS.selector(SHOP.type("order"), channel, selector, Map.of());
    }

    private void add(int key, Filter filter) {
        filters.put(key, filter);
        index.add(key, filter);
    }

    private void remove(int key) {
        filters.remove(key);
        index.remove(key);
    }
}
