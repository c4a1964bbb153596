package org.ontobus.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.client.ActiveMQClient;
import org.apache.activemq.artemis.api.core.client.ClientSession;
import org.apache.activemq.artemis.api.core.client.ClientSessionFactory;
import org.apache.activemq.artemis.api.core.client.ServerLocator;
import org.apache.activemq.artemis.core.protocol.core.CoreRemotingConnection;
import org.apache.activemq.artemis.core.protocol.core.impl.ChannelImpl;
import org.apache.activemq.artemis.core.protocol.core.impl.wireformat.NodeAnnounceMessage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Who may join a grid, and use its links. */
class AdmissionTest {
    @TempDir
    Path data;

    /** The settings are only checked: no node is started with them. */
    @ParameterizedTest
    @CsvSource({
        "192.0.2.1, 127.0.0.1:1, 127.0.0.1:2, --host 192.0.2.1",
        "0.0.0.0, 127.0.0.1:1, 127.0.0.1:2, --host 0.0.0.0",
        "127.0.0.1, 127.0.0.1.example:1, 127.0.0.1:2, --peer 127.0.0.1.example:1",
        "localhost, [2001:db8::1]:1, 127.0.0.1:2, --peer [2001:db8::1]:1",
        "::1, 127.0.0.9:1, a.example:2, --advertise a.example:2"
    })
    void anAddressBeyondLoopbackNeedsASecret(String host, String peer, String advertised, String named) {
        Node.Builder node =
                Node.builder(data).insecure(true).host(host).peer(peer).advertise(advertised);

        assertThatThrownBy(() -> Exposure.check(node))
                .hasMessageContaining(named + " is beyond loopback")
                .hasMessageContaining("--secret-file");
        assertThat(Exposure.check(node.secret("s"))).anyMatch(warning -> warning.startsWith("without TLS"));
        assertThat(Exposure.check(node).get(0).startsWith("clients are not authenticated"))
                .isEqualTo(named.startsWith("--host"));
    }

    @Test
    void aWildcardNeedsAnAddressToAdvertiseAndLoopbackNeedsNothing() {
        for (String host : List.of("0.0.0.0", "[::]")) {
            assertThatThrownBy(
                            () -> Exposure.check(Node.builder(data).secret("s").host(host)))
                    .hasMessageContaining("say with --advertise");
        }
        assertThat(Exposure.check(
                        Node.builder(data).host("127.0.0.2").peer("LocalHost:1").peer("[::1]:1")))
                .isEmpty();
    }

    @Test
    void aNodeWithAnotherSecretStaysOutAndBothSaySo() throws Exception {
        try (TestGrid grid = new TestGrid(data)) {
            grid.start("a", node -> node.schemas(TestNode.SHOP).registrar("a").secret("right"));
            grid.start("b", node -> node.peer(grid.address("a")).secret("wrong"));

            assertThat(grid.status("a").warnings())
                    .containsExactly("a node on 127.0.0.1 is turned away: the nodes have different secrets");
            assertThat(grid.status("b").warnings())
                    .singleElement()
                    .asString()
                    .contains(grid.address("a"), "different secrets");
            assertThat(grid.status("a").nodes()).hasSize(1);
            assertThat(grid.status("b").nodes()).hasSize(1);

            grid.stop("b");
            grid.start("b", node -> node.peer(grid.address("a")).secret("right"));
            grid.settle();
            assertThat(grid.status("b").warnings()).isEmpty();
        }
    }

    /** The cut is a link that fails, after which Artemis' bridge keeps trying the same address by itself. */
    @ParameterizedTest
    @ValueSource(strings = {"wrong", "right"})
    void whoeverComesToALostNodesAddressLeavesTheGridWhole(String secret) throws Exception {
        try (TestGrid grid = new TestGrid(data);
                Relay relay = new Relay()) {
            UnaryOperator<Node.Builder> b =
                    node -> node.peer(grid.address("a")).secret("right").advertise(relay.address());
            grid.start("a", node -> node.schemas(TestNode.SHOP).registrar("a").secret("right"));
            relay.to(grid.address("b"));
            Topic sales = grid.start("b", b).session.createTopic("events.Sale");
            grid.on("b").session.createDurableConsumer(sales, "kept").close();
            grid.settle();

            relay.to(grid.address("c"));
            grid.stop("b");
            grid.start("c", node -> node.secret(secret).advertise(relay.address()));
            grid.on("a").publish("events", TestNode.order(1));
            int before = relay.connections();
            TestGrid.eventually(() -> assertThat(relay.connections()).isGreaterThan(before + 5));
            assertThat(grid.link("a", "b").backlog()).isOne();
            assertThat(grid.link("a", "b").connected()).isFalse();

            grid.stop("c");
            relay.to(grid.address("b"));
            assertThat(TestGrid.receive(grid.start("b").session.createDurableConsumer(sales, "kept"), 1))
                    .containsExactly(1);
        }
    }

    @Test
    void aClientCanNeitherUseALinkNorAnnounceANode() throws Exception {
        try (TestGrid grid = new TestGrid(data)) {
            Session session = grid.start(
                            "a",
                            node -> node.schemas(TestNode.SHOP).registrar("a").secret("right"))
                    .session;
            grid.start("b", node -> node.peer(grid.address("a")).secret("right"));
            grid.settle();
            String b = grid.seen("a", "b").id();
            String queue = "$.artemis.internal.sf.ontobus." + b;

            for (String address : List.of("ontobus.grid." + b, queue, "activemq.notifications")) {
                assertThatThrownBy(() -> grid.on("a").publish(address, "forged"))
                        .hasMessageContaining("only the node");
            }
            try (ServerLocator locator =
                            ActiveMQClient.createServerLocator(grid.on("a").node.url());
                    ClientSessionFactory factory = locator.createSessionFactory();
                    ClientSession core = factory.createSession()) {
                assertThatThrownBy(() -> core.createConsumer(queue)).hasMessageContaining("only the node");
                assertThatThrownBy(() -> core.deleteQueue(queue)).isInstanceOf(ActiveMQException.class);
                assertThatThrownBy(() -> factory.createSession("ontobus-grid", "right", false, true, true, false, 1))
                        .hasMessageContaining("different secrets");
                assertThat(locator.getTopology().getMembers()).hasSize(1);
                ((CoreRemotingConnection) factory.getConnection())
                        .getChannel(ChannelImpl.CHANNEL_ID.CLUSTER.id, -1)
                        .send(new NodeAnnounceMessage(
                                System.currentTimeMillis(),
                                UUID.randomUUID().toString(),
                                null,
                                null,
                                false,
                                locator.getTopology()
                                        .getMember(grid.seen("b", "a").id())
                                        .getPrimary(),
                                null));
                core.queueQuery(SimpleString.of(queue));
            }

            MessageConsumer onB = grid.on("b").subscribe("events.Sale", "");
            TestNode.send(session, "events", session.createTextMessage(TestNode.order(1)));
            assertThat(TestGrid.receive(onB, 1)).containsExactly(1);
            assertThat(grid.status("a").nodes()).hasSize(2);
        }
    }
}
