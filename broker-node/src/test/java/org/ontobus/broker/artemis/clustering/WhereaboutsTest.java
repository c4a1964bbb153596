package org.ontobus.broker.artemis.clustering;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.activemq.artemis.api.core.Pair;
import org.apache.activemq.artemis.api.core.client.ActiveMQClient;
import org.apache.activemq.artemis.api.core.client.ClientSessionFactory;
import org.apache.activemq.artemis.api.core.client.ServerLocator;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.broker.Ports;
import org.ontobus.broker.grid.Endpoint;

/** Two real brokers, after wrong news of where one of them is. The news comes by a clock that is an hour ahead. */
class WhereaboutsTest {
    @TempDir
    Path data;

    private Side seeker;
    private Side moved;

    @BeforeEach
    void start() throws Exception {
        seeker = new Side(data.resolve("seeker"));
        moved = new Side(data.resolve("moved"));
    }

    @AfterEach
    void stop() throws Exception {
        seeker.stop();
        moved.stop();
    }

    /** As after a failover, when a third node's bridge has found the backup first. */
    @Test
    void aNodeThatIsToldOfItsOldAddressStillGivesItsNewOne() {
        mislead(moved);
        mislead(seeker);

        assertThat(moved.cluster.connected()).isEmpty();
        seeker.cluster.introduce(moved.address);

        assertLinked();
    }

    @Test
    void aKnockCorrectsTheNews() {
        mislead(seeker);

        seeker.cluster.introduce(moved.address);

        assertLinked();
    }

    @Test
    void aNodeThatComesFromAnAddressThatNobodyKnocksAtIsLinkedBack() {
        mislead(seeker);

        moved.cluster.introduce(seeker.address);

        assertLinked();
    }

    /** It may have come by wrong news, with another node's events. */
    @Test
    void aBridgeThatDoesNotSayWhomItIsBoundForIsTurnedAway() throws Exception {
        try (ServerLocator locator = ActiveMQClient.createServerLocator("tcp://" + moved.address);
                ClientSessionFactory factory = locator.createSessionFactory()) {
            assertThatThrownBy(() -> {
                        for (int session = 0; session < 2; session++) {
                            factory.createSession(Network.USER, moved.network.password(), false, true, true, true, 1);
                        }
                    })
                    .hasMessageContaining("whom it is bound for");
        }
    }

    private void mislead(Side told) {
        Endpoint dead = new Endpoint("127.0.0.1", Ports.free());
        told.server
                .getClusterManager()
                .getClusterConnection(Network.CLUSTER)
                .nodeAnnounced(
                        System.currentTimeMillis() + Duration.ofHours(1).toMillis(),
                        moved.cluster.self().toString(),
                        null,
                        null,
                        new Pair<>(told.network.connector(dead), told.network.connector(moved.address)),
                        false);
    }

    private void assertLinked() {
        Awaitility.await()
                .atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(seeker.cluster.connected())
                        .containsEntry(moved.cluster.self(), List.of(moved.address)));
    }
}
