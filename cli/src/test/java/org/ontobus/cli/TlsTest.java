package org.ontobus.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ontobus.broker.Node;
import org.ontobus.broker.tls.TlsFiles;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.problems.RefusedException;

class TlsTest {
    private static final String PASSWORD = "open-sesame";

    @TempDir
    static Path keys;

    @TempDir
    Path data;

    private static SSLContext before;

    private final List<Node> nodes = new ArrayList<>();

    @BeforeAll
    static void makeKeys() throws Exception {
        before = SSLContext.getDefault();
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString()));
        command.addAll(List.of(
                "-genkeypair -alias node -keyalg EC -dname CN=node -ext san=ip:127.0.0.1,ip:127.0.0.2".split(" ", -1)));
        command.addAll(List.of("-keystore", keys.resolve("node.p12").toString(), "-storepass", PASSWORD));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        KeyStore store = KeyStore.getInstance(keys.resolve("node.p12").toFile(), PASSWORD.toCharArray());
        Files.writeString(
                keys.resolve("cert.pem"),
                "\uFEFFa comment\r\n"
                        + pem("CERTIFICATE", store.getCertificate("node").getEncoded()));
        Files.writeString(
                keys.resolve("key.pem"),
                pem("PRIVATE KEY", store.getKey("node", PASSWORD.toCharArray()).getEncoded()));
        Files.writeString(
                keys.resolve("other.pem"),
                pem(
                        "PRIVATE KEY",
                        KeyPairGenerator.getInstance("EC")
                                .generateKeyPair()
                                .getPrivate()
                                .getEncoded()));
    }

    @AfterEach
    void stopAll() {
        nodes.forEach(Node::close);
        SSLContext.setDefault(before);
    }

    @Test
    void eventsCrossALinkBetweenAKeystoreAndPemFilesAndTheCommandsUseIt() throws Exception {
        Node a = start(node("a").tls(stores()).schemas(Schemas.read(List.of(Path.of(Run.SCHEMAS)))));
        Node b = start(node("b")
                .host("127.0.0.2")
                .peer(address(a))
                .tls(new TlsFiles()
                        .identity(keys.resolve("cert.pem"), keys.resolve("key.pem"), "")
                        .trusting(keys.resolve("cert.pem"), "")
                        .context()));
        Run untrusting = Run.of("publish", "--url", a.url(), Run.EVENTS);
        Run plain = Run.of("publish", "--url", "tcp://" + address(a), Run.EVENTS);
        // The links must not owe their trust to the commands, which make theirs the JVM's.
        await(() -> a.status().grid().links().stream().anyMatch(link -> link.connected()));

        CompletableFuture<Run> subscriber = CompletableFuture.supplyAsync(() -> Run.of(
                "subscribe", "Hazard", "--url", b.url(), "--count", "1", "--tls-truststore", keys.resolve("cert.pem")));
        await(() -> a.status().grid().nodes().stream().anyMatch(node -> node.subscriptions() > 0));
        Run publisher = Run.of(
                "publish", "--url", "tcp://" + address(a), "--tls-truststore", keys.resolve("cert.pem"), Run.EVENTS);

        assertThat(b.url()).startsWith("tcp://127.0.0.2:").endsWith("?sslEnabled=true");
        assertThat(publisher.status()).as(publisher.err()).isZero();
        assertThat(subscriber.get(30, TimeUnit.SECONDS).out()).contains("Severe");
        assertThat(untrusting.err()).contains("is not accepted: nothing in the truststore has signed it");
        assertThat(plain.err()).contains("takes only TLS");
    }

    @Test
    void aNodeSaysWhyItHasNoLink() {
        Node misnamed = start(node("a").host("127.0.0.3").tls(stores()));
        Node plain = start(node("b").peer(address(misnamed)));
        Node secure = start(node("c").tls(stores()).peer(address(misnamed)).peer(address(plain)));

        assertThat(plain.status().grid().warnings())
                .singleElement()
                .asString()
                .endsWith("that node uses TLS, and this one does not");
        assertThat(secure.status().grid().warnings())
                .anyMatch(warning -> warning.matches(".*its certificate is not accepted: .*127.0.0.3.*"))
                .anyMatch(warning -> warning.endsWith("this node uses TLS, and that one does not"));
        assertThat(misnamed.status().grid().nodes()).hasSize(1);
    }

    @Test
    void aJoiningNodeSaysThatItsPeerDoesNotLinkBack() throws Exception {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        // It starts first, or its start would wait to hear the peer.
        Node misnamed = start(node("b")
                .host("127.0.0.3")
                .tls(stores())
                .peer("127.0.0.1:" + port)
                .stuckAfter(Duration.ofMillis(200)));
        Node a = start(node("a").tls(stores()).port(port));

        await(() -> !misnamed.status().grid().warnings().isEmpty());
        assertThat(misnamed.status().grid().warnings())
                .singleElement()
                .asString()
                .startsWith("the node at " + address(a) + " takes this node's link, but makes none back");
        assertThat(a.status().grid().nodes())
                .filteredOn(node -> node.reachable())
                .hasSize(1);
    }

    @Test
    void aClientFailsOverByTheJvmsTrustAndIsToldNothingSecret() throws Exception {
        Node primary = start(node("a").tls(stores()));
        CountDownLatch standing = new CountDownLatch(1);
        CompletableFuture<Node> backup = CompletableFuture.supplyAsync(
                node("a").tls(stores()).backup(true).onStandby(url -> standing.countDown())::start);
        assertThat(standing.await(30, TimeUnit.SECONDS)).isTrue();
        SSLContext.setDefault(
                new TlsFiles().trusting(keys.resolve("cert.pem"), "").context());

        try (ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory(
                        primary.url() + "&useDefaultSslContext=true&ha=true&reconnectAttempts=-1&retryInterval=50");
                JMSContext context = factory.createContext()) {
            assertThat(factory.getServerLocator().getTopology().getMembers())
                    .singleElement()
                    .satisfies(member -> assertThat(List.of(member.getPrimary(), member.getBackup()))
                            .allSatisfy(connector -> {
                                assertThat(connector.getFactoryClassName()).startsWith("org.apache.");
                                assertThat(connector.getCombinedParams().keySet())
                                        .noneMatch(key -> key.matches("(?i).*(store|password).*"));
                            }));
            context.createProducer().send(context.createQueue("plain"), "kept");
            JMSConsumer consumer = context.createConsumer(context.createQueue("later"));
            primary.close();
            nodes.add(backup.get(30, TimeUnit.SECONDS));
            try (JMSContext other = factory.createContext()) {
                other.createProducer()
                        .send(
                                other.createQueue("later"),
                                other.createConsumer(other.createQueue("plain")).receive(30_000));
            }

            assertThat(consumer.receiveBody(String.class, 30_000)).isEqualTo("kept");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "node.p12, , wrong, node.p12: the password is wrong",
        "node.p12, , '', needs its password",
        "cert.pem, , '', cert.pem: the file has no private key",
        "key.pem, , '', key.pem: the file has no certificate",
        "cert.pem, other.pem, '', does not belong to the first certificate",
        "cert.pem, missing.pem, '', missing.pem: "
    })
    void wrongFilesAreRefusedByName(String keystore, @Nullable String key, String password, String message) {
        assertThatThrownBy(() -> new TlsFiles()
                        .identity(keys.resolve(keystore), key == null ? null : keys.resolve(key), password))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining(message);
    }

    private static SSLContext stores() {
        return new TlsFiles()
                .identity(keys.resolve("node.p12"), null, PASSWORD)
                .trusting(keys.resolve("node.p12"), PASSWORD)
                .context();
    }

    private static String pem(String label, byte[] bytes) {
        return "-----BEGIN %s-----\r\n%s\r\n-----END %s-----\r\n"
                .formatted(label, Base64.getMimeEncoder().encodeToString(bytes), label);
    }

    @Test
    void httpIsOverTlsTooAndAWebhookChecksItsServer() throws Exception {
        BlockingQueue<String> calls = new LinkedBlockingQueue<>();
        HttpsServer server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(stores()));
        server.createContext("/", exchange -> {
            calls.add(exchange.getRequestURI().getPath());
            exchange.getRequestBody().readAllBytes();
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        server.start();
        try {
            int port = server.getAddress().getPort();
            Node a = start(node("a")
                    .tls(stores())
                    .webhookTrust(stores())
                    .allowWebhooksTo("localhost:" + port)
                    .allowWebhooksTo("127.0.0.1:" + port)
                    .schemas(Schemas.read(List.of(Path.of(Run.SCHEMAS)))));
            Function<String, Run> webhook = words -> Run.of(Stream.concat(
                            Stream.of(("webhook " + words).split(" ", -1)),
                            Stream.of("--node", a.httpUrl(), "--tls-truststore", keys.resolve("cert.pem")))
                    .toArray());
            assertThat(Run.of("status", "--node", a.httpUrl()).err()).contains("--tls-truststore");
            assertThat(Run.of("status", "--node", "http://" + a.httpUrl().getAuthority())
                            .err())
                    .contains("needs https://");

            // The certificate names the address, and not localhost.
            assertThat(webhook.apply("add right https://127.0.0.1:" + port + "/right")
                            .status())
                    .isZero();
            assertThat(webhook.apply("add wrong https://localhost:" + port + "/wrong")
                            .status())
                    .isZero();
            Run.of(
                    "publish",
                    "--url",
                    a.url(),
                    "--tls-truststore",
                    keys.resolve("cert.pem"),
                    Run.EVENTS + "/2-closure.xml");
            assertThat(calls.poll(30, TimeUnit.SECONDS)).isEqualTo("/right");
            await(() -> webhook.apply("list").out().contains("No name matching localhost"));
            assertThat(calls).doesNotContain("/wrong");
        } finally {
            server.stop(0);
        }
    }

    private static String address(Node node) {
        return URI.create(node.url()).getAuthority();
    }

    private static void await(BooleanSupplier condition) throws InterruptedException {
        for (int tries = 0; tries < 1500 && !condition.getAsBoolean(); tries++) {
            Thread.sleep(20);
        }
        assertThat(condition.getAsBoolean()).isTrue();
    }

    private Node.Builder node(String name) {
        return Node.builder(data.resolve(name))
                .name(name)
                .registrar("a")
                .secret("shared")
                .port(0)
                .httpPort(0);
    }

    private Node start(Node.Builder builder) {
        nodes.add(builder.start());
        return nodes.get(nodes.size() - 1);
    }
}
