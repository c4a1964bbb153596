package org.ontobus.ontology;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jetbrains.annotations.ApiStatus;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.problems.Versions;
import org.ontobus.ontology.reading.Draft;
import org.ontobus.ontology.reading.Reading;
import org.ontobus.ontology.syntax.JsonInput;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Text;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.TypeSystem;

/**
 * For the other modules, and no part of the API: a normalized event as JSON, in which a node and a gateway hand events to
 * each other. No RDF syntax would do, since a graph has no order among properties and no attributes, which filters see.
 *
 * <pre>
 * {"format":1, "id":IRI, "types":[IRI...], "sourceType":IRI, "start":INSTANT, "end":INSTANT,
 *  "properties":[[IRI, namespace, name]...], "datatypes":[[kind, IRI, language]...],
 *  "fields":[[property, role, datatype, lexical, number of children, trimmed if it differs]...]}
 * </pre>
 *
 * The fields are in document order, from the root on, and name their property and datatype by its place in the list.
 */
@ApiStatus.Internal
public final class NormalForm {
    public static final String MEDIA_TYPE = "application/vnd.ontobus.event+json";
    private static final int FORMAT = 1;
    private static final ObjectMapper JSON = new ObjectMapper(JsonInput.withLongStrings());

    private NormalForm() {}

    public static String write(Event event) {
        ObjectNode document = JSON.createObjectNode().put("format", FORMAT).put("id", event.id());
        ArrayNode types = document.putArray("types");
        event.types().forEach(type -> types.add(type.iri()));
        document.put("sourceType", event.sourceType())
                .put("start", event.start().toString())
                .put("end", event.end().toString());
        new Writer(document).add(event.root());
        return document.toString();
    }

    /**
     * Checks only the form. {@link EventReader#readNormalized} also validates.
     *
     * @throws RefusedException if the text is not what {@link #write} gives, or the ontology lacks the event's type
     */
    public static Event read(String text, Ontology ontology, Limits limits, Instant arrival) {
        try {
            JsonNode document = JSON.readTree(text);
            Versions.require("the event's normal form", document.path("format").asLong(), FORMAT);
            Set<EventType> types = new LinkedHashSet<>(
                    List.of(ontology.type(text(document.path("types").path(0)))));
            for (JsonNode other : document.path("types")) {
                Optional.ofNullable(ontology.typeSystem().typeWithIri(text(other)))
                        .ifPresent(types::add);
            }
            Reader reader = new Reader(document, ontology.typeSystem(), limits);
            Field root = reader.field(0);
            Instant start = Instant.parse(text(document.path("start")));
            Instant end = Instant.parse(text(document.path("end")));
            if (reader.fields.hasNext() || !root.isNode() || end.isBefore(start)) {
                throw new IllegalArgumentException("it is not one event");
            }
            return new Event(
                    iri(document.path("id")),
                    List.copyOf(types),
                    iri(document.path("sourceType")),
                    Field.node(types.iterator().next().element(), root.lexical(), root.children(), 0),
                    start,
                    end,
                    arrival);
        } catch (JsonProcessingException e) {
            throw malformed(e.getOriginalMessage());
        } catch (IllegalArgumentException | DateTimeException e) {
            throw malformed(String.valueOf(e.getMessage()));
        }
    }

    /**
     * The event that a reader would make of this content, with the identity and the time that follow from it.
     *
     * @param keyed whether to work out its identity
     * @param undated its start, if the content gives none
     */
    public static Event ofContent(
            TypeSystem system, List<EventType> types, Field root, boolean keyed, Instant undated) {
        Reading reading = new Reading(system, Limits.WIDEST, new Report());
        return new Draft(keyed ? null : "", types, "", root, 0).finish(reading, undated, () -> new UUID(0, 0));
    }

    private static RefusedException malformed(String reason) {
        return new RefusedException(
                Code.MALFORMED, "the event is not in the normal form: " + Problem.printable(reason));
    }

    private static String text(JsonNode value) {
        if (!value.isTextual()) {
            throw new IllegalArgumentException("a text is missing");
        }
        return value.textValue();
    }

    private static String iri(JsonNode value) {
        String iri = text(value);
        if (!Names.hasScheme(iri)) {
            throw new IllegalArgumentException("an IRI has no scheme");
        }
        return Names.escape(iri);
    }

    private static final class Writer {
        private final Map<Object, Integer> places = new HashMap<>();
        private final ArrayNode properties;
        private final ArrayNode datatypes;
        private final ArrayNode fields;

        Writer(ObjectNode document) {
            properties = document.putArray("properties");
            datatypes = document.putArray("datatypes");
            fields = document.putArray("fields");
        }

        void add(Field field) {
            Property property = field.property();
            Datatype datatype = field.datatype();
            ArrayNode row = fields.addArray()
                    .add(place(properties, property.iri(), property.namespace(), property.name()))
                    .add(field.role().name())
                    .add(place(datatypes, datatype.kind().name(), datatype.iri(), datatype.language()))
                    .add(field.lexical())
                    .add(field.children().size());
            if (!field.isNode() && !field.trimmed().equals(Text.trim(field.lexical()))) {
                row.add(field.trimmed());
            }
            field.children().forEach(this::add);
        }

        private int place(ArrayNode list, String first, String second, String third) {
            return places.computeIfAbsent(List.of(first, second, third), unused -> {
                list.addArray().add(first).add(second).add(third);
                return list.size() - 1;
            });
        }
    }

    private static final class Reader {
        private static final Pattern LANGUAGE = Pattern.compile("[A-Za-z0-9-]*");

        final Iterator<JsonNode> fields;
        private final List<Property> properties = new ArrayList<>();
        private final List<Datatype> datatypes = new ArrayList<>();
        private final Limits limits;

        Reader(JsonNode document, TypeSystem system, Limits limits) {
            this.limits = limits;
            fields = document.path("fields").iterator();
            for (JsonNode each : document.path("properties")) {
                String iri = iri(each.path(0));
                String name = text(each.path(2));
                Property named = Names.isName(name) ? system.property(text(each.path(1)), name) : null;
                properties.add(named != null && named.iri().equals(iri) ? named : system.property(iri));
            }
            for (JsonNode each : document.path("datatypes")) {
                datatypes.add(datatype(Datatype.Kind.valueOf(text(each.path(0))), each.path(1), text(each.path(2))));
            }
        }

        /** Writers trust a kind, so it is taken from the IRI wherever that tells it. */
        private static Datatype datatype(Datatype.Kind kind, JsonNode iri, String language) {
            if (!LANGUAGE.matcher(language).matches()) {
                throw new IllegalArgumentException("a language tag is wrong");
            }
            return switch (kind) {
                case UNTYPED -> Datatype.UNTYPED;
                case LINK -> Datatype.LINK;
                case NODE -> Datatype.NODE;
                case NIL -> Datatype.NIL;
                default -> language.isEmpty() ? Datatype.of(iri(iri)) : Datatype.tagged(language);
            };
        }

        Field field(int depth) {
            if (depth > limits.eventDepth()) {
                throw limits.eventTooDeep(0);
            } else if (!fields.hasNext()) {
                throw new IllegalArgumentException("a field is missing");
            }
            JsonNode row = fields.next();
            Property property = at(properties, row.path(0));
            Field.Role role = Field.Role.valueOf(text(row.path(1)));
            Datatype datatype = at(datatypes, row.path(2));
            String lexical = text(row.path(3));
            if (datatype.kind() != Datatype.Kind.NODE) {
                lexical = datatype.kind() == Datatype.Kind.LINK ? Names.escape(lexical) : lexical;
                return new Field(
                        property,
                        role,
                        datatype,
                        lexical,
                        row.has(5) ? text(row.path(5)) : Text.trim(lexical),
                        List.of(),
                        0);
            }
            List<Field> children = new ArrayList<>();
            for (int left = row.path(4).asInt(); left > 0; left--) {
                children.add(field(depth + 1));
            }
            return new Field(property, role, datatype, Names.escape(lexical), "", List.copyOf(children), 0);
        }

        private static <T> T at(List<T> list, JsonNode place) {
            if (!place.isInt() || place.intValue() < 0 || place.intValue() >= list.size()) {
                throw new IllegalArgumentException("a field names no listed property or datatype");
            }
            return list.get(place.intValue());
        }
    }
}
