package org.ontobus.broker;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.buffer.Buffer;
import jakarta.jms.CompletionListener;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.activemq.artemis.core.protocol.stomp.Stomp;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ConfirmationTest {
    private static final int BURST = 6;

    @TempDir
    static Path data;

    private static TestNode node;

    /** Pages are written far later than the journal. */
    @BeforeAll
    static void start() throws Exception {
        node = new TestNode(Backlog.node(data, Backlog.SMALL).artemis("pageSyncTimeout", "500000000"));
        Backlog.durable(node, "lagging", "").close();
        node.publish(Backlog.TOPIC, Backlog.order(0, 40_000));
        node.publish(Backlog.TOPIC, TestNode.order(1));
        assertThat(Backlog.status(node, "lagging").load().paging()).isTrue();
    }

    @AfterAll
    static void stop() throws Exception {
        node.close();
    }

    /** One send is paged, and then some go to the journal, whose writes finish first. */
    @ParameterizedTest
    @EnumSource(names = {"CORE", "AMQP"})
    void aSendIsNotConfirmedBeforeItsPageIsWritten(Clients.Protocol protocol) throws Exception {
        try (Clients clients = new Clients(node.node)) {
            Session session = clients.jms(
                            protocol, protocol == Clients.Protocol.CORE ? "&confirmationWindowSize=1048576" : "")
                    .createSession();
            MessageProducer paged = session.createProducer(session.createTopic(Backlog.TOPIC));
            MessageProducer journaled = session.createProducer(session.createQueue("plain"));
            Message message = session.createTextMessage(TestNode.order(2));
            message.setStringProperty("mark", "by-" + protocol);
            Confirmation first = new Confirmation(() -> isInAPage("by-" + protocol));

            paged.send(message, first);
            for (int more = 0; more < BURST; more++) {
                journaled.send(session.createTextMessage("x"), new Confirmation(() -> true));
            }

            assertThat(first.found.get(20, TimeUnit.SECONDS))
                    .as("stored when it was confirmed")
                    .isTrue();
        }
    }

    @Test
    void aStompReceiptWaitsForThePageToo() throws Exception {
        try (Clients clients = new Clients(node.node)) {
            Clients.Stomp stomp = clients.new Stomp(null);
            var receipt = stomp.connection.send(
                    Backlog.TOPIC,
                    new HashMap<>(Map.of("persistent", "true", "mark", "by-STOMP")),
                    Buffer.buffer(TestNode.order(3)));
            for (int more = 0; more < BURST; more++) {
                stomp.connection.send(
                        "plain",
                        new HashMap<>(Map.of("persistent", "true", "destination-type", "ANYCAST")),
                        Buffer.buffer("x"));
            }

            stomp.await(receipt);

            assertThat(isInAPage("by-STOMP")).as("stored when it was confirmed").isTrue();
        }
    }

    private static boolean isInAPage(String mark) throws IOException {
        String stored = new String(mark.getBytes(StandardCharsets.UTF_16LE), StandardCharsets.ISO_8859_1);
        try (Stream<Path> files = Files.walk(data.resolve("paging"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (Files.readString(file, StandardCharsets.ISO_8859_1).contains(stored)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static final class Confirmation implements CompletionListener {
        final CompletableFuture<Boolean> found = new CompletableFuture<>();
        private final Callable<Boolean> check;

        Confirmation(Callable<Boolean> check) {
            this.check = check;
        }

        @Override
        public void onCompletion(Message message) {
            try {
                found.complete(check.call());
            } catch (Exception e) {
                found.completeExceptionally(e);
            }
        }

        @Override
        public void onException(Message message, Exception e) {
            found.completeExceptionally(e);
        }
    }
}
