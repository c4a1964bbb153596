package org.ontobus.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A webhook's server on loopback. */
final class Receiver implements AutoCloseable {
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final ExecutorService threads = Executors.newCachedThreadPool();

    /** The next statuses, after which it answers 204. For 0 it says nothing. */
    final BlockingQueue<Integer> statuses = new LinkedBlockingQueue<>();

    final BlockingQueue<Call> calls = new LinkedBlockingQueue<>();
    volatile String location = "/";

    record Call(String target, Headers headers, String body) {
        int id() throws IOException {
            return Web.JSON.readTree(body).get("id").asInt();
        }

        String header(String name) {
            return headers.getFirst(name);
        }
    }

    Receiver() throws IOException {
        server.createContext("/", exchange -> {
            int status = Objects.requireNonNullElse(statuses.poll(), 204);
            calls.add(new Call(
                    exchange.getRequestURI().toString(),
                    exchange.getRequestHeaders(),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
            if (status > 0) {
                exchange.getResponseHeaders().set("Location", location);
                exchange.sendResponseHeaders(status, -1);
                exchange.close();
            }
        });
        server.setExecutor(threads);
        server.start();
    }

    int port() {
        return server.getAddress().getPort();
    }

    String url() {
        return "http://127.0.0.1:" + port() + "/in?a=b";
    }

    Call next() throws InterruptedException {
        Call call = calls.poll(TestNode.PATIENCE_MS, TimeUnit.MILLISECONDS);
        assertThat(call).as("a call").isNotNull();
        return call;
    }

    List<Integer> ids(int count) throws Exception {
        List<Integer> ids = new ArrayList<>();
        while (ids.size() < count) {
            ids.add(next().id());
        }
        return ids;
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
