package org.ontobus.ontology.exporting;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.jena.graph.NodeFactory;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Content;
import org.ontobus.ontology.constraints.Declaration;
import org.ontobus.ontology.constraints.Validation;
import org.ontobus.ontology.constraints.ValueType;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Member;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.Shape;
import org.ontobus.ontology.types.TypeSystem;

/**
 * Writes the JSON Schema of the JSON-LD that a type's subscribers get. It promises only what holds whichever source an
 * event came from, so a source schema's constraints count only for a type that has no other source.
 */
public final class JsonSchemas {
    private static final ObjectMapper JSON = new ObjectMapper().enable(JsonGenerator.Feature.WRITE_BIGDECIMAL_AS_PLAIN);

    private final TypeSystem types;
    private final Statements statements;
    private final ObjectNode definitions = JSON.createObjectNode();
    private final ValueSchemas values = new ValueSchemas(definitions);
    private final Map<Place, String> names = new HashMap<>();
    private final Deque<Place> open = new ArrayDeque<>();

    /**
     * A kind of object.
     *
     * @param shape its members
     * @param content what its source schema demands of it, if one binds it
     * @param checked whether wrong values are refused
     * @param inArray whether it shares the context of its keys with other objects
     */
    private record Place(Shape shape, @Nullable Content content, boolean checked, boolean inArray) {}

    private JsonSchemas(TypeSystem types, Statements statements) {
        this.types = types;
        this.statements = statements;
    }

    /** {@code version} names the schemas that it holds for. */
    public static String write(TypeSystem types, Statements statements, EventType type, String version) {
        DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
        DefaultPrettyPrinter printer = new DefaultPrettyPrinter(Separators.createDefaultInstance()
                        .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                        .withObjectEmptySeparator(""))
                .withObjectIndenter(indenter);
        try {
            return JSON.writer(printer).writeValueAsString(new JsonSchemas(types, statements).document(type, version));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** One schema whose {@code anyOf} refers to that of each type's own events, in this order. They share their definitions. */
    public static ObjectNode ofEach(TypeSystem types, Statements statements, List<EventType> each) {
        JsonSchemas schemas = new JsonSchemas(types, statements);
        ObjectNode root = JSON.createObjectNode();
        schemas.branches(each, root);
        return schemas.withDefinitions(root);
    }

    private ObjectNode document(EventType type, String version) {
        ObjectNode root = JSON.createObjectNode()
                .put("$schema", "https://json-schema.org/draft/2020-12/schema")
                .put(
                        "$comment",
                        "What Ontobus delivers to subscribers of " + type.iri() + ", under the schemas of version "
                                + version + ".")
                .put("title", type.name());
        List<EventType> delivered = List.copyOf(types.qualifying(type));
        if (delivered.size() == 1) {
            event(delivered.get(0), root);
        } else {
            describe(Set.of(type.iri()), root);
            branches(delivered, root);
        }
        return withDefinitions(root);
    }

    private void branches(List<EventType> delivered, ObjectNode root) {
        ArrayNode branches = root.put("type", "object").putArray("anyOf");
        for (EventType each : delivered) {
            String name = freeName(each.name());
            branches.addObject().put("$ref", ValueSchemas.reference(name));
            event(each, definitions.putObject(name).put("title", each.name()));
        }
    }

    private ObjectNode withDefinitions(ObjectNode root) {
        // Schemas are recursive, and some are deeper than the stack.
        while (!open.isEmpty()) {
            Place place = open.remove();
            ObjectNode node = (ObjectNode) definitions.get(names.get(place));
            node.put("type", "object").putObject("properties").putObject("@id").put("type", "string");
            node.putArray("required").add("@id");
            members(place, Promises.NONE, node);
        }
        return definitions.isEmpty() ? root : root.set("$defs", definitions);
    }

    private void event(EventType type, ObjectNode node) {
        describe(type.terms(), node);
        ObjectNode properties = node.put("type", "object").putObject("properties");
        properties.putObject("@context").put("type", "object");
        properties.putObject("@id").put("type", "string").put("description", "The event's identity.");
        // The IRI stands where the name is taken by a key.
        properties
                .putObject("@type")
                .put("type", "string")
                .putArray("enum")
                .add(type.name())
                .add(type.iri());
        node.putArray("required").add("@context").add("@id").add("@type");
        boolean checked = type.validation() != Validation.REPORT;
        Declaration source = checked && type.terms().size() == 1 ? type.source() : null;
        members(
                new Place(type.shape(), source == null ? null : source.content(), checked, false),
                checked ? Promises.of(type, types, statements) : Promises.NONE,
                node);
    }

    private void members(Place place, Promises promises, ObjectNode node) {
        Set<Property> inferred = new HashSet<>();
        place.shape
                .members()
                .forEach(member -> inferred.addAll(member.property().facts().ancestors()));
        Set<Property> required = new HashSet<>(promises.required());
        Map<Property, List<Content>> contents = new HashMap<>();
        if (place.content != null) {
            Promises.required(place.content).forEach(child -> required.add(types.property(child.iri())));
            Stream.concat(Stream.of(place.content), place.content.variants().stream())
                    .forEach(content -> addChildren(content, contents));
        }
        for (Member member : place.shape.members()) {
            Property property = member.property();
            List<Content> binding =
                    inferred.contains(property) ? List.of() : contents.getOrDefault(property, List.of());
            ObjectNode schema = item(member, binding, promises, place);
            if (member.repeats()) {
                schema = JSON.createObjectNode()
                        .put("type", "array")
                        .put("minItems", 1)
                        .set("items", schema);
            }
            describe(property.facts().terms(), schema);
            node.withObjectProperty("properties").set(member.key(), schema);
            if (required.contains(property)) {
                node.withArrayProperty("required").add(member.key());
            }
        }
    }

    private void addChildren(Content content, Map<Property, List<Content>> contents) {
        content.children()
                .forEach(child -> contents.computeIfAbsent(types.property(child.iri()), unused -> new ArrayList<>())
                        .add(child.content()));
        ValueType text = content.model().text();
        if (text != null && !text.acceptsAll()) {
            contents.computeIfAbsent(Property.VALUE, unused -> new ArrayList<>())
                    .add(Content.ofValue(text));
        }
    }

    /** One value of the member; {@code binding} is what its source may declare it as, or empty if no source binds it. */
    private ObjectNode item(Member member, List<Content> binding, Promises promises, Place place) {
        Property property = member.property();
        boolean checked = place.checked;
        if (property.facts().tagged() && checked) {
            return values.valueObject();
        }
        ValueType fixed = !checked
                ? null
                : property.facts().range() != null
                        ? property.facts().range()
                        : promises.datatypes().get(property);
        List<String> listed = promises.listed().get(property);
        if (listed != null) {
            return values.oneOf(listed);
        }
        if (fixed != null && member.shape().members().isEmpty()) {
            return values.of(fixed, member, place.inArray);
        }
        if (member.shape().equals(Shape.UNKNOWN) || binding.stream().anyMatch(Content::isAny)) {
            return JSON.createObjectNode();
        }
        if (binding.isEmpty()) {
            ObjectNode any = values.any(member, place.inArray);
            return member.shape().isValue() ? any : values.anyOf(List.of(object(member, null, place), any));
        }
        List<ObjectNode> forms = new ArrayList<>();
        for (Content content : new LinkedHashSet<>(binding)) {
            if (content.isValue()) {
                // xsi:type may put any type in place of one that has variants.
                forms.add(
                        content.variants().isEmpty()
                                ? values.of(requireNonNull(content.model().text()), member, place.inArray)
                                : values.any(member, place.inArray));
            }
            if (!member.shape().isValue()) {
                forms.add(object(member, content.isValue() ? null : content, place));
            }
        }
        return values.anyOf(forms);
    }

    private ObjectNode object(Member member, @Nullable Content content, Place around) {
        String name = names.computeIfAbsent(
                new Place(member.shape(), content, around.checked, around.inArray || member.repeats()), place -> {
                    String free = freeName(member.property().name());
                    definitions.putObject(free);
                    open.add(place);
                    return free;
                });
        return JSON.createObjectNode().put("$ref", ValueSchemas.reference(name));
    }

    private String freeName(String wanted) {
        String name = wanted;
        for (int i = 2; definitions.has(name); i++) {
            name = wanted + "." + i;
        }
        return name;
    }

    private void describe(Set<String> terms, ObjectNode schema) {
        terms.stream()
                .sorted()
                .flatMap(term -> statements.first(NodeFactory.createURI(term), "rdfs:comment").stream())
                .findFirst()
                .ifPresent(comment -> schema.put("description", comment.text()));
    }
}
