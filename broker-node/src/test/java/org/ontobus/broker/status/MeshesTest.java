package org.ontobus.broker.status;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.ontology.problems.RefusedException;

class MeshesTest {
    private Instant now = Instant.EPOCH;
    private final Meshes meshes = new Meshes(() -> now);

    @Test
    void keepsEachGatewaysLastReportForAMinute() {
        meshes.take("valley", report("north", 1));
        meshes.take("valley", report("south", 2));
        now = now.plusSeconds(40);
        meshes.take("valley", report("north", 3));
        assertThat(meshes.gateways())
                .extracting(each -> each.name() + " " + each.waiting() + " " + each.ageMillis())
                .containsExactly("north 3 0", "south 2 40000");

        now = now.plusSeconds(21);
        assertThat(meshes.gateways()).extracting(Meshes.GatewayView::name).containsExactly("north");
    }

    @Test
    void hasRoomForSoManyGateways() {
        IntStream.range(0, 64).forEach(i -> meshes.take("valley", report("g" + i, 0)));
        assertThatThrownBy(() -> meshes.take("valley", report("more", 0))).hasMessageContaining("64 gateways");
        meshes.take("valley", report("g0", 7));
        assertThat(meshes.gateways().get(0).waiting()).isEqualTo(7);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "null", "[]", "{\"format\": 2}", "{\"format\": 1, \"peers\": [null]}"})
    void refusesWhatIsNoReport(String text) {
        assertThatThrownBy(() -> meshes.take("valley", text)).isInstanceOf(RefusedException.class);
        assertThat(meshes.gateways()).isEmpty();
    }

    private static String report(String name, int waiting) {
        return "{\"format\": 1, \"name\": \"%s\", \"waiting\": %d, \"later\": true}".formatted(name, waiting);
    }
}
