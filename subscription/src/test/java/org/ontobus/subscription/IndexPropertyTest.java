package org.ontobus.subscription;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.testing.Fixtures.ORDER_XSD;
import static org.ontobus.testing.Fixtures.event;
import static org.ontobus.testing.Fixtures.ontology;
import static org.ontobus.testing.Fixtures.order;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.sf.saxon.s9api.XdmNode;
import org.junit.jupiter.api.Test;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.subscription.conditions.Condition;

/** Holds the index against a plain Saxon scan of the source documents. */
class IndexPropertyTest {
    private static final Ontology SHOP = ontology(ORDER_XSD);
    private static final Filters FILTERS = new Filters(SHOP, Limits.DEFAULT);

    private final SubscriptionIndex<String> index = new SubscriptionIndex<>();

    @Property(seed = "20304", tries = 24, shrinking = ShrinkingMode.OFF)
    void agreesOnFiltersOfEveryKind(@ForAll long seed) throws Exception {
        RandomOrders orders = new RandomOrders(new Random(seed));

        churnAndCompare(orders, () -> orders.filter(false), false);
    }

    @Property(seed = "20305", tries = 10, shrinking = ShrinkingMode.OFF)
    void agreesOnManyRangesOverRepeatedValues(@ForAll long seed) throws Exception {
        RandomOrders orders = new RandomOrders(new Random(seed));

        churnAndCompare(orders, orders::narrowFilter, false);
    }

    /** XPath lets an engine skip an error that cannot change the answer, so only where Saxon has an answer must ours be the same. */
    @Property(seed = "20306", tries = 14, shrinking = ShrinkingMode.OFF)
    void agreesWhereSomeValuesAreErrors(@ForAll long seed) throws Exception {
        RandomOrders orders = new RandomOrders(new Random(seed));

        churnAndCompare(orders, () -> orders.filter(true), true);
    }

    @Test
    void looksAtAsFewAmongManyAsAmongFew() {
        Event event = event(
                SHOP, order("id='5000'", "<customer>c7</customer><line><sku>s</sku><weight>5000.5</weight></line>"));
        AtomicInteger tried = new AtomicInteger();
        Condition counting = (at, candidate) -> tried.incrementAndGet() > 0;
        for (int i = 0; i < 10_000; i++) {
            for (String xpath : List.of(
                    "/order[customer='c" + i + "']",
                    "/order[line[sku='s' and weight>" + i + " and weight<" + (i + 1) + "]]")) {
                Filter filter = FILTERS.xpath(SHOP.type("order"), xpath);
                index.add(
                        xpath,
                        new Filter(
                                filter.type(),
                                filter.channel(),
                                filter.selector(),
                                Condition.all(List.of(counting, filter.condition())),
                                Format.JSONLD,
                                Options.NONE,
                                Map.of(),
                                List.of()));
            }
        }

        assertThat(index.match(new Candidate(event), (key, reason) -> {})).hasSize(2);
        assertThat(tried).hasValueLessThan(20);
    }

    @Test
    void aSubscriptionThatStaysIsAlwaysFoundWhileOthersComeAndGo() throws Exception {
        Candidate candidate = new Candidate(event(SHOP, order("id='50'", "<customer>c</customer>")));
        IntFunction<Filter> above = bound -> FILTERS.selector(SHOP.type("order"), "customer = 'c' AND id > " + bound);
        IntStream.range(0, 30).forEach(i -> index.add("stays " + i, above.apply(i)));

        CompletableFuture<Void> churn =
                CompletableFuture.runAsync(() -> IntStream.range(0, 20_000).forEach(i -> {
                    index.add("goes " + i % 200, above.apply(i % 100));
                    index.remove("goes " + (i * 7) % 200);
                }));
        do {
            assertThat(index.match(candidate, (key, reason) -> {}))
                    .filteredOn(key -> key.startsWith("stays"))
                    .doesNotHaveDuplicates()
                    .hasSize(30);
        } while (!churn.isDone());
        churn.get();
    }

    private static void churnAndCompare(RandomOrders orders, Supplier<String> filters, boolean errorsExpected)
            throws Exception {
        SubscriptionIndex<String> index = new SubscriptionIndex<>();
        Map<String, SourceScan> scans = new LinkedHashMap<>();
        for (int round = 0; round < 3; round++) {
            for (String xpath : Stream.generate(filters).limit(80).toList()) {
                index.add(xpath, FILTERS.xpath(SHOP.type("order"), xpath));
                scans.put(xpath, new SourceScan(xpath));
            }
            for (int i = 0; i < 12; i++) {
                compare(index, scans, orders.event(), errorsExpected);
            }
            for (String xpath : List.copyOf(scans.keySet())) {
                if (orders.random().nextInt(3) > 0) {
                    index.remove(xpath);
                    scans.remove(xpath);
                }
            }
        }
    }

    private static boolean needsSaxon(Condition condition) {
        return condition instanceof Condition.Screened
                || (condition instanceof Condition.Any any
                        && any.parts().stream().anyMatch(IndexPropertyTest::needsSaxon));
    }

    private static void compare(
            SubscriptionIndex<String> index, Map<String, SourceScan> scans, String xml, boolean errorsExpected)
            throws Exception {
        XdmNode document = SourceScan.parse(xml);
        List<String> failed = new ArrayList<>();
        List<String> matched = index.match(new Candidate(event(SHOP, xml)), (xpath, reason) -> failed.add(xpath));

        assertThat(matched).doesNotHaveDuplicates().isSubsetOf(scans.keySet());
        assertThat(errorsExpected || failed.isEmpty())
                .as("no errors, but %s", failed)
                .isTrue();
        scans.forEach((xpath, scan) -> {
            SourceScan.Answer answer = scan.on(document);
            // Where Saxon evaluates ours as well, it may try the operands in another order, and so meet an error.
            boolean excused = errorsExpected
                    && (answer == SourceScan.Answer.ERROR
                            || (failed.contains(xpath)
                                    && needsSaxon(FILTERS.xpath(SHOP.type("order"), xpath)
                                            .condition())));
            if (!excused) {
                assertThat(matched.contains(xpath) ? SourceScan.Answer.MATCH : SourceScan.Answer.NO_MATCH)
                        .as("%s on %s", xpath, xml)
                        .isEqualTo(answer);
            }
        });
    }
}
