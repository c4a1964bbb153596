package org.ontobus.manet.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.ontobus.manet.TestMesh;
import org.ontobus.manet.station.Station;
import org.ontobus.manet.station.StationSettings;
import org.ontobus.ontology.Ontology;

class BriefingTest {
    @Test
    void aGatewayTakesTheCoreOfItsNodesRelease() {
        Ontology now = TestMesh.SIGHTINGS.ontology();
        Ontology later = now.schemas().compileOn(now.core() + "ob:Added a owl:Class ; rdfs:subClassOf ob:BaseEvent .");
        TestMesh mesh = TestMesh.line(1);
        Supplier<Briefing> start = () -> {
            Station station = mesh.world.start(0, StationSettings.DEFAULT, TestMesh.NO_SCHEMAS);
            return new Briefing(station, new Upward(station, 1000, () -> {}));
        };
        Briefing briefing = start.get();

        for (Ontology grid : List.of(now, later)) {
            briefing.ontology(Json.write(Map.of(
                            "format",
                            1,
                            "core",
                            grid.core(),
                            "files",
                            grid.schemas().files())))
                    .run();
            assertThat(briefing.edition().ontology().version()).isEqualTo(grid.version());
        }
        assertThat(start.get().edition().ontology().version()).isEqualTo(later.version());
    }
}
