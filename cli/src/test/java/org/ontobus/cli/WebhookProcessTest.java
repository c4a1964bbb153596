package org.ontobus.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WebhookProcessTest {
    @TempDir
    Path folder;

    private final BlockingQueue<String> calls = new LinkedBlockingQueue<>();
    private volatile int status = 503;

    @Test
    void aWebhookAndWhatWasAcceptedForItSurviveAKill() throws Exception {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            int answer = status;
            calls.add(exchange.getRequestHeaders().getFirst("webhook-id") + " "
                    + new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            exchange.sendResponseHeaders(answer, -1);
            exchange.close();
        });
        server.start();
        String host = "127.0.0.1:" + server.getAddress().getPort();
        Served served = new Served(folder, "-XX:TieredStopAtLevel=1");
        try {
            Process first = served.start("--schemas", Run.SCHEMAS, "--webhook-allow", host);
            String before = served.said(first, "ready").http();
            Run added = Run.of(
                    "webhook",
                    "add",
                    "pager",
                    "http://" + host,
                    "--format",
                    "original",
                    "--backoff",
                    "10m",
                    "--node",
                    before);
            assertThat(added.out()).as(added.err()).contains("whsec_");
            List<String> documents = new ArrayList<>();
            for (String file : List.of("2-closure.xml", "3-reading-calm.xml")) {
                documents.add(Files.readString(Path.of(Run.EVENTS, file)));
                HttpRequest post = HttpRequest.newBuilder(URI.create(before + "/events"))
                        .POST(HttpRequest.BodyPublishers.ofFile(Path.of(Run.EVENTS, file)))
                        .build();
                assertThat(HttpClient.newHttpClient()
                                .send(post, HttpResponse.BodyHandlers.discarding())
                                .statusCode())
                        .isEqualTo(202);
            }
            String refused = calls.poll(30, TimeUnit.SECONDS);
            first.destroyForcibly().waitFor();

            status = 200;
            String after =
                    served.said(served.start("--webhook-allow", host), "ready").http();
            assertThat(calls.poll(30, TimeUnit.SECONDS)).isEqualTo(refused).endsWith(documents.get(0));
            assertThat(calls.poll(30, TimeUnit.SECONDS)).endsWith(documents.get(1));
            assertThat(Run.of("webhook", "pause", "pager", "--node", after).out())
                    .startsWith("paused the webhook pager");
            assertThat(Run.of("webhook", "list", "--node", after).out()).contains("pager", "paused by", host);
            assertThat(Run.of("webhook", "dead", "pager", "--node", after).out())
                    .contains("no dead letters");
            assertThat(Run.of("webhook", "retry", "pagr", "--node", after).err())
                    .contains("no such webhook", "allowed: pager");
            assertThat(served.log()).noneMatch(line -> line.contains("whsec_"));
        } finally {
            served.killAll();
            server.stop(0);
        }
    }
}
