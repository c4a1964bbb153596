package org.ontobus.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.InvalidSelectorException;
import jakarta.jms.MessageConsumer;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.ontology.Schemas;
import org.ontobus.testing.Fixtures;

class SelectorsTest {
    private static final Schemas SCHEMAS =
            Fixtures.schemas(Fixtures.ORDER_XSD, "ex:größe rdfs:domain shop:order ; rdfs:range xsd:int .");

    @TempDir
    Path data;

    private static String stamped(int id, int year, String tag) {
        return Fixtures.PREFIXES
                + "[] a shop:order ; shop:id %d ; shop:timestamp '%d-06-01T00:00:00Z' ; shop:customer 'c' ; shop:tag '%s' ; ex:größe %d ."
                        .formatted(id, year, tag, id);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "timestamp > '2030-01-01T00:00:00Z'",
                "timestamp BETWEEN '2030-01-01T00:00:00Z' AND '2031-01-01T00:00:00Z'",
                "tag > 'a'",
                "größe = 2",
                "XPATH '/order[some $t in tag satisfies $t = (''b'', ''😀'')]'"
            })
    void whatArtemisWouldRefuseWorksForEveryKindOfSubscription(String selector) throws Exception {
        try (TestNode bus = new TestNode(Node.builder(data).schemas(SCHEMAS))) {
            jakarta.jms.Topic topic = bus.session.createTopic("events.order");
            MessageConsumer plain = bus.subscribe("events.order", selector);
            bus.session.createSharedConsumer(topic, "team", selector);
            bus.session.createSharedConsumer(topic, "team", selector);
            bus.session.createDurableConsumer(topic, "mine", selector, false).close();
            bus.session.createSharedDurableConsumer(topic, "ours", selector).close();

            bus.publish("events", stamped(1, 2029, "a"));
            bus.publish("events", stamped(2, 2030, "b"));

            assertThat(TestNode.ids(plain)).containsExactly(2);
            assertThat(bus.node.status().subscriptions())
                    .hasSize(4)
                    .allMatch(each -> each.selector().equals(selector) && each.matches() == 1);
        }
        try (TestNode bus = new TestNode(Node.builder(data))) {
            jakarta.jms.Topic topic = bus.session.createTopic("events.order");

            assertThat(TestNode.ids(bus.session.createDurableConsumer(topic, "mine", selector, false)))
                    .containsExactly(2);
            assertThat(TestNode.ids(bus.session.createSharedDurableConsumer(topic, "ours", selector)))
                    .containsExactly(2);
        }
    }

    @Test
    void whatCanNeverMatchIsRefused() throws Exception {
        try (TestNode bus = new TestNode(Node.builder(data).schemas(SCHEMAS))) {
            assertThatThrownBy(() -> bus.subscribe("events.order", "due = NULL"))
                    .isInstanceOf(InvalidSelectorException.class)
                    .hasMessageContaining("IS NULL");
            assertThatThrownBy(() -> bus.subscribe("plain", "XPATH '/a[['"))
                    .isInstanceOf(InvalidSelectorException.class);
        }
    }
}
