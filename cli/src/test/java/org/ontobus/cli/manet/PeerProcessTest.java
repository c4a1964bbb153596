package org.ontobus.cli.manet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.broker.http.ApiJson;
import org.ontobus.cli.Main;
import org.ontobus.manet.Peer;
import org.ontobus.testing.Shared;

class PeerProcessTest {
    private static final String KEY = "a secret of the valley";
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    @TempDir
    Path folder;

    @Test
    @Tag("long")
    void runsInASmallHeapUnderAFloodAndCountsWhatItDrops() throws Exception {
        List<Path> cap = Shared.inputs("cap");
        List<Path> alerts = cap.subList(1, cap.size());
        Path hazard = Path.of("../schemas/hazard");
        Path key = Files.writeString(folder.resolve("key"), KEY + "\r\n");
        try (Child child = new Child(
                        folder,
                        List.of(),
                        "-Xmx64m",
                        Main.class.getName(),
                        "manet",
                        "peer",
                        "--port",
                        0,
                        "--mesh-key-file",
                        key,
                        "--schemas",
                        hazard,
                        "--schemas",
                        cap.get(0),
                        "--subscribe",
                        "Hazard",
                        alerts);
                DatagramSocket stranger = new DatagramSocket(0, LOOPBACK)) {
            int port = Integer.parseInt(child.says("^ready udp://127.0.0.1:").replaceFirst(".*:", ""));
            Peer flooder = Peer.builder()
                    .port(0)
                    .neighbour("127.0.0.1", port)
                    .neighbour("127.0.0.1", stranger.getLocalPort())
                    .key(KEY)
                    .rate(2_000_000)
                    .schemas(hazard, cap.get(0))
                    .start();
            Peer outsider = Peer.builder()
                    .port(0)
                    .neighbour("127.0.0.1", port)
                    .key("not the valley's secret")
                    .start();
            try {
                DatagramPacket overheard = new DatagramPacket(new byte[2000], 2000);
                stranger.receive(overheard);
                Set<String> hazards = new HashSet<>();
                for (int round = 0; round < 3; round++) {
                    for (Path alert : alerts) {
                        // The first round is what the child itself publishes.
                        byte[] document = new String(Files.readAllBytes(alert), ISO_8859_1)
                                .replaceFirst("identifier>", "$0" + "x".repeat(round))
                                .getBytes(ISO_8859_1);
                        flooder.publish(document).events().stream()
                                .filter(event -> event.types().stream()
                                        .anyMatch(type -> type.name().equals("Hazard")))
                                .forEach(event -> hazards.add(event.id()));
                    }
                }
                child.until(hazards.size() + " hazards", () -> ids(child).containsAll(hazards));

                stranger.send(new DatagramPacket(overheard.getData(), overheard.getLength(), LOOPBACK, port));
                Random random = new Random(1);
                for (int i = 0; i < 5000; i++) {
                    byte[] garbage = new byte[random.nextInt(1500)];
                    random.nextBytes(garbage);
                    stranger.send(new DatagramPacket(garbage, garbage.length, LOOPBACK, port));
                }
                child.until("its drops", () -> {
                    new ProcessBuilder("sh", "-c", "kill -USR1 " + child.process.pid())
                            .start()
                            .waitFor();
                    return child.err().stream()
                            .anyMatch(line -> line.matches("dropped:.* garbage=\\d\\d+ .*replayed=1 .*wrong-key=.*"));
                });
                assertThat(hazards).hasSizeGreaterThan(200);
            } finally {
                flooder.close(Duration.ZERO);
                outsider.close(Duration.ZERO);
            }
            child.process.destroy();
            assertThat(child.process.waitFor()).isZero();
            List<String> said = child.err();
            assertThat(said.get(said.size() - 2)).startsWith("counted: ").doesNotContain("faults");
            assertThat(said).noneMatch(line -> line.contains("error: "));
        }
    }

    @Test
    void theSampleGetsTheSevereReading() throws Exception {
        try (Child sample = new Child(folder, List.of(), "../samples/mesh/Gauge.java", "../samples/flood/schemas")) {
            assertThat(sample.says("^gauge-7 on eu.de: ")).contains("\"metres\":4.6");
        }
    }

    private static Set<String> ids(Child child) throws IOException {
        Set<String> ids = new HashSet<>();
        for (String line : child.out()) {
            ids.add(ApiJson.MAPPER.readTree(line).get("@id").asText());
        }
        return ids;
    }
}
