package org.ontobus.manet.station;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.ontobus.manet.TestMesh;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.link.LinkSettings;
import org.ontobus.manet.simulation.Wiring;
import org.ontobus.manet.simulation.World;
import org.ontobus.manet.subscribing.Interest;
import org.ontobus.ontology.problems.Code;
import org.ontobus.testing.Fixtures;

class StationTest {
    private static final String GAUGE = """
            <xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema" targetNamespace="urn:g" elementFormDefault="qualified">
              <xs:element name="Level"><xs:complexType><xs:sequence>
                <xs:element name="state" type="xs:string"/><xs:element name="cm" type="xs:int"/>
              </xs:sequence></xs:complexType></xs:element>
            </xs:schema>""";
    private static final String MAPPING = Fixtures.PREFIXES + """
            @prefix h: <urn:h#> .
            h:Danger a owl:Class .
            h:Depth a owl:Class .
            h:severity a rdf:Property ; rdfs:domain h:Danger .
            h:metres a rdf:Property ; rdfs:domain h:Depth ; rdfs:range xsd:decimal .
            <urn:g#Level> rdfs:subClassOf h:Danger .
            <urn:g#state> owl:equivalentProperty h:severity .
            [] a ob:Mapping ; ob:from <urn:g#Level> ; ob:to h:Depth ; h:metres "cm div 100" .""";
    private static final Edition BARE = new Edition(Fixtures.ontology(GAUGE));
    private static final Edition MAPPED = new Edition(Fixtures.ontology(GAUGE, MAPPING));

    private final TestMesh mesh = TestMesh.line(3);

    private static String level(String state, int cm) {
        return "<Level xmlns='urn:g'><state>" + state + "</state><cm>" + cm + "</cm></Level>";
    }

    @Test
    void aSubscriberObtainsTheDefinitionAndKeepsItAcrossARestart() {
        StationSettings small = StationSettings.DEFAULT.with(new LinkSettings(200, 250_000, null));
        TestMesh lossy = new TestMesh(Wiring.line(4), 0.2, 1, small);
        lossy.world.start(0, small, MAPPED);
        for (int obtained : List.of(1, 0)) {
            lossy.world.start(3, small, TestMesh.NO_SCHEMAS);
            List<Envelope> got = lossy.subscribe(3, "Danger", "severity = 'high'");
            String high = lossy.publish(0, level("high", 410));
            lossy.publish(0, level("low", 20));
            lossy.run(40);

            assertThat(TestMesh.ids(got)).containsExactly(high);
            assertThat(lossy.count(3, "obtained.editions")).isEqualTo(obtained);
        }
    }

    @Test
    void aSubscriberAppliesTheMappingsThatThePublisherLacks() {
        mesh.world.start(0, StationSettings.DEFAULT, BARE);
        List.of(1, 2).forEach(node -> mesh.world.start(node, StationSettings.DEFAULT, MAPPED));
        List<Envelope> dangers = mesh.subscribe(2, "Danger", "severity = 'high'");
        List<Envelope> levels = mesh.subscribe(2, "Level", "");
        List<Envelope> depths = mesh.subscribe(2, "Depth", "metres > 4");
        List<Envelope> depthsElsewhere = mesh.subscribe(1, "Depth", "metres > 4");
        List<String> sent = List.of(mesh.publish(0, level("high", 410)), mesh.publish(0, level("low", 20)));
        mesh.run(10);

        assertThat(TestMesh.ids(dangers)).containsExactly(sent.get(0));
        assertThat(TestMesh.ids(levels)).containsExactlyInAnyOrderElementsOf(sent);
        assertThat(TestMesh.ids(depths)).hasSize(1).isEqualTo(TestMesh.ids(depthsElsewhere));
    }

    @Test
    void aPublisherTakesUpTheGatewaysOntologySoThatUnwantedEventsStayOffTheAir() {
        mesh.world.start(0, StationSettings.DEFAULT, BARE);
        mesh.world.station(2).lead(MAPPED);
        List<Envelope> got = mesh.subscribe(2, "Danger", "severity = 'high'");
        String early = mesh.publish(0, level("high", 400));
        mesh.run(10);
        String late = mesh.publish(0, level("high", 410));
        mesh.publish(0, level("low", 20));
        mesh.run(10);

        assertThat(TestMesh.ids(got)).containsExactly(early, late);
        assertThat(mesh.count(0, "sent.events")).isEqualTo(2);
    }

    @Test
    void aPublisherWithNoSchemasReadsOnceItHasThemFromTheMesh() {
        mesh.world.start(0, StationSettings.DEFAULT, TestMesh.NO_SCHEMAS);
        List<Envelope> got = mesh.subscribe(1, "Sighting", "");
        mesh.publish(2, TestMesh.sighting("fire", "Elm"));
        mesh.run(2);
        assertThat(Fixtures.refusal(() -> mesh.publish(0, TestMesh.sighting("fire", "Oak")))
                        .code())
                .isEqualTo(Code.UNKNOWN_TYPE);

        mesh.run(2);
        String id = mesh.publish(0, TestMesh.sighting("fire", "Oak"));
        mesh.run(5);
        assertThat(TestMesh.ids(got)).contains(id);
        assertThat(Fixtures.refusal(() -> mesh.publish(0, TestMesh.sighting("smog", "Oak")))
                        .code())
                .isEqualTo(Code.BAD_VALUE);
    }

    @Test
    void anEventOfSeveralTypesReachesTheSubscribersOfEach() {
        mesh.world.start(0, StationSettings.DEFAULT, MAPPED);
        List<Envelope> got = mesh.subscribe(2, "Depth", "metres > 1");
        String id = mesh.publish(0, "<urn:x:1> a <urn:h#Danger>, <urn:h#Depth> ; <urn:h#metres> 2.5 .");
        mesh.run(5);

        assertThat(TestMesh.ids(got)).containsExactly(id);
    }

    @Test
    void theSameEventFromTwoSourcesIsDeliveredOnceButNewContentIsNews() {
        List.of(0, 2).forEach(node -> mesh.world.start(node, StationSettings.DEFAULT, MAPPED));
        List<Envelope> got = mesh.subscribe(1, "Danger", "");
        List.of(0, 2).forEach(node -> mesh.publish(node, "<urn:x:1> a <urn:h#Danger> ; <urn:h#severity> 'low' ."));
        mesh.run(5);
        mesh.publish(0, "<urn:x:1> a <urn:h#Danger> ; <urn:h#severity> 'high' .");
        mesh.run(5);

        assertThat(got).hasSize(2);
    }

    @Test
    void aLonePeerKeepsTheMostUrgentAndSendsThemFirstUnlessTheyHaveExpired() {
        mesh.wiring.set(0, 1, false);
        mesh.world.start(0, StationSettings.DEFAULT.holding(4), TestMesh.SIGHTINGS);
        List<Envelope> got = mesh.subscribe(1, "Sighting", "");
        BiFunction<Integer, Integer, String> publish = (priority, lifeSeconds) -> mesh.publish(
                0,
                TestMesh.sighting("fire", "Elm"),
                event -> new Envelope(event, "", "", Map.of(), priority, World.START.plusSeconds(lifeSeconds), false));
        String crowdedOut = publish.apply(1, 7200);
        String humble = publish.apply(1, 7200);
        String expired = publish.apply(9, 60);
        String usual = publish.apply(4, 7200);
        String urgent = publish.apply(8, 7200);
        mesh.run(3600);
        mesh.wiring.set(0, 1, true);
        mesh.run(10);

        assertThat(TestMesh.ids(got)).containsExactly(urgent, usual, humble).doesNotContain(crowdedOut, expired);
        assertThat(List.of(mesh.count(0, "dropped.outbox-full"), mesh.count(0, "dropped.expired")))
                .containsOnly(1L);
    }

    @Test
    void selectorsSeeTheChannelAndTheMessagesProperties() {
        List<Envelope> got = new ArrayList<>();
        mesh.world
                .station(2)
                .subscriptions()
                .add(
                        new Interest(
                                "Sighting",
                                "eu.#",
                                "JMSPriority > 5 AND ob_publisher = 'ridge' AND crew = 7",
                                Map.of()),
                        (envelope, edition) -> got.add(envelope));
        Function<String, String> publish = channel -> mesh.publish(
                0,
                TestMesh.sighting("fire", "Elm"),
                event -> new Envelope(event, channel, "ridge", Map.of("crew", 7L), 6, null, false));
        List<String> sent = Stream.of("eu.de", "us.ca").map(publish).toList();
        mesh.run(5);

        assertThat(TestMesh.ids(got)).containsExactly(sent.get(0));
    }
}
