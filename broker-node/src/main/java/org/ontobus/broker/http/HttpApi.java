package org.ontobus.broker.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.ontobus.broker.status.Status;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;

/** Serves {@code GET /health} and {@code GET /subscriptions}, as JSON. */
public final class HttpApi implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int THREADS = 4;

    private final HttpServer server;
    private final ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    private final Supplier<Status> status;

    /** The body of {@code /health}. */
    record Health(String status, String name, String ontology, int subscriptions, Status.Counts events) {}

    private HttpApi(HttpServer server, Supplier<Status> status) {
        this.server = server;
        this.status = status;
    }

    public static HttpApi start(InetSocketAddress address, Supplier<Status> status) {
        try {
            HttpApi api = new HttpApi(HttpServer.create(address, 0), status);
            api.server.createContext("/", api::handle);
            api.server.setExecutor(api.threads);
            api.server.start();
            return api;
        } catch (IOException e) {
            throw new RefusedException(
                    Code.UNAVAILABLE,
                    "cannot listen on HTTP port " + address.getPort() + ": " + e.getMessage()
                            + "; choose another http-port");
        }
    }

    public int port() {
        return server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getPath();
            if (!path.equals("/health") && !path.equals("/subscriptions")) {
                problem(exchange, 404, "There is nothing here. The routes are /health and /subscriptions.");
            } else if (!Set.of("GET", "HEAD").contains(exchange.getRequestMethod())) {
                exchange.getResponseHeaders().set("Allow", "GET, HEAD");
                problem(exchange, 405, "This route can only be read.");
            } else if (path.equals("/health")) {
                Status now = status.get();
                Health health = new Health(
                        now.healthy() ? "up" : "down",
                        now.name(),
                        now.ontology(),
                        now.subscriptions().size(),
                        now.events());
                send(exchange, now.healthy() ? 200 : 503, "application/json", health);
            } else {
                send(exchange, 200, "application/json", status.get().subscriptions());
            }
        }
    }

    private static void problem(HttpExchange exchange, int code, String detail) throws IOException {
        send(exchange, code, "application/problem+json", new TreeMap<>(Map.of("status", code, "detail", detail)));
    }

    private static void send(HttpExchange exchange, int code, String type, Object body) throws IOException {
        byte[] bytes = (JSON.writeValueAsString(body) + "\n").getBytes(UTF_8);
        boolean head = exchange.getRequestMethod().equals("HEAD");
        exchange.getResponseHeaders().set("Content-Type", type);
        exchange.sendResponseHeaders(code, head ? -1 : bytes.length);
        if (!head) {
            exchange.getResponseBody().write(bytes);
        }
    }
}
