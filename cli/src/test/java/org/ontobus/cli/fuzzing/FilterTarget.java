package org.ontobus.cli.fuzzing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.work.CutOff;
import org.ontobus.subscription.Filter;
import org.ontobus.subscription.Filters;
import org.ontobus.subscription.SubscriptionIndex;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.subscription.conditions.FilterFailure;
import org.ontobus.subscription.explaining.Explainer;
import org.ontobus.testing.Fixtures;

/** Compiles a filter, and holds the index's answer against the filter's own. */
final class FilterTarget implements Target {
    private final Ontology ontology = Fixtures.ontology(Fixtures.ORDER_XSD, Shop.TERMS);
    private final EventType type = ontology.type("order");
    private final Filters filters = new Filters(ontology, Limits.DEFAULT);
    private final Filter other = filters.selector(type, "id > 5 AND (customer LIKE 'A%' OR line.price < 3)");
    private final List<Event> events = Stream.of(Shop.ORDER, Shop.TURTLE)
            .map(document -> Fixtures.event(ontology, document))
            .toList();
    private final boolean xpath;

    private FilterTarget(boolean xpath) {
        this.xpath = xpath;
    }

    /** SQL-92 with its options, and SPARQL. */
    static Target selectors() {
        return new FilterTarget(false);
    }

    /** With the notations of places, and regular expressions. */
    static Target xpath() {
        return new FilterTarget(true);
    }

    @Override
    public List<byte[]> seeds() {
        return xpath
                ? Seeds.of(
                        List.of(
                                Seeds.like(
                                        "^\\(?/\\w*(\\[|/)|^\\w[\\w-]*\\(.*/",
                                        Seeds.cases(
                                                "subscription",
                                                "XPathFilterTest|ExplainerTest|CoveringTest|FilterLimitsTest")),
                                Seeds.like("^ob:\\w+\\(", Seeds.cases("subscription", "PlaceFilterTest"))
                                        .map(test -> "/order[" + test + "]"),
                                Seeds.like("^[A-Z]{5,} ?\\(|^-?[\\d.]+,", Seeds.cases("ontology", "NotationTest"))
                                        .map(place -> "/order[ob:intersects(extra, '" + place + "')]"),
                                Stream.of(
                                        "/order[matches(customer, '^(A|b)+?[a-z-[c]]{1,3}\\p{Lu}*\\1$', 'ix')]",
                                        "/order[replace(tag[1], '(\\w)\\s', '$1\\$') = tokenize(customer, '[^\\d\\i]{2,}')]",
                                        "/order[@timestamp + xs:dayTimeDuration('PT1H') > xs:dateTime('2030-01-01T00:00:00Z') and due < xs:date('2031-01-01')]",
                                        "/order[round(line[1]/price, 1) = 2.5 or substring(customer, 1, 2) = 'An' or sum(1 to 3) idiv 2 = 3]")))
                : Seeds.of(List.of(
                        Seeds.like(
                                "^[\\w\"(][^\\n]*( [=<>]+ | LIKE | IN | IS |XPATH )",
                                Seeds.cases("subscription", "SelectorTest|OptionsTest|CoveringTest|ExplainerTest")),
                        Seeds.like("ASK", Seeds.literals("subscription", "SparqlFilterTest"))));
    }

    @Override
    public void run(byte[] input) {
        String text = new String(input, UTF_8);
        Filter filter = xpath
                ? filters.xpath(type, text)
                : text.contains("ASK") && !text.contains("ob_sparql")
                        ? filters.sparql(type, text)
                        : filters.selector(type, text);
        filter.warnings().forEach(warning -> Oracle.assertClear(warning.message()));
        // As a selector it has quotes, and may be too long.
        if (input.length < Limits.DEFAULT.filterBytes() / 8) {
            Oracle.must("the stored filter", () -> filters.selector(type, "", filter.selector(), filter.resolution()));
            filters.coversValid(other, filter);
            Oracle.must("the merged filter", () -> filters.merge(List.of(filter, other), 1));
        }
        SubscriptionIndex<String> index = new SubscriptionIndex<>();
        index.add("it", filter);
        for (Event event : events) {
            List<String> failures = new ArrayList<>();
            boolean matched = !index.match(new Candidate(event), (key, reason) -> failures.add(reason))
                    .isEmpty();
            failures.forEach(Oracle::assertClear);
            if (failures.isEmpty()) {
                assertAlone(filter, event, matched);
            }
        }
        new Explainer(ontology, Limits.DEFAULT, filter).explain(new Candidate(events.get(0)), index, "it");
    }

    private static void assertAlone(Filter filter, Event event, boolean matched) {
        try {
            assertThat(filter.condition().holds(event.root(), new Candidate(event)))
                    .as("without the index")
                    .isEqualTo(matched);
        } catch (FilterFailure | CutOff e) {
            // The index may rule an event in or out before it comes to the error.
            Oracle.assertClear(e.getMessage());
        }
    }
}
