package org.ontobus.broker.http.describing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URI;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.access.User;
import org.ontobus.broker.http.Answer;
import org.ontobus.broker.http.ApiJson;
import org.ontobus.broker.http.Route;
import org.ontobus.broker.local.Selection;
import org.ontobus.broker.routing.Stamp;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.exporting.JsonSchemas;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.types.EventType;

/** Describes the topics of the loaded types, and their events, in AsyncAPI 3.0. {@code broker} is the URL for JMS clients. */
public record AsyncApi(Supplier<Ontology> ontology, URI broker) {
    private static final String STAMPS = "ontobus.properties";
    private static final String EVENTS = "ontobus.events";

    public Route route() {
        return Route.get("/asyncapi.json", "Describes the types' topics and events in AsyncAPI 3.0.")
                .anyUser()
                .parameter("type", "Only this type and its subtypes.")
                .gives(JsonNode.class)
                .by(request -> Answer.ok(describe(request.user(), request.parameter("type"))));
    }

    private ObjectNode describe(User user, String only) {
        Ontology now = ontology.get();
        ObjectNode root = ApiJson.MAPPER.createObjectNode().put("asyncapi", "3.0.0");
        root.putObject("info")
                .put("title", "Ontobus events")
                .put("version", now.version())
                .put(
                        "description",
                        "A topic has the events of its type and all subtypes. Further segments name a channel, and MQTT has / between them.");
        root.put("defaultContentType", Format.JSONLD.mediaType());
        servers(root.putObject("servers"));
        root.putObject("channels");
        root.putObject("operations");
        root.putObject("components").putObject("messages");
        stamps(root.withObject("/components/schemas").putObject(STAMPS));
        List<EventType> types = only.isEmpty() ? now.types() : now.typeSystem().subtypes(now.type(only));
        Map<EventType, JsonNode> forms =
                forms(root, now, only.isEmpty() ? types : now.typeSystem().qualifying(now.type(only)), user);
        for (EventType type : visible(types, user)) {
            // The core also has classes for what lies within events, and for mappings.
            boolean event = type.isDeclaredEvent() || !type.iri().startsWith(Names.CORE);
            Optional<String> name = Selection.nameInTopics(now, type);
            if (event && name.isPresent()) {
                List<JsonNode> delivered = visible(now.typeSystem().qualifying(type), user).stream()
                        .map(forms::get)
                        .filter(Objects::nonNull)
                        .toList();
                topic(root, type, name.get(), delivered, user);
            }
        }
        return root;
    }

    private void servers(ObjectNode servers) {
        boolean tls = String.valueOf(broker.getQuery()).contains("sslEnabled=true");
        BiConsumer<String, String> add = (name, protocol) ->
                servers.putObject(name).put("host", broker.getAuthority()).put("protocol", protocol);
        add.accept("jms", "jms");
        add.accept("amqp", "amqp1");
        add.accept("mqtt", tls ? "secure-mqtt" : "mqtt");
        add.accept("stomp", tls ? "stomps" : "stomp");
    }

    /** The operations are the node's, so it sends to subscribers and receives from publishers. */
    private static void topic(ObjectNode root, EventType type, String name, List<JsonNode> delivered, User user) {
        String key = Pattern.compile("[^A-Za-z0-9-]")
                .matcher(name)
                .replaceAll(other -> "_" + Integer.toHexString(other.group().codePointAt(0)) + "_");
        ObjectNode channel = root.withObject("/channels")
                .putObject(key)
                .put("address", "events." + name)
                .put("title", type.name());
        channel.put("x-iri", type.iri());
        type.lineage().stream()
                .skip(1)
                .forEach(ancestor -> channel.withArray("x-supertypes").add(ancestor.iri()));
        ObjectNode messages = channel.putObject("messages");
        if (user.maySome(Right.SUBSCRIBE, type)) {
            ObjectNode message =
                    root.withObject("/components/messages").putObject(key).put("name", type.name());
            message.putObject("headers").put("$ref", RecordSchemas.PLACE + STAMPS);
            message.putObject("payload").put("$ref", RecordSchemas.PLACE + key);
            root.withObject("/components/schemas")
                    .putObject(key)
                    .put("title", type.name())
                    .putArray("anyOf")
                    .addAll(delivered);
            messages.putObject("event").put("$ref", "#/components/messages/" + key);
            operation(root, "send", key, "event")
                    .put(
                            "summary",
                            "Delivers the events of " + type.name() + " to subscribers, by default as JSON-LD.");
        }
        if (user.maySome(Right.PUBLISH, type) && !type.iri().equals(Names.QUERY_RESULT)) {
            messages.putObject("document")
                    .put("contentType", "application/octet-stream")
                    .put(
                            "summary",
                            "XML, RDF, JSON or a CloudEvent. The format is detected, or given in ob_contentType.");
            operation(root, "receive", key, "document")
                    .put("summary", "Takes the events of " + type.name() + " from publishers.");
        }
    }

    private static ObjectNode operation(ObjectNode root, String action, String key, String message) {
        ObjectNode operation =
                root.withObject("/operations").putObject(action + "-" + key).put("action", action);
        operation.putObject("channel").put("$ref", "#/channels/" + key);
        operation.putArray("messages").addObject().put("$ref", "#/channels/" + key + "/messages/" + message);
        return operation;
    }

    private static List<EventType> visible(Collection<EventType> types, User user) {
        return types.stream()
                .filter(OntologyRoutes.visibleTo(user))
                .sorted(Comparator.comparing(EventType::name).thenComparing(EventType::iri))
                .toList();
    }

    /** Defines each type's JSON once, since the types of a large schema share most of it, and gives the references to them. */
    private static Map<EventType, JsonNode> forms(
            ObjectNode root, Ontology ontology, Collection<EventType> all, User user) {
        List<EventType> types = visible(all, user);
        if (types.isEmpty()) {
            return Map.of();
        }
        ObjectNode schema = JsonSchemas.ofEach(ontology.typeSystem(), ontology.statements(), types);
        for (JsonNode reference : schema.findParents("$ref")) {
            ((ObjectNode) reference)
                    .put(
                            "$ref",
                            reference
                                    .get("$ref")
                                    .asText()
                                    .replace("#/$defs/", RecordSchemas.PLACE + EVENTS + "/definitions/"));
        }
        root.withObject("/components/schemas").putObject(EVENTS).set("definitions", schema.get("$defs"));
        return IntStream.range(0, types.size()).boxed().collect(Collectors.toMap(types::get, schema.get("anyOf")::get));
    }

    private static void stamps(ObjectNode schema) {
        ObjectNode properties = schema.put("type", "object").putObject("properties");
        for (String name : Stamp.NAMES) {
            properties
                    .putObject(name)
                    .put("type", name.startsWith("ob_time") || name.equals(Stamp.EXPIRES) ? "integer" : "string");
        }
        List.of(Stamp.CONTENT_TYPE, "traceparent")
                .forEach(name -> properties.putObject(name).put("type", "string"));
    }
}
