package org.ontobus.broker;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.CompletionListener;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConfirmationTest {
    private static final int ROUNDS = 150;
    private static final int BURST = 6;

    @TempDir
    Path data;

    /** Each burst is one send that is paged, and then some that go to the journal, whose writes may finish first. */
    @Test
    void aSendIsNotConfirmedBeforeItsPageIsWritten() throws Exception {
        try (TestNode node = new TestNode(Backlog.node(data, Backlog.SMALL))) {
            Backlog.durable(node, "lagging", "").close();
            Backlog.publish(node, 0, 40);
            assertThat(Backlog.status(node, "lagging").load().paging()).isTrue();
            Session session =
                    node.connect("?confirmationWindowSize=1048576", "hasty").createSession();
            MessageProducer paged = session.createProducer(session.createTopic(Backlog.TOPIC));
            MessageProducer journaled = session.createProducer(session.createQueue("plain"));

            for (int round = 0; round < ROUNDS; round++) {
                String mark = "mark-" + round + "-";
                Message message = session.createTextMessage(TestNode.order(round));
                message.setStringProperty("mark", mark);
                Confirmation first = new Confirmation(() -> isInAPage(mark));
                Confirmation last = new Confirmation(() -> true);
                paged.send(message, first);
                for (int more = 0; more < BURST; more++) {
                    journaled.send(
                            session.createTextMessage("x"), more == BURST - 1 ? last : new Confirmation(() -> true));
                }
                assertThat(first.found.get(20, TimeUnit.SECONDS))
                        .as("send %d was stored when it was confirmed", round)
                        .isTrue();
                last.found.get(20, TimeUnit.SECONDS);
            }
        }
    }

    private boolean isInAPage(String mark) throws IOException {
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
