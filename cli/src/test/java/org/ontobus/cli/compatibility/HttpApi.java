package org.ontobus.cli.compatibility;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.ontobus.broker.Node;

/** The routes that a node describes, but for the console's, and its metrics. */
final class HttpApi {
    private final JsonNode description;
    private final String metrics;

    HttpApi(Node node) throws IOException {
        description = new ObjectMapper().readTree(Release.get(node, "/openapi.json"));
        metrics = Release.get(node, "/metrics");
    }

    /** Such as {@code GET /status}. */
    NavigableMap<String, JsonNode> routes() {
        NavigableMap<String, JsonNode> routes =
                new TreeMap<>(Comparator.comparing(route -> route.replaceFirst("(\\w+) (.*)", "$2 $1")));
        description
                .get("paths")
                .forEachEntry((path, methods) -> methods.forEachEntry((method, route) -> {
                    if (!route.has("x-internal")) {
                        routes.put(method.toUpperCase(Locale.ROOT) + " " + path, route);
                    }
                }));
        return routes;
    }

    /** A line for each route, parameter and body, and for each key of the objects in those. */
    List<String> signatures() {
        List<String> lines = new ArrayList<>();
        Set<String> objects = new TreeSet<>();
        routes().forEach((name, route) -> {
            lines.add(name);
            route.path("parameters")
                    .forEach(each -> lines.add(name + " " + each.get("in").asText() + " "
                            + each.get("name").asText()));
            route.at("/requestBody/content")
                    .forEachEntry((media, body) -> lines.add(name + " takes " + body(media, body)));
            route.get("responses").forEachEntry((status, answer) -> {
                if (status.startsWith("2")) {
                    answer.path("content")
                            .forEachEntry(
                                    (media, body) -> lines.add(name + " gives " + status + " " + body(media, body)));
                }
            });
            reach(route, objects);
        });
        for (String object : objects) {
            JsonNode schema = schema(object);
            if (schema.has("enum")) {
                schema.get("enum").forEach(word -> lines.add(object + " may be " + word.asText()));
            } else if (!schema.has("properties")) {
                lines.add(object + ": " + type(schema));
            }
            schema.path("properties").forEachEntry((key, value) -> lines.add(object + "." + key + ": " + type(value)));
        }
        return lines;
    }

    List<String> metrics() {
        return metrics.lines()
                .filter(line -> line.startsWith("ontobus_") && !line.startsWith("ontobus_node{"))
                .map(line -> line.substring(0, line.lastIndexOf(' ')))
                .map(line -> line.replaceFirst("to=\"[^\"]*\"", "to=NODE"))
                .sorted()
                .toList();
    }

    private JsonNode schema(String name) {
        return description.at("/components/schemas").get(name);
    }

    private void reach(JsonNode from, Set<String> objects) {
        for (String reference : from.findValuesAsText("$ref")) {
            if (objects.add(last(reference))) {
                reach(schema(last(reference)), objects);
            }
        }
    }

    private static String body(String media, JsonNode body) {
        return body.has("schema") ? type(body.get("schema")) : media;
    }

    private static String type(JsonNode schema) {
        if (schema.has("$ref")) {
            return last(schema.get("$ref").asText());
        } else if (schema.has("items")) {
            return "list of " + type(schema.get("items"));
        } else if (schema.path("additionalProperties").isObject()) {
            return "map of " + type(schema.get("additionalProperties"));
        }
        for (String choice : List.of("enum", "anyOf", "oneOf", "type")) {
            if (schema.path(choice).isArray()) {
                return schema.get(choice)
                        .valueStream()
                        .map(each -> each.isObject() ? type(each) : each.asText())
                        .collect(joining(" | "));
            }
        }
        return schema.path("type").asText("any");
    }

    private static String last(String reference) {
        return reference.substring(reference.lastIndexOf('/') + 1);
    }
}
