package org.ontobus.broker.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ontobus.broker.http.Route.Answer;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves the {@link Routes} as JSON. Every request passes {@link #answer}, where it is let in or not. */
public final class HttpApi implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(HttpApi.class);
    private static final int THREADS = 8;
    private static final int STOP_SECONDS = 30;

    private final HttpServer server;
    private final ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    private final List<Route> routes;

    private HttpApi(HttpServer server, List<Route> routes) {
        this.server = server;
        this.routes = routes;
    }

    public static HttpApi start(InetSocketAddress address, Routes routes) {
        try {
            HttpApi api = new HttpApi(HttpServer.create(address, 0), routes.all());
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

    /** Lets a change that is under way finish, since interrupting a thread that writes would close the journal's file. */
    @Override
    public void close() {
        server.stop(0);
        threads.shutdown();
        try {
            threads.awaitTermination(STOP_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Answer answer = answer(exchange);
            byte[] bytes = (ApiJson.MAPPER.writeValueAsString(answer.body()) + "\n").getBytes(UTF_8);
            boolean head = exchange.getRequestMethod().equals("HEAD");
            exchange.getResponseHeaders()
                    .set(
                            "Content-Type",
                            answer.body() instanceof Map ? "application/problem+json" : "application/json");
            exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
            exchange.sendResponseHeaders(answer.status(), head ? -1 : bytes.length);
            if (!head) {
                exchange.getResponseBody().write(bytes);
            }
        }
    }

    private Answer answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        String method = exchange.getRequestMethod().equals("HEAD") ? "GET" : exchange.getRequestMethod();
        Optional<String> objection =
                path.equals(Routes.HEALTH) ? Optional.empty() : SameOrigin.objection(exchange.getRequestHeaders());
        if (objection.isPresent()) {
            return problem(403, objection.get());
        }
        List<Route> here =
                routes.stream().filter(route -> route.path().equals(path)).toList();
        if (here.isEmpty()) {
            return problem(
                    404,
                    "There is nothing here. The routes are "
                            + routes.stream().map(Route::path).distinct().collect(joining(", ")) + ".");
        }
        Optional<Route> route =
                here.stream().filter(each -> each.method().equals(method)).findFirst();
        if (route.isEmpty()) {
            String allowed = here.stream()
                    .map(each -> each.method().replace("GET", "GET, HEAD"))
                    .collect(joining(", "));
            exchange.getResponseHeaders().set("Allow", allowed);
            return problem(405, "This route takes " + allowed + ".");
        }
        // No form can send this media type, and no script of another origin without first asking.
        if (!method.equals("GET")
                && !String.valueOf(exchange.getRequestHeaders().getFirst("Content-Type"))
                        .matches("(?i)application/json\\s*(;.*)?")) {
            return problem(415, "The body must be application/json.");
        }
        byte[] body = exchange.getRequestBody().readNBytes(ApiJson.MAX_REQUEST_BYTES + 1);
        return body.length > ApiJson.MAX_REQUEST_BYTES
                ? problem(413, "A request may have at most " + ApiJson.MAX_REQUEST_BYTES + " bytes.")
                : run(
                        route.get(),
                        Objects.requireNonNullElse(exchange.getRequestURI().getRawQuery(), ""),
                        body);
    }

    private static Answer run(Route route, String query, byte[] body) throws IOException {
        try {
            return route.action().answer(new Route.Body() {
                @Override
                public Map<String, String> query() {
                    return Stream.of(query.split("&", -1))
                            .filter(pair -> !pair.isEmpty())
                            .map(pair -> (pair.contains("=") ? pair : pair + "=").split("=", 2))
                            .collect(Collectors.toMap(
                                    pair -> URLDecoder.decode(pair[0], UTF_8),
                                    pair -> URLDecoder.decode(pair[1], UTF_8),
                                    (first, last) -> last));
                }

                @Override
                public <T> T as(Class<T> type) throws IOException {
                    T value = ApiJson.REQUESTS.readValue(body, type);
                    if (value == null) {
                        throw new RefusedException(Code.MALFORMED, "the body is null, and must be an object");
                    }
                    return value;
                }
            });
        } catch (JsonProcessingException e) {
            return problem(400, "The body is not what this route takes: " + e.getOriginalMessage());
        } catch (RefusedException e) {
            return Answer.problem(
                    e.code() == Code.UNAVAILABLE ? 503 : 422,
                    e.problems().get(0).toString(),
                    Map.of("problems", e.problems()));
        } catch (RuntimeException | StackOverflowError e) {
            LOG.error("{} {} failed", route.method(), route.path(), e);
            return problem(500, "The node itself failed: " + e);
        }
    }

    private static Answer problem(int status, String detail) {
        return Answer.problem(status, detail, Map.of());
    }
}
