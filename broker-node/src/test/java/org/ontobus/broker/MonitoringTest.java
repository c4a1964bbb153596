package org.ontobus.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.JMSException;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MonitoringTest {
    private static final HttpClient HTTP = HttpClient.newHttpClient();

    @TempDir
    Path data;

    @Test
    void theMetricsCountWhatHappensInAFixedSetOfSeries() throws Exception {
        String absent = "127.0.0.1:" + Ports.free();
        try (TestNode node = new TestNode(
                Node.builder(data).name("weir").schemas(TestNode.SHOP).peer(absent))) {
            Set<String> before = series(node).keySet();
            for (int id = 0; id < 3; id++) {
                node.session
                        .createDurableConsumer(node.session.createTopic("events.Sale"), "s" + id, "id <= " + id, false)
                        .close();
            }
            node.publish("events", TestNode.order(1));
            node.publish("events", TestNode.order(7));
            assertThatThrownBy(() -> node.publish("events", "<broken")).isInstanceOf(JMSException.class);
            node.node.queries().add("sales", "SELECT id FROM order");

            TestGrid.eventually(() -> assertThat(series(node))
                    .containsEntry("ontobus_events_accepted_total", 2.0)
                    .containsEntry("ontobus_events_unmatched_total", 1.0)
                    .containsEntry("ontobus_events_refused_total", 1.0)
                    .containsEntry("ontobus_subscriptions_durable", 3.0)
                    .containsEntry("ontobus_backlog_messages{of=\"subscriptions\"}", 2.0)
                    .containsEntry("ontobus_queries", 1.0)
                    .containsEntry("ontobus_link_connected{to=\"" + absent + "\"}", 0.0)
                    .containsEntry("ontobus_ready", 1.0)
                    .containsOnlyKeys(before));
            HttpResponse<String> page = get(node, "/metrics");
            assertThat(page.headers().firstValue("Content-Type")).hasValue("text/plain; version=0.0.4; charset=utf-8");
            assertThat(page.body())
                    .contains(
                            "# TYPE ontobus_events_accepted_total counter", "jvm_memory_used_bytes{", "node=\"weir\"");
            String manual = Files.readString(Path.of("../docs/operating.md"));
            assertThat(before)
                    .allSatisfy(
                            name -> assertThat(manual).contains("`" + name.replaceAll("^ontobus_|\\{.*", "") + "`"));
        }
    }

    @Test
    void aFullDiskMakesANodeUnreadyButNotDead() throws Exception {
        AtomicLong free = new AtomicLong(Long.MAX_VALUE);
        try (TestNode node = new TestNode(Node.builder(data).freeDisk(free::get))) {
            assertThat(get(node, "/health/ready").statusCode()).isEqualTo(200);

            free.set(0);
            TestGrid.eventually(
                    () -> assertThat(get(node, "/health/ready").statusCode()).isEqualTo(503));
            assertThat(get(node, "/health/ready").body()).contains("disk is full");
            assertThat(get(node, "/health/live").statusCode()).isEqualTo(200);
            assertThat(series(node)).containsEntry("ontobus_ready", 0.0).containsEntry("ontobus_disk_free_bytes", 0.0);

            free.set(Long.MAX_VALUE);
            TestGrid.eventually(
                    () -> assertThat(get(node, "/health/ready").statusCode()).isEqualTo(200));
        }
    }

    private static Map<String, Double> series(TestNode node) throws IOException, InterruptedException {
        return get(node, "/metrics")
                .body()
                .lines()
                .filter(line -> line.startsWith("ontobus_"))
                .collect(Collectors.toMap(
                        line -> line.substring(0, line.lastIndexOf(' ')),
                        line -> Double.valueOf(line.substring(line.lastIndexOf(' ')))));
    }

    private static HttpResponse<String> get(TestNode node, String path) throws IOException, InterruptedException {
        return HTTP.send(
                HttpRequest.newBuilder(node.node.httpUrl().resolve(path)).build(),
                HttpResponse.BodyHandlers.ofString());
    }
}
