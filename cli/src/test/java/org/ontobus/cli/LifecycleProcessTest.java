package org.ontobus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.testing.Fixtures;

/** Two {@code serve} processes, each killed in turn: the publisher's is a, and the subscriber's b. */
@Tag("long")
class LifecycleProcessTest {
    private static final String SELECTOR = "level > 3 AND ob_start = 'active' AND ob_follow = true";
    private static final String FOR_EVER = "ob:expires \"2999-01-01T00:00:00Z\"^^xsd:dateTime";
    private static final int MANY = 3000;

    @TempDir
    Path folder;

    private final List<Site> sites = new ArrayList<>();

    private final class Site {
        private final String name;
        private final Served served;
        private final List<String> options;
        private final int port;
        private Process process;
        private Served.Urls urls;

        Site(String name, String... more) throws IOException {
            this.name = name;
            served = new Served(
                    Files.createDirectory(folder.resolve(name)), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");
            try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                port = free.getLocalPort();
            }
            Path config = Files.writeString(
                    folder.resolve(name + ".yaml"),
                    "name: " + name + "\nregistrar: a\nschemas: warning.ttl\nmax-active: 5000\n");
            options = Stream.concat(
                            Stream.of("--config", config.toString(), "--port", Integer.toString(port)), Stream.of(more))
                    .toList();
            sites.add(this);
        }

        void start() throws IOException {
            process = served.start(options.toArray(String[]::new));
            urls = served.said(process, "ready");
        }

        void kill() throws InterruptedException {
            process.destroyForcibly().waitFor();
        }

        Run run(Object... arguments) {
            return Run.of(Stream.concat(Stream.of(arguments), Stream.of("--node", urls.http()))
                    .toArray());
        }

        void publish(List<String> events) {
            try (ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory(urls.jms());
                    JMSContext context = factory.createContext(JMSContext.SESSION_TRANSACTED)) {
                events.forEach(event -> context.createProducer()
                        .send(context.createTopic("events.Warning." + name), Fixtures.PREFIXES + event));
                context.commit();
            }
        }

        /** Takes so many from the durable subscription, and acknowledges them. */
        List<String> read(int count) throws JMSException {
            List<String> names = new ArrayList<>();
            try (ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory(urls.jms());
                    JMSContext context = factory.createContext(JMSContext.SESSION_TRANSACTED)) {
                JMSConsumer consumer =
                        context.createSharedDurableConsumer(context.createTopic("events.Warning"), "warden", SELECTOR);
                while (names.size() < count) {
                    Message message = consumer.receive(30_000);
                    assertThat(message).as("after %d events", names.size()).isNotNull();
                    names.add((message.getBooleanProperty("ob_replayed") ? "*" : "")
                            + message.getStringProperty("ob_id").replace("urn:w:", ""));
                }
                context.commit();
            }
            return names;
        }
    }

    @AfterEach
    void stop() throws InterruptedException {
        for (Site site : sites) {
            site.served.killAll();
        }
    }

    @Test
    void aReplayAndItsEndingsSurviveACrashOfEachNode() throws Exception {
        Files.writeString(
                folder.resolve("warning.ttl"),
                Fixtures.PREFIXES
                        + "ex:Warning a owl:Class . ex:level a owl:FunctionalProperty ; rdfs:domain ex:Warning ; rdfs:range xsd:integer .");
        Site a = new Site("a");
        Site b = new Site("b", "--peer", "127.0.0.1:" + a.port);
        a.start();
        b.start();
        a.publish(IntStream.range(0, MANY)
                .mapToObj(i -> warning("w" + i, i % 3 == 0 ? 5 : 1, FOR_EVER))
                .toList());
        b.publish(List.of(warning("early", 1, "ob:cancels <urn:w:late>")));

        // The replay is under way, or on the link, when its origin dies.
        List<String> got = new ArrayList<>(b.read(1));
        a.kill();
        Run partial = b.run("active", "--limit", "1");
        assertThat(partial.status()).isOne();
        assertThat(partial.err()).contains("left out: a");
        a.start();
        got.addAll(b.read(MANY / 3 - 1));
        assertThat(got)
                .isEqualTo(
                        IntStream.range(0, MANY / 3).mapToObj(i -> "*w" + 3 * i).toList());

        b.kill();
        a.publish(List.of(
                warning("late", 5, FOR_EVER),
                warning("update", 1, "ob:supersedes <urn:w:w3>"),
                warning("unheard", 1, "ob:cancels <urn:w:w1>")));
        b.start();
        assertThat(b.read(1)).containsExactly("update");

        Run cancelled = b.run("active", "cancel", "urn:w:w6");
        assertThat(cancelled.out()).as(cancelled.err()).startsWith("cancelled 1 active event by urn:uuid:");
        assertThat(b.read(1)).containsExactly(cancelled.out().strip().replaceFirst(".* by ", ""));
        Awaitility.await()
                .untilAsserted(() -> assertThat(a.run("status").out()).contains("active: " + (MANY - 3) + " events"));

        Run listed = b.run("active", "Warning.a", "--filter", "/*[level > 3]", "--limit", "2");
        assertThat(listed.out().lines())
                .hasSize(3)
                .satisfies(lines ->
                        assertThat(lines.get(2)).matches("urn:w:w9 +Warning +a +anonymous +a .*2999-01-01T00:00:00Z"));
        assertThat(listed.err()).contains(MANY / 3 - 2 + " active events, of which 2 listed");
        assertThat(b.run("active", "--selector", "ob_id = 'urn:w:w2'", "--format", "jsonld")
                        .out()
                        .lines())
                .singleElement()
                .asString()
                .contains("\"level\":1");
        assertThat(b.run("active", "Warnin").err()).contains("Warning");
        assertThat(b.run("active", "cancel", "urn:w:w6").err()).contains("no active event");
    }

    private static String warning(String name, int level, String more) {
        return "<urn:w:" + name + "> a ex:Warning ; ex:level " + level + " ; " + more + " .";
    }
}
