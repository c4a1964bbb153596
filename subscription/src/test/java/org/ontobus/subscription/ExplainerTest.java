package org.ontobus.subscription;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.testing.Fixtures.ORDER_XSD;
import static org.ontobus.testing.Fixtures.event;
import static org.ontobus.testing.Fixtures.ontology;
import static org.ontobus.testing.Fixtures.order;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.subscription.explaining.Check;
import org.ontobus.subscription.explaining.Explainer;

class ExplainerTest {
    private static final Ontology SHOP =
            ontology(ORDER_XSD, "shop:state owl:equivalentProperty ex:status . ex:Note a owl:Class .");
    private static final String ORDER = order(
            "id='7' timestamp='2030-01-01T00:00:00Z'",
            "<customer>Ada</customer><state>open</state><tag>47.0,8.0</tag>"
                    + "<line><sku>a</sku><quantity>1</quantity></line><line><sku>b</sku><quantity>9</quantity></line>");

    static Check explain(Ontology ontology, String type, String selector, Candidate candidate) {
        Filter filter = new Filters(ontology, Limits.DEFAULT).selector(ontology.type(type), selector);
        SubscriptionIndex<String> index = new SubscriptionIndex<>();
        index.add("it", filter);
        return new Explainer(ontology, Limits.DEFAULT, filter).explain(candidate, index, "it");
    }

    private static List<String> reasons(String filter, String document) {
        String selector = filter.startsWith("/") ? "XPATH '" + filter.replace("'", "''") + "'" : filter;
        return explain(
                        SHOP,
                        "order",
                        selector,
                        new Candidate(event(SHOP, document), "", Map.of("region", "north")::get))
                .reasons()
                .stream()
                .map(reason -> reason.text() + " is " + reason.outcome() + ": "
                        + String.join(", ", reason.met()).replace(" (line 1)", ""))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            /order[customer='Ada' and @id>7.5] => @id > 7.5 is false: @id is 7
            /order[state=paid] => state = paid is false: status is "open"
            /order[timestamp>'2031-01-01T00:00:00Z'] => timestamp > '2031-01-01T00:00:00Z' is false: @timestamp is "2030-01-01T00:00:00Z"
            /order[due] => due is false: there is no due
            /order[line[gift]] => gift is false: there is no gift in line[1], there is no gift in line[2]
            /order/line[3][sku='a'] => line[3] is false: there is no line[3]
            /order/line[2][sku='a'] => sku = 'a' is false: line[2]/sku is "b"
            /order[not(line/sku='b')] => not(line/sku = 'b') is false: line[2]/sku is "b", line[1]/sku is "a"
            /order[contains(customer,'x') and count(line)=2] => contains(customer, 'x') is false: customer is "Ada"
            /order[sum(line/quantity)>10] => sum(line/quantity) > 10 is false: sum(line/quantity) is 10, line[1]/quantity is 1, line[2]/quantity is 9
            /order[every $each in line satisfies $each/quantity<5] => $each/quantity < 5 is false: line[2]/quantity is 9
            /order[line[sku='c']/quantity>0] => sku = 'c' is false: line[1]/sku is "a", line[2]/sku is "b"
            /order[customer>1] => customer > 1 is error: customer is compared with a number, but is "Ada", customer is "Ada"
            id = 7 AND line.quantity BETWEEN 2 AND 8 AND ob_format = 'turtle' => line.quantity BETWEEN 2 AND 8 is false: line[1]/quantity is 1, line[2]/quantity is 9
            not due < '2030-01-01' => due < '2030-01-01' is unknown: there is no due
            ob_sparql = 'ASK { ?this shop:customer "Bob" ; shop:id ?id }' => ?this shop:customer "Bob" is false: customer is "Ada"
            ob_sparql = 'ASK { FILTER (?q > 5) ?this a shop:order ; shop:line [ shop:sku "a" ; shop:quantity ?q ] }' => FILTER ( ?q > 5 ) is false: line[1]/quantity is 1, line[2]/quantity is 9
            state > 'open' => state > 'open' is false: status is "open", by the enumeration's order, it takes 'paid'
            region = 'south' => region = 'south' is false: the message's region is "north"
            ob_xpath = '/order[@id=8]' => @id = 8 is false: @id is 7
            """)
    void namesTheConditionAsItWasWrittenAndTheValuesWhereTheyAre(String filter, String reason) {
        assertThat(reasons(filter, ORDER)).containsExactly(reason);
    }

    @Test
    void showsThatNoOneBlockMeetsBothConditions() {
        assertThat(reasons("/order[line[sku='a' and quantity>5]]", ORDER))
                .containsExactly(
                        "quantity > 5 is false: line[1]/quantity is 1", "sku = 'a' is false: line[2]/sku is \"b\"");
    }

    @Test
    void saysHowFarAPlaceIsOrThatThereIsNone() {
        String filter = "/order[ob:distance(tag, '48.0,8.0') < 50]";
        assertThat(reasons(filter, ORDER))
                .singleElement()
                .asString()
                .startsWith("ob:distance(tag, '48.0,8.0') < 50 is false")
                .contains("111.2 km from");
        assertThat(reasons(filter, order(""))).singleElement().asString().contains("is error: no usable area");
    }

    @Test
    void anotherTypeIsTheOnlyReason() {
        assertThat(explain(SHOP, "Note", "x = 1", new Candidate(event(SHOP, ORDER)))
                        .reasons())
                .containsExactly(
                        new Check("type Note", Check.Outcome.FALSE, List.of("the event's type is order"), List.of()));
    }

    @Test
    void blamesThePartThatIsCutOff() {
        String runaway = "some $a in .//*, $b in .//*, $c in .//*, $d in .//* satisfies concat($a, $b, $c, $d) = 'x'";
        assertThat(reasons("/order[customer = 'c' and (" + runaway + ")]", order("<tag>t</tag>".repeat(200))))
                .isNotEmpty()
                .noneMatch(reason -> reason.startsWith("customer"))
                .anyMatch(reason -> reason.contains("is error: cut off"));
    }

    @Test
    void showsOnlyAFewOfVeryManyValues() {
        assertThat(reasons("/order[tag = 'x']", order("<tag>t</tag>".repeat(5000))))
                .singleElement()
                .asString()
                .endsWith("tag[8] is \"t\", and 4992 more");
    }
}
