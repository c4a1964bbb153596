package org.ontobus.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Message;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code serve} as a process of its own, to kill it. */
class ServeProcessTest {
    private static final String READING = "<Reading xmlns='urn:example:gauge' id='%d' timestamp='2030-01-01T00:00:00Z'>"
            + "<stream>%s</stream><state>Severe</state><metres>1</metres></Reading>";

    @TempDir
    Path folder;

    private Served served;
    private final List<ActiveMQConnectionFactory> factories = new ArrayList<>();
    private String url;

    @BeforeEach
    void prepare() {
        served = new Served(folder, "-Xmx160m");
    }

    @AfterEach
    void endAll() throws InterruptedException {
        factories.forEach(ActiveMQConnectionFactory::close);
        served.killAll();
    }

    @Test
    void whatWasSentSurvivesAKillAndWhatWasNotCommittedDoesNot() throws Exception {
        Process node = serve("--schemas", Run.SCHEMAS);
        try (JMSContext context = connect(JMSContext.AUTO_ACKNOWLEDGE)) {
            subscribe(context, "jsonld").close();
            subscribe(context, "original").close();
        }
        JMSContext uncommitted = connect(JMSContext.SESSION_TRANSACTED);
        send(uncommitted, -1, "Alder");
        AtomicInteger returned = new AtomicInteger();
        JMSContext sender = connect(JMSContext.AUTO_ACKNOWLEDGE);
        CountDownLatch underWay = new CountDownLatch(200);
        CompletableFuture<Void> sending = CompletableFuture.runAsync(() -> {
            for (int id = 0; id < 100_000; id++) {
                send(sender, id, id % 100 == 7 ? "A".repeat(600_000) : "Alder");
                returned.incrementAndGet();
                underWay.countDown();
            }
        });
        assertThat(underWay.await(2, TimeUnit.MINUTES)).isTrue();

        node.destroyForcibly().waitFor();
        assertThatThrownBy(sending::get).hasCauseInstanceOf(JMSRuntimeException.class);
        serve();

        try (JMSContext context = connect(JMSContext.AUTO_ACKNOWLEDGE)) {
            List<Integer> received = numbers(subscribe(context, "jsonld"));
            // The send that the kill cut short may have been stored, but then for both subscribers.
            assertThat(received.size()).isBetween(returned.get(), returned.get() + 1);
            assertThat(received)
                    .isEqualTo(IntStream.range(0, received.size()).boxed().toList())
                    .isEqualTo(numbers(subscribe(context, "original")));
        }
    }

    @Test
    @Tag("long")
    void aBacklogLargerThanTheHeapIsPagedAndComesWhole() throws Exception {
        Process node = serve("--schemas", Run.SCHEMAS);
        try (JMSContext context = connect(JMSContext.SESSION_TRANSACTED)) {
            subscribe(context, "jsonld").close();
            for (int id = 0; id < 2500; id++) {
                send(context, id, "A".repeat(40_000));
                if (id % 50 == 49) {
                    context.commit();
                }
            }
        }
        node.destroyForcibly().waitFor();
        serve();

        try (JMSContext context = connect(JMSContext.DUPS_OK_ACKNOWLEDGE)) {
            assertThat(numbers(subscribe(context, "jsonld")))
                    .isEqualTo(IntStream.range(0, 2500).boxed().toList());
        }
    }

    @Test
    void aSecondNodeIsRefusedAndSigtermStopsTheFirstCleanly() throws Exception {
        Process node = serve("--schemas", Run.SCHEMAS);

        Run second = Run.of("serve", "--data", folder.resolve("data"), "--port", "0", "--http-port", "0");
        Run refused = Run.of("publish", "--url", url, Run.REFUSED);
        node.destroy();

        assertThat(second.status()).isEqualTo(1);
        assertThat(second.err()).hasLineCount(1).contains("the data folder is in use");
        assertThat(refused.status()).isEqualTo(1);
        assertThat(node.waitFor()).isZero();
        assertThat(served.log())
                .filteredOn(line -> !line.startsWith("WARNING: "))
                .singleElement()
                .asString()
                .contains("refused a message");
    }

    private Process serve(String... options) throws IOException {
        Process process = served.start(options);
        url = served.said(process, "ready").jms();
        return process;
    }

    private JMSContext connect(int mode) {
        factories.add(new ActiveMQConnectionFactory(url));
        return factories.get(factories.size() - 1).createContext(mode);
    }

    private static JMSConsumer subscribe(JMSContext context, String format) {
        return context.createSharedDurableConsumer(
                context.createTopic("events.Hazard"), format, "severity = 'Severe' AND ob_format = '" + format + "'");
    }

    private static void send(JMSContext context, int id, String stream) {
        context.createProducer()
                .setProperty("number", id)
                .send(context.createTopic("events"), READING.formatted(id, stream));
    }

    private static List<Integer> numbers(JMSConsumer consumer) throws JMSException {
        List<Integer> numbers = new ArrayList<>();
        for (Message message = consumer.receive(20_000); message != null; message = consumer.receive(1500)) {
            assertThat(message.getBody(String.class)).contains("Severe");
            numbers.add(message.getIntProperty("number"));
        }
        return numbers;
    }
}
