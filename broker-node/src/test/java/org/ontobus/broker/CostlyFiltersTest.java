package org.ontobus.broker;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ontobus.broker.TestNode.SHOP;
import static org.ontobus.broker.TestNode.drain;
import static org.ontobus.broker.TestNode.ids;

import jakarta.jms.InvalidSelectorException;
import jakarta.jms.MessageConsumer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.ontology.problems.Limits;

/** On a real broker, a filter that would run for ever costs its own subscriber the events, and nobody else. */
class CostlyFiltersTest {
    private static final String NESTED = IntStream.range(0, 30)
            .mapToObj(i -> "some $v" + i + " in (1, 2, 3) satisfies ")
            .collect(joining("", "XPATH '", "$v0 + $v29 < 0'"));

    @TempDir
    Path data;

    @Test
    void othersGetTheirEventsAndEachCutOffIsCounted() throws Exception {
        List<String> costly = List.of(
                NESTED,
                "XPATH 'let $v := string(/order/customer)" + ", $v := $v || $v".repeat(40) + " return $v = \"\"'",
                "XPATH 'matches(\"" + "a".repeat(200) + "\", \"^(a*)*(a*)*\\1\\2b\")'",
                IntStream.range(0, 30)
                        .mapToObj(i -> "VALUES ?v" + i + " { 1 2 3 } ")
                        .collect(joining("", "ob_sparql = 'ASK { ", "FILTER (?v0 + ?v29 < 0) }'")));
        try (TestNode bus = new TestNode(Node.builder(data).schemas(SHOP))) {
            List<MessageConsumer> cutOff = new ArrayList<>();
            for (String selector : costly) {
                cutOff.add(bus.subscribe("events.order", selector));
            }
            MessageConsumer all = bus.subscribe("events.order", null);
            MessageConsumer byXPath = bus.subscribe("events.order", "XPATH '/order[matches(@id, \"^[24]$\")]'");
            MessageConsumer bySparql =
                    bus.subscribe("events.order", "ob_sparql = 'ASK { ?this shop:id ?id FILTER (?id > 3) }'");
            for (int id = 1; id <= 5; id++) {
                bus.publish("events", TestNode.order(id));
            }

            assertThat(ids(all)).containsExactly(1, 2, 3, 4, 5);
            assertThat(ids(byXPath)).containsExactly(2, 4);
            assertThat(ids(bySparql)).containsExactly(4, 5);
            for (MessageConsumer consumer : cutOff) {
                assertThat(drain(consumer)).isEmpty();
            }
            assertThat(bus.node.status().subscriptions())
                    .filteredOn(subscription -> subscription.errors() > 0)
                    .hasSize(costly.size())
                    .allSatisfy(subscription -> {
                        assertThat(subscription.errors()).isEqualTo(5);
                        assertThat(subscription.lastError()).contains("cut off", "max-filter-work");
                    });
        }
    }

    @Test
    void theNodeTakesItsOwnLimitAndRefusesWhatReachesOut() throws Exception {
        try (TestNode bus =
                new TestNode(Node.builder(data).schemas(SHOP).limits(new Limits(300_000, 128, 32 << 10, 64, 5000)))) {
            MessageConsumer consumer = bus.subscribe("events.order", NESTED);
            bus.publish("events", TestNode.order(1));

            assertThat(drain(consumer)).isEmpty();
            assertThat(bus.node.status().subscriptions().get(0).lastError())
                    .containsPattern("cut off after 50\\d\\d steps");
            assertThatThrownBy(() -> bus.subscribe("events.order", "ob_sparql = 'ASK { SERVICE <urn:x> { } }'"))
                    .isInstanceOf(InvalidSelectorException.class)
                    .hasMessageContaining("cannot use SERVICE");
        }
    }
}
