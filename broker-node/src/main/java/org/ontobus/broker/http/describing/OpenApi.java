package org.ontobus.broker.http.describing;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.type.TypeFactory;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ontobus.broker.evolution.Review;
import org.ontobus.broker.http.Answer;
import org.ontobus.broker.http.ApiJson;
import org.ontobus.broker.http.Route;
import org.ontobus.ontology.problems.Problem;

/** Describes the routes in OpenAPI 3.1, from the same table that serves them. */
public final class OpenApi {
    /** Of the API, which only ever gains routes and keys under one number. */
    private static final String VERSION = "1";

    private static final Pattern VARIABLE = Pattern.compile("\\{(\\w+)\\*?}");
    private static final String DETAILS = "ProblemDetails";

    private final RecordSchemas schemas = new RecordSchemas();
    private final ObjectNode root = ApiJson.MAPPER.createObjectNode();

    private OpenApi() {}

    /** {@code routes} gives all of them, with this one. {@code cookie} is the name of a session's. */
    public static Route route(Supplier<List<Route>> routes, String cookie) {
        return Route.get("/openapi.json", "Describes these routes in OpenAPI 3.1.")
                .open()
                .gives(JsonNode.class)
                .by(request -> Answer.ok(new OpenApi().describe(routes.get(), cookie)));
    }

    private ObjectNode describe(List<Route> routes, String cookie) {
        root.put("openapi", "3.1.0")
                .putObject("info")
                .put("title", "Ontobus")
                .put("version", VERSION)
                .put(
                        "description",
                        "The HTTP API of one node. A node without users needs no login. Answers may gain keys.");
        root.putArray("servers").addObject().put("url", "/");
        ArrayNode security = root.putArray("security");
        security.addObject().putArray("basic");
        security.addObject().putArray("session");
        routes.stream().map(Route::takes).filter(Objects::nonNull).forEach(takes -> content(takes, true));
        ObjectNode paths = root.putObject("paths");
        for (Route route : routes) {
            String path = route.path().replace("*}", "}");
            ObjectNode item = paths.has(path) ? (ObjectNode) paths.get(path) : paths.putObject(path);
            operation(route, item.putObject(route.method().toLowerCase(Locale.ROOT)));
        }
        ObjectNode components = root.putObject("components");
        ObjectNode schemes = components.putObject("securitySchemes");
        schemes.putObject("basic").put("type", "http").put("scheme", "basic");
        schemes.putObject("session").put("type", "apiKey").put("in", "cookie").put("name", cookie);
        defineProblem();
        components.set("schemas", schemas.definitions);
        return root;
    }

    private void operation(Route route, ObjectNode operation) {
        List<String> words = Stream.of(route.path().split("\\W+", -1))
                .filter(word -> !word.isEmpty())
                .toList();
        operation
                .put(
                        "operationId",
                        route.method().toLowerCase(Locale.ROOT)
                                + words.stream()
                                        .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
                                        .collect(joining())
                                + (route.path().endsWith("/") ? "Index" : ""))
                .put("summary", route.summary());
        operation.putArray("tags").add(words.isEmpty() ? "node" : words.get(0));
        if (route.internal()) {
            operation.put("x-internal", true);
        }
        if (route.entry() != Route.Entry.USERS) {
            operation.putArray("security");
        } else if (!route.rights().isEmpty()) {
            operation.put(
                    "description",
                    "Needs the right "
                            + route.rights().stream()
                                    .map(right -> "'" + right + "'")
                                    .collect(joining(" or ")) + ".");
        }
        VARIABLE.matcher(route.path())
                .results()
                .forEach(variable ->
                        parameter(operation, "path", variable.group(1)).put("required", true));
        route.parameters()
                .forEach((name, meaning) -> parameter(operation, "query", name).put("description", meaning));
        route.headers()
                .forEach((name, meaning) -> parameter(operation, "header", name).put("description", meaning));
        Route.Content takes = route.takes();
        if (takes != null) {
            operation
                    .putObject("requestBody")
                    .put("required", takes.json() != null)
                    .set("content", content(takes, true));
        }
        ObjectNode responses = operation.putObject("responses");
        replies(route).forEach((status, reply) -> {
            ObjectNode response = responses.putObject(status.toString()).put("description", reply.meaning());
            Route.Content content = reply.content();
            if (content != null) {
                response.set("content", content(content, false));
            }
            if (status >= 400 && (content == null || status == 503)) {
                response.withObject("/content")
                        .putObject("application/problem+json")
                        .putObject("schema")
                        .put("$ref", RecordSchemas.PLACE + DETAILS);
            }
        });
    }

    /** Its own, and those that any route of its kind can give. */
    private static Map<Integer, Route.Reply> replies(Route route) {
        Map<Integer, Route.Reply> replies = new TreeMap<>(route.answers());
        BiConsumer<Integer, String> add =
                (status, meaning) -> replies.putIfAbsent(status, new Route.Reply(meaning, null));
        if (route.entry() == Route.Entry.USERS) {
            add.accept(401, "The node has users, and this is none of them.");
        }
        if (route.entry() != Route.Entry.PROBE) {
            add.accept(403, "The user may not do this, or the request is from a page of another origin.");
        }
        if (route.takes() != null) {
            add.accept(413, "The body is too large.");
            add.accept(415, "The body is of another media type.");
        }
        add.accept(400, "The URL or the body is malformed.");
        add.accept(422, "It is refused, for the problems given.");
        add.accept(500, "The node itself has failed.");
        add.accept(503, "The node, or another that is needed, cannot do it now.");
        return replies;
    }

    private static ObjectNode parameter(ObjectNode operation, String place, String name) {
        ObjectNode parameter =
                operation.withArray("parameters").addObject().put("name", name).put("in", place);
        parameter.putObject("schema").put("type", "string");
        return parameter;
    }

    private ObjectNode content(Route.Content content, boolean request) {
        ObjectNode byType = root.objectNode();
        JavaType json = content.json();
        for (String mediaType : content.mediaTypes()) {
            ObjectNode form = byType.putObject(mediaType.split(";", 2)[0]);
            if (json != null) {
                form.set("schema", schemas.of(json, request));
            }
        }
        return byType;
    }

    private void defineProblem() {
        TypeFactory types = ApiJson.MAPPER.getTypeFactory();
        ObjectNode problem = schemas.definitions
                .putObject(DETAILS)
                .put("description", "An RFC 9457 problem.")
                .put("type", "object");
        ObjectNode properties = problem.putObject("properties");
        List.of("type", "title", "detail")
                .forEach(key -> properties.putObject(key).put("type", "string"));
        properties.putObject("status").put("type", "integer");
        properties.set("problems", schemas.of(types.constructCollectionType(List.class, Problem.class), false));
        properties.set("review", schemas.of(types.constructType(Review.class), false));
        problem.putArray("required").add("type").add("title").add("status").add("detail");
    }
}
