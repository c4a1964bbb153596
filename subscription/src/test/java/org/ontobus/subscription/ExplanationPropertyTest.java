package org.ontobus.subscription;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.testing.Fixtures.ORDER_XSD;
import static org.ontobus.testing.Fixtures.event;
import static org.ontobus.testing.Fixtures.ontology;

import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.subscription.explaining.Check;

/** Holds explanations against an index of their own, and against the filters that their parts would be. */
class ExplanationPropertyTest {
    private static final Ontology SHOP = ontology(ORDER_XSD);
    private static final Filters FILTERS = new Filters(SHOP, Limits.DEFAULT);

    @Property(seed = "20340", tries = 150, shrinking = ShrinkingMode.OFF)
    void explainsXPath(@ForAll long seed) {
        RandomOrders orders = new RandomOrders(new Random(seed));
        boolean risky = seed % 3 == 0;
        String xpath = orders.filter(risky);
        for (int i = 0; i < 6; i++) {
            String xml = orders.event();
            Check whole = explained(selecting(xpath), xml).parts().get(1);
            if (!risky && xpath.startsWith("/order[") && !xpath.contains("] | /")) {
                assertThat(whole.parts().stream().allMatch(Check::holds))
                        .as("%s on %s", whole, xml)
                        .isEqualTo(whole.holds());
                for (Check part : whole.parts()) {
                    assertThat(matches(selecting("/order[" + part.text() + "]"), xml))
                            .as("%s of %s on %s", part, xpath, xml)
                            .isEqualTo(part.holds());
                }
            }
        }
    }

    @Property(seed = "20341", tries = 200, shrinking = ShrinkingMode.OFF)
    void explainsSelectors(@ForAll long seed) {
        Random random = new Random(seed);
        RandomOrders orders = new RandomOrders(random);
        String selector = selector(random, 3);
        for (int i = 0; i < 6; i++) {
            String xml = orders.event();
            Check whole = explained(selector, xml);
            if (whole.outcome() == Check.Outcome.FALSE && whole.parts().size() == 2) {
                assertThat(whole.parts().get(1).outcome() == Check.Outcome.UNKNOWN)
                        .as("%s is unknown on %s", selector, xml)
                        .isEqualTo(!matches("NOT (" + selector + ")", xml));
            }
        }
    }

    private static Check explained(String selector, String xml) {
        Check check = ExplainerTest.explain(SHOP, "order", selector, new Candidate(event(SHOP, xml)));
        boolean matches = matches(selector, xml);
        assertThat(check.holds()).as("%s on %s", selector, xml).isEqualTo(matches);
        assertThat(check.parts().stream().allMatch(Check::holds))
                .as("the parts of %s on %s", check, xml)
                .isEqualTo(matches);
        assertThat(check.reasons().isEmpty()).isEqualTo(matches);
        assertThat(check.reasons())
                .as("the reasons in %s on %s", check, xml)
                .allMatch(reason -> !reason.holds()
                        && !reason.text().equals(check.text())
                        && !reason.met().isEmpty());
        return check;
    }

    private static boolean matches(String selector, String xml) {
        SubscriptionIndex<String> index = new SubscriptionIndex<>();
        index.add(selector, FILTERS.selector(SHOP.type("order"), selector));
        return !index.match(new Candidate(event(SHOP, xml)), (key, reason) -> {})
                .isEmpty();
    }

    private static String selecting(String xpath) {
        return "XPATH '" + xpath.replace("'", "''") + "'";
    }

    private static String selector(Random random, int depth) {
        List<String> tests = List.of(
                "id > 5",
                "7 >= id",
                "id - (2 - 1) * 3 < -1.5e0",
                "id NOT BETWEEN 2 AND 8",
                "line.quantity IN (1, 2, -3)",
                "state = 'open'",
                "state <> 'paid'",
                "state IS NOT NULL",
                "tag NOT IN ('a', 'it''s')",
                "tag = customer",
                "customer LIKE 'a%'",
                "customer NOT LIKE '!__' ESCAPE '!'",
                "line.price > 2",
                "\"no such\" = TRUE",
                "rush",
                "line.weight IS NULL",
                "XPATH '/order[line[sku and quantity > 4]]'");
        return switch (depth == 0 ? 9 : random.nextInt(5)) {
            case 0 -> "(" + selector(random, depth - 1) + ") AND (" + selector(random, depth - 1) + ")";
            case 1 -> "(" + selector(random, depth - 1) + ") OR (" + selector(random, depth - 1) + ")";
            case 2 -> "NOT (" + selector(random, depth - 1) + ")";
            default -> tests.get(random.nextInt(tests.size()));
        };
    }
}
