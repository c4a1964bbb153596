package org.ontobus.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.Connection;
import jakarta.jms.Session;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

class StoppingTest {
    @TempDir
    Path data;

    @Test
    void leavesNoThreadThatKeepsTheJvmUp() throws Exception {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        try (TestNode bus = new TestNode(Node.builder(data).schemas(TestNode.SHOP))) {
            bus.session.createConsumer(bus.session.createTopic("events.order"));
        }
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (!thread.isDaemon() && !before.contains(thread)) {
                // Less than the minute after which an idle one would end by itself.
                thread.join(Duration.ofSeconds(30).toMillis());
                assertThat(thread.isAlive()).as(thread.getName()).isFalse();
            }
        }
    }

    @Test
    void logsNoErrorForClientsThatAreThereOrHaveJustLeft() throws Exception {
        PrintStream before = System.err;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        System.setErr(new PrintStream(log, true, UTF_8));
        try (TestNode bus = new TestNode(Node.builder(data).schemas(TestNode.SHOP))) {
            Connection leaving = bus.connect("", "leaving");
            for (Session session : List.of(bus.session, leaving.createSession())) {
                for (int i = 0; i < 50; i++) {
                    session.createConsumer(session.createTopic("events.order"));
                    session.createTemporaryQueue();
                }
            }
            leaving.close();
            bus.node.close();
            LoggerFactory.getLogger(StoppingTest.class).error("the log is heard");
        } finally {
            System.setErr(before);
        }
        assertThat(log.toString(UTF_8).lines().filter(line -> line.contains(" ERROR ")))
                .singleElement()
                .asString()
                .endsWith("the log is heard");
    }
}
