package org.ontobus.broker;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.MessageConsumer;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.ontology.Schemas;
import org.ontobus.testing.Fixtures;

class DefinedTopicTest {
    @Test
    void aDefinedClassIsATopicThatGetsWhatQualifiesOnce(@TempDir Path data) throws Exception {
        Schemas schemas = Fixtures.schemas("""
                ex:Flood a owl:Class . ex:severity rdfs:domain ex:Flood . ex:level rdfs:domain ex:Flood .
                ex:SevereFlood owl:equivalentClass [ owl:intersectionOf ( ex:Flood [ owl:unionOf (
                  [ owl:onProperty ex:severity ; owl:hasValue 'Severe' ]
                  [ owl:onProperty ex:level ; owl:someValuesFrom [ owl:onDatatype xsd:decimal ; owl:withRestrictions ([ xsd:minInclusive 5 ]) ] ] ) ] ) ] .""");
        try (TestNode bus = new TestNode(Node.builder(data).schemas(schemas))) {
            MessageConsumer severe = bus.subscribe("events.SevereFlood", null);
            MessageConsumer filtered = bus.subscribe("events.SevereFlood", "level > 6");
            MessageConsumer all = bus.subscribe("events.Flood", null);
            MessageConsumer stamped = bus.subscribe("events.SevereFlood", "id = 1");

            int id = 0;
            for (String content :
                    List.of("ex:severity 'Severe' ; ex:level 7", "ex:level 5", "ex:severity 'Minor' ; ex:level 1")) {
                bus.publish("events", Fixtures.PREFIXES + "[] a ex:Flood ; ob:id " + ++id + " ; " + content + " .");
            }

            assertThat(TestNode.ids(severe)).containsExactly(1, 2);
            assertThat(TestNode.ids(filtered)).containsExactly(1);
            assertThat(TestNode.ids(all)).containsExactly(1, 2, 3);
            assertThat(TestNode.next(stamped).getStringProperty("ob_types"))
                    .startsWith("urn:ex#Flood ")
                    .contains("urn:ex#SevereFlood");
        }
    }
}
