package org.ontobus.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.InvalidSelectorException;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.broker.evolution.Push;
import org.ontobus.broker.status.Status;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.testing.Fixtures;

class PlacesTest {
    /** A house in Fiji, whose district lies across the date line. */
    private static final String SELECTOR =
            "severity = 'Severe' AND XPATH '/Hazard[ob:intersects(area, \"-16.8,-179.99\")]'";

    private static final String DISTRICTS = """
            {"type": "FeatureCollection", "features": [{"type": "Feature", "properties": {"TIKINA": "%s"}, "geometry":
              {"type": "Polygon", "coordinates": [[[179.8, -17], [-179.8, -17], [-179.8, -16.6], [179.8, -16.6], [179.8, -17]]]}}]}""";

    private static final String GEOCODE = "hz:geocode [ hz:scheme 'TIKINA' ; hz:code 'Wainikeli' ]";

    @TempDir
    Path data;

    private static String hazard(int id, String severity, String area) {
        return Fixtures.PREFIXES
                + "@prefix hz: <urn:ontobus:hazard#> . [] a hz:Hazard ; ob:id %d ; hz:severity '%s' ; hz:area [ %s ] ."
                        .formatted(id, severity, area);
    }

    private static MessageConsumer durable(TestNode bus) throws JMSException {
        return bus.session.createDurableConsumer(bus.session.createTopic("events.Hazard"), "house", SELECTOR, false);
    }

    private static void push(TestNode bus, String file, String code) {
        Schemas boundaries = new Schemas(List.of(new SchemaFile(file, DISTRICTS.formatted(code))));
        assertThat(bus.node.schemas().push(Push.of(boundaries, "operator")).applied())
                .isTrue();
    }

    @Test
    void aHouseGetsTheHazardsThatCoverItAndHearsOfThoseThatMight() throws Exception {
        try (TestNode bus =
                new TestNode(Node.builder(data).schemas(Schemas.read(List.of(Path.of("../schemas/hazard")))))) {
            durable(bus).close();
            bus.publish("events", hazard(1, "Severe", "hz:circle '-16.8,179.9 15'"));
            bus.publish("events", hazard(2, "Severe", "hz:circle '-16.8,179.9 10'"));
            bus.publish("events", hazard(3, "Minor", GEOCODE));
            bus.publish("events", hazard(4, "Severe", GEOCODE));
            Status.SubscriptionStatus status = bus.node.status().subscriptions().get(0);
            assertThat(status.errors()).isEqualTo(1);
            assertThat(status.lastError())
                    .contains("no usable area", "\"Wainikeli\"", "no boundary file has that scheme");

            push(bus, "first/districts.geojson", "Wainikeli");
            bus.publish("events", hazard(5, "Severe", GEOCODE));
        }
        try (TestNode bus = new TestNode(Node.builder(data))) {
            bus.publish("events", hazard(6, "Severe", GEOCODE));
            push(bus, "second/districts.geojson", "Vuna");
            bus.publish("events", hazard(7, "Severe", GEOCODE));
            assertThat(TestNode.ids(durable(bus))).containsExactly(1, 5, 6);
            assertThat(bus.node.status().subscriptions().get(0).lastError()).contains("no boundary file has that code");

            assertThatThrownBy(() -> bus.subscribe("events.Hazard", "ob_xpath = 'ob:intersects(., \"179.9,-16.8\")'"))
                    .isInstanceOf(InvalidSelectorException.class)
                    .hasMessageContaining("the latitude 179.9 is not from -90 to 90");
        }
    }
}
