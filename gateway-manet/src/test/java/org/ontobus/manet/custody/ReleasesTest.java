package org.ontobus.manet.custody;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.ontobus.manet.TestMesh;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.simulation.Wiring;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.Schemas;
import org.ontobus.testing.Fixtures;

/** A later release has a larger core, by which the same files code events in another way. */
class ReleasesTest {
    private static final Ontology NOW = TestMesh.SIGHTINGS.ontology();
    private static final Edition LATER = new Edition(NOW.schemas().compileOn(NOW.core() + """
            ob:Added a owl:Class ; rdfs:subClassOf ob:BaseEvent .
            ob:added a rdf:Property ; rdfs:domain ob:BaseEvent .
            """));

    private final Couriers nodes = Couriers.on(Wiring.line(2));

    @Test
    void lettersOutlastAnUpgrade() {
        assertThat(LATER.id()).isNotEqualTo(TestMesh.SIGHTINGS.id());
        for (Edition next : List.of(LATER, TestMesh.SIGHTINGS)) {
            nodes.mesh.wiring.set(0, 1, false);
            String id = nodes.publish(0, "fire");
            List.of(0, 1).forEach(node -> nodes.restart(node, next));
            nodes.subscribe(1, "kind = 'fire'");
            nodes.visit(0, 1, 30);

            assertThat(nodes.got(1)).endsWith(id).doesNotHaveDuplicates();
            assertThat(nodes.custody(0).outstanding()).isZero();
        }
    }

    @Test
    void peersOfTwoReleasesUnderstandEachOther() {
        nodes.restart(1, LATER);
        for (int from : List.of(0, 1)) {
            List<Envelope> got = nodes.mesh.subscribe(1 - from, "Sighting", "kind = 'fire'");
            String id = nodes.mesh.publish(from, TestMesh.sighting("fire", "Elm"));
            nodes.mesh.publish(from, TestMesh.sighting("flood", "Elm"));
            nodes.mesh.run(10);

            assertThat(TestMesh.ids(got)).containsExactly(id);
        }
    }

    @Test
    void aCoreThatBothHaveDoesNotTravel() {
        nodes.restart(0, LATER);
        nodes.restart(1, new Edition(Schemas.NONE.compileOn(LATER.ontology().core())));
        List<Envelope> got = nodes.mesh.subscribe(1, "Sighting", "");
        nodes.mesh.publish(0, TestMesh.sighting("fire", "Elm"));
        nodes.mesh.run(10);

        assertThat(got).hasSize(1);
        assertThat(nodes.mesh.count(0, "sent.bytes")).isBetween(400L, 1500L);
    }

    @Test
    void aLettersEditionOutlastsManyOthers() {
        nodes.restart(1, LATER);
        nodes.mesh.wiring.set(0, 1, false);
        String id = nodes.publish(0, "fire");
        for (int i = 0; i < 35; i++) {
            nodes.mesh.run(1);
            nodes.restart(
                    0, new Edition(Schemas.NONE.compileOn(Fixtures.PREFIXES + "ob:BaseEvent a owl:Class . # " + i)));
        }
        assertThat(nodes.mesh.count(0, "dropped.old-edition")).isOne();
        nodes.subscribe(1, "");
        nodes.visit(0, 1, 30);

        assertThat(nodes.got(1)).containsExactly(id);
    }

    @Test
    void aTextThatIsNoCoreIsRefused() {
        assertThat(Fixtures.refusal(() -> Schemas.NONE.compileOn("")).message()).contains("BaseEvent");
    }
}
