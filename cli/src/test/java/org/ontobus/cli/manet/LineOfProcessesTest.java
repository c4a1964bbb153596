package org.ontobus.cli.manet;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.cli.Main;

/** A gateway, three relays and a peer, each a process, in a lossy line. With {@code -Dmesh.loopback=true} it makes no namespaces. */
class LineOfProcessesTest {
    private static final int HOPS = 4;

    @TempDir
    Path folder;

    private final List<Child> children = new ArrayList<>();
    private Line line;
    private Path key;

    @BeforeEach
    void lay() throws IOException {
        key = Files.writeString(folder.resolve("key"), UUID.randomUUID().toString());
        try {
            line = new Namespaces(HOPS + 1);
            System.out.println("The line runs in network namespaces, with loss by nftables.");
        } catch (IOException e) {
            System.out.println("NO NETWORK NAMESPACES (" + e.getMessage() + "): the line runs on loopback neighbours.");
            line = new Relays(HOPS + 1);
        }
    }

    @AfterEach
    void clear() throws IOException {
        children.forEach(Child::close);
        line.close();
    }

    @Test
    @Timeout(value = 6, unit = TimeUnit.MINUTES)
    void eventsCrossBothWaysOnceThroughABrokenLinkAndAKilledGateway() throws Exception {
        Child office = start(0, Office.class.getName(), folder.resolve("node"));
        for (int relay = 1; relay < HOPS; relay++) {
            onTheMesh(relay, "peer");
        }
        // It has no schemas, so those too must cross the line.
        Child peer = onTheMesh(
                HOPS,
                "peer",
                "--name=field",
                "--data",
                folder.resolve("peer"),
                "--durable",
                "--wait=3m",
                "--subscribe=RoadClosure",
                "-");
        String url = office.says("^ready ").substring("ready ".length());
        Child gateway = onTheMesh(0, "gateway", "--url", url, "--data", folder.resolve("gateway"));

        peer.type(reading("before"));
        office.type("before");
        office.says("^field .*\"river\":\"before\"");
        peer.says("\"road\":\"before\"");

        line.cut(1, true);
        peer.type(reading("while cut"));
        office.type("while cut");
        office.type("");
        office.says("all taken");
        // The closure is now on the gateway's disk, and nowhere else.
        gateway.close();
        office.type("while down");
        office.says("published while down");
        onTheMesh(0, "gateway", "--url", url, "--data", folder.resolve("gateway"))
                .says("^ready ");
        long stopped = line.stopped();
        peer.until("the break to stop datagrams", () -> line.stopped() >= stopped + 8);
        assertThat(office.out()).hasSize(1);
        assertThat(peer.out()).hasSize(1);

        line.cut(1, false);
        office.says("\"river\":\"while cut\"");
        peer.says("\"road\":\"while cut\"");
        peer.says("\"road\":\"while down\"");

        peer.type(reading("after"));
        office.type("after");
        office.says("\"river\":\"after\"");
        peer.says("\"road\":\"after\"");
        assertThat(office.out()).hasSize(3);
        assertThat(peer.out()).hasSize(4);
        assertThat(line.lost()).isGreaterThan(20);
    }

    private Child onTheMesh(int node, Object... command) throws IOException {
        return start(
                node,
                command[0].equals("peer") ? "-Xmx64m" : "-Xmx128m",
                Main.class.getName(),
                "manet",
                List.of(command),
                "--mesh-key-file",
                key,
                "--mtu=400",
                line.radio(node));
    }

    private Child start(int node, Object... arguments) throws IOException {
        Child child = new Child(folder, line.prefix(node), arguments);
        children.add(child);
        return child;
    }

    private static String reading(String stream) {
        return "<Reading xmlns='urn:example:gauge' timestamp='2031-03-14T06:30:00Z'><stream>" + stream
                + "</stream><state>Severe</state><metres>4.6</metres></Reading>";
    }
}
