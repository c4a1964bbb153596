package org.ontobus.ontology.saxon;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.work.Budget;
import org.ontobus.ontology.xpath.Expr;
import org.ontobus.ontology.xpath.Focus;
import org.ontobus.ontology.xpath.Located;
import org.ontobus.ontology.xpath.Walk;
import org.ontobus.testing.Fixtures;

/** Wherever a walk gives an answer, it is Saxon's. */
class WalkPropertyTest {
    private static final Ontology ONTOLOGY = Fixtures.ontology(Fixtures.ORDER_XSD);
    private static final List<String> VALUES =
            List.of("", "a", " a ", "1", "-0", "0", "2.50", "1e3", "0.0000001", "123456789");

    @Test
    void agreesWithSaxon() {
        Random random = new Random(11);
        int answered = 0;
        for (int round = 0; round < 3000; round++) {
            String xpath = expression(random, 2);
            Focus extra = resolve(Focus.on(ONTOLOGY.type("order"), ONTOLOGY.typeSystem()), "extra")
                    .focus();
            Expr expr;
            Query query;
            try {
                expr = resolve(extra, xpath).expr();
                query = Query.compile(expr, Limits.DEFAULT);
            } catch (RefusedException illTyped) {
                continue;
            }
            Walk walk = Walk.of(expr, Query::text);
            Walk.Test test = Walk.Test.of(expr, Query::text);
            for (int i = 0; i < 4; i++) {
                // A wide node remembers what it has found.
                String padding = i == 0 ? "<pad/>".repeat(40) : "";
                String document = Fixtures.order("<extra>" + content(random, 2) + padding + "</extra>");
                Event event = Fixtures.event(ONTOLOGY, document);
                Located at = Located.root(event).child(1);
                List<Located> found = walk == null ? null : walk.from(at);
                Boolean truth = test == null ? null : test.at(at);
                if (found != null) {
                    assertThat(fields(found))
                            .as("%s on %s", xpath, document)
                            .isEqualTo(fields(query.select(EventTree.of(event, Budget.ofMapping(event)), at)));
                }
                if (truth != null) {
                    assertThat(truth)
                            .as("%s on %s", xpath, document)
                            .isEqualTo(query.holds(EventTree.of(event, Budget.ofMapping(event)), at));
                }
                answered += (found != null && !found.isEmpty()) || Boolean.TRUE.equals(truth) ? 1 : 0;
            }
        }
        assertThat(answered).isGreaterThan(1000);
    }

    private static Focus.Resolved resolve(Focus focus, String xpath) {
        return focus.resolve(SaxonParser.parse(xpath, Set.of(), Limits.DEFAULT));
    }

    private static List<Field> fields(List<Located> found) {
        return found.stream().map(Located::field).toList();
    }

    private static String expression(Random random, int depth) {
        if (depth == 0 || random.nextInt(4) == 0) {
            return pick(
                    random,
                    List.of(
                            "a",
                            "b",
                            "@a",
                            "a/b",
                            "a/@b",
                            "b/a/a",
                            ".",
                            "..",
                            "../..",
                            "../customer",
                            "a/..",
                            "a[1]",
                            "a/b[1]",
                            "'a'",
                            "' a'",
                            "''",
                            "3",
                            "0.5"));
        }
        String form = pick(
                random,
                List.of(
                        "(%s, %s)",
                        "(%s, %s)[1]",
                        "(%s = %s)",
                        "(%s != %s)",
                        "(%s || %s)",
                        "(%s * %s)",
                        "(%s - %s)",
                        "(%s div %s)",
                        "(-%s + %s)"));
        return form.formatted(expression(random, depth - 1), expression(random, depth - 1));
    }

    private static String content(Random random, int depth) {
        StringBuilder xml = new StringBuilder();
        for (int i = random.nextInt(4); i > 0; i--) {
            String attribute = random.nextBoolean()
                    ? ""
                    : " %s='%s'".formatted(pick(random, List.of("a", "b")), pick(random, VALUES));
            String inside = depth > 0 && random.nextInt(3) == 0 ? content(random, depth - 1) : pick(random, VALUES);
            xml.append("<%1$s%2$s>%3$s</%1$s>".formatted(pick(random, List.of("a", "b")), attribute, inside));
        }
        return xml.toString();
    }

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
