package org.ontobus.ontology.reading;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Content;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.constraints.Declaration;
import org.ontobus.ontology.constraints.ValueType;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.syntax.Json;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Times;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Member;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.Shape;

/** Reads a plain JSON object, whose keys are property names, against what its type's schemas declare. */
final class JsonTree {
    /** The key of the values of an array within an array. */
    static final String ITEM = "item";

    private static final Pattern LANGUAGE = Pattern.compile("([a-zA-Z]{2,3}|[xX](?=-))(-[a-zA-Z0-9]{1,8}){0,8}");

    private final Reading reading;
    private final JsonKeys keys;
    private final Values values;

    JsonTree(Reading reading, JsonKeys keys) {
        this.reading = reading;
        this.keys = keys;
        this.values = new Values(reading);
    }

    static boolean isLanguage(String tag) {
        return LANGUAGE.matcher(tag).matches();
    }

    /** A range of rdfs:Literal or rdf:langString is among the classes, but is no reason to take text for a link. */
    static boolean isLink(Property property, Json value) {
        return value.isString()
                && JsonKeys.isIri(value.text())
                && value.text().indexOf(' ') < 0
                && property.facts().rangeClasses().stream()
                        .anyMatch(
                                range -> !range.startsWith(Names.RDF_SYNTAX) && !range.endsWith("rdf-schema#Literal"));
    }

    Draft event(Json object, String term) {
        EventType type = requireNonNull(reading.ontology.typeWithIri(term));
        reading.beginEvent(type);
        reading.enter(type.name(), 0);
        String id = id(object);
        List<Field> fields = new Entries(reading.ontology.source(term), type.shape(), Names.stemOf(term), object.line())
                .read(object, true);
        reading.leave();
        return new Draft(
                id.isEmpty() ? null : id,
                type.lineage(),
                term,
                Field.node(type.element(), "", fields, object.line()),
                object.line());
    }

    /** A node of what no schema describes. */
    Field undescribed(Property property, Json object, String namespace) {
        Entries entries = new Entries(null, Shape.UNKNOWN, namespace, object.line());
        for (Json entry : object.children()) {
            entries.entry(entries.undeclared(entry.key()), entry);
        }
        return Field.node(property, "", entries.fields, object.line());
    }

    private String id(Json object) {
        Json id = object.get("@id");
        if (id == null || id.isNull()) {
            return "";
        }
        if (id.isString() && Names.hasScheme(id.text())) {
            return Names.escape(id.text());
        }
        reading.violation(
                Problem.of(Code.BAD_VALUE, "@id is no absolute IRI; a number or name of your own goes under id")
                        .withFound(id.isString() ? id.text() : id.toString()),
                id.line());
        return "";
    }

    private record Entry(JsonKeys.Slot slot, Json value) {}

    /** The entries of one object, becoming fields. */
    private final class Entries {
        private final @Nullable Declaration declaration;
        private final Content content;
        private final Shape shape;
        private final String namespace;
        private final int line;
        private final Occurrences occurrences;
        private final List<Field> fields = new ArrayList<>();
        private boolean hasText;

        Entries(@Nullable Declaration declaration, Shape shape, String namespace, int line) {
            this(declaration, declaration == null ? Content.ANY : declaration.content(), shape, namespace, line);
        }

        Entries(@Nullable Declaration declaration, Content content, Shape shape, String namespace, int line) {
            this.declaration = declaration;
            this.content = content;
            this.shape = shape;
            this.namespace =
                    declaration == null || declaration.namespace().isEmpty() ? namespace : declaration.namespace();
            this.line = line;
            this.occurrences = new Occurrences(reading, content);
            reading.checkDepth(line);
        }

        List<Field> read(Json object, boolean top) {
            Map<String, JsonKeys.Slot> slots = keys.at(shape, content, top);
            List<Entry> entries = new ArrayList<>(object.children().size());
            for (Json value : object.children()) {
                JsonKeys.Slot slot = slots.get(value.key());
                if (slot != null || !(value.key().equals("@id") || value.key().equals("@type"))) {
                    entries.add(new Entry(slot != null ? slot : undeclared(value.key()), value));
                }
            }
            // Keys have no order, and XML that is written from them should be valid.
            entries.sort(Comparator.comparingInt(entry -> entry.slot.rank()));
            entries.forEach(entry -> entry(entry.slot, entry.value));
            return finish();
        }

        private List<Field> finish() {
            ValueType text = content.model().text();
            if (text != null && declaration != null && !hasText && !declaration.nillable()) {
                if (declaration.fallback() == null && text.check("") == null) {
                    reading.violation(
                            Problem.of(Code.MISSING, "value is required, but missing")
                                    .withAllowed(text.toString()),
                            line);
                } else {
                    fields.add(values.declared(Property.VALUE, Field.Role.TEXT, declaration, text, "", line));
                }
            }
            occurrences.checkRequired(line, true);
            occurrences.checkChoices(line);
            return values.withInferred(fields, shape, line);
        }

        JsonKeys.Slot undeclared(String key) {
            Member member = shape.memberOrUndeclared(keys.undeclared(key, namespace));
            return new JsonKeys.Slot(member, Integer.MAX_VALUE, shape.openness() == Shape.Openness.OPEN);
        }

        void entry(JsonKeys.Slot slot, Json value) {
            if (!value.isArray() || isOneList(slot.member(), value)) {
                item(slot, value, 1);
                return;
            }
            for (int i = 0; i < value.children().size(); i++) {
                item(slot, value.children().get(i), i + 1);
            }
        }

        /** An array of scalars is the natural way to write a value of a list type. */
        private boolean isOneList(Member member, Json array) {
            return !member.repeats()
                    && !member.valueTypes().isEmpty()
                    && member.valueTypes().get(0).isList()
                    && array.children().stream().allMatch(Json::isScalar);
        }

        private void item(JsonKeys.Slot slot, Json value, int place) {
            Member member = slot.member();
            Property property = member.property();
            int index = occurrences.indexOf(property);
            if (value.isNull() && (index < 0 || !content.children().get(index).nillable())) {
                return;
            }
            Declaration child = null;
            if (index >= 0) {
                child = occurrences.enter(index, value.line());
            } else {
                reading.enter(property.name(), place);
                if (!slot.known() && place == 1) {
                    occurrences.undeclared(value.key().isEmpty() ? property.name() : value.key(), shape, value.line());
                }
                if (place == 2 && !member.repeats()) {
                    reading.violation(
                            Problem.of(Code.TOO_MANY, property.name() + " occurs too often")
                                    .withAllowed("at most 1"),
                            value.line());
                }
            }
            hasText |= property.equals(Property.VALUE);
            Field field = field(member, property.equals(Property.VALUE) ? declaration : child, value);
            fields.add(values.shared(field, shape, value.line()));
            reading.leave();
        }

        private Field field(Member member, @Nullable Declaration child, Json value) {
            Property property = member.property();
            if (value.isNull()) {
                return Field.value(property, Field.Role.ELEMENT, Datatype.NIL, "", value.line());
            }
            ValueType declared = child == null ? null : child.content().model().text();
            boolean list = value.isArray()
                    && declared != null
                    && declared.isList()
                    && value.children().stream().allMatch(Json::isScalar);
            if (list) {
                return field(
                        member,
                        child,
                        Json.string(
                                "", value.children().stream().map(Json::text).collect(joining(" ")), value.line()));
            }
            boolean wantsValue = property.equals(Property.VALUE)
                    || (child != null
                            ? child.content().isValue()
                            : member.shape().isValue());
            if (value.isScalar() || value.get("@value") != null) {
                return wantsValue || child == null || child.content().isAny()
                        ? literal(member, child, value)
                        : wrapped(member, child, value);
            }
            if (value.isObject()
                    && value.children().size() == 1
                    && value.get("@id") != null
                    && (child == null || child.content().isAny())) {
                return Field.value(property, Field.Role.ELEMENT, Datatype.LINK, id(value), value.line());
            }
            if (wantsValue
                    || (value.isArray() && child != null && !child.content().isAny())) {
                Problem problem = Problem.of(
                        Code.BAD_VALUE,
                        (value.isArray() ? "an array" : "an object") + " stands in place of "
                                + (wantsValue ? "a value" : "an object"));
                reading.violation(declared == null ? problem : problem.withAllowed(declared.toString()), value.line());
                return node(property, null, Shape.UNKNOWN, value);
            }
            return node(property, child, member.shape(), value);
        }

        private Field node(Property property, @Nullable Declaration child, Shape within, Json value) {
            if (value.isArray()) {
                // Flattening an array within an array would run the points of a polygon together.
                Entries inner = new Entries(null, Shape.UNKNOWN, namespace, value.line());
                inner.entry(inner.undeclared(ITEM), value);
                return Field.node(property, "", inner.fields, value.line());
            }
            Json stated = value.get("@type");
            Content variant = stated == null || child == null ? null : variant(child, stated);
            Entries inner = variant == null
                    ? new Entries(child, within, namespace, value.line())
                    : new Entries(child, variant, within, namespace, value.line());
            if (child != null && variant != null && !variant.equals(child.content())) {
                String term = requireNonNull(variant.typeName()).iri();
                inner.fields.add(Field.value(Property.TYPE, Field.Role.ATTRIBUTE, Datatype.LINK, term, value.line()));
            }
            if (stated != null && !stated.isNull() && variant == null) {
                String term = JsonTypes.named(stated, reading, reading.ontology.baseEvent());
                inner.fields.add(Field.value(Property.TYPE, Field.Role.ELEMENT, Datatype.LINK, term, stated.line()));
            }
            return Field.node(property, id(value), inner.read(value, false), value.line());
        }

        /** {@code @type} does for an object what {@code xsi:type} does for an element. */
        private @Nullable Content variant(Declaration child, Json name) {
            return Stream.concat(Stream.of(child.content()), child.content().variants().stream())
                    .filter(each ->
                            each.typeName() != null && each.typeName().name().equals(name.text()))
                    .findFirst()
                    .orElse(null);
        }

        /** The schema has attributes beside this value, so it is a node even where it has none. */
        private Field wrapped(Member member, Declaration child, Json value) {
            Entries inner = new Entries(child, member.shape(), namespace, value.line());
            if (child.content().model().text() == null
                    && !child.content().model().mixed()) {
                reading.violation(
                        Problem.of(Code.BAD_VALUE, "a value stands in place of an object")
                                .withFound(value.text()),
                        value.line());
                return literal(member, null, value);
            }
            inner.fields.add(inner.literal(member.shape().memberOrUndeclared(Property.VALUE), child, value));
            inner.hasText = true;
            return Field.node(member.property(), "", inner.finish(), value.line());
        }

        private Field literal(Member member, @Nullable Declaration child, Json written) {
            Json value = written.isObject() ? requireNonNull(written.get("@value")) : written;
            Property property = member.property();
            Field.Role role = property.equals(Property.VALUE)
                    ? Field.Role.TEXT
                    : child != null && child.attribute() ? Field.Role.ATTRIBUTE : Field.Role.ELEMENT;
            ValueType declared = child == null ? null : child.content().model().text();
            Field field = child != null && declared != null
                    ? values.declared(
                            property,
                            role,
                            child,
                            declared,
                            text(value, declared.datatype().kind()),
                            value.line())
                    : undescribed(member, role, value);
            return written.isObject() ? tagged(field, written) : field;
        }

        /** A value takes the datatype that other sources give its property, and failing that JSON's own. */
        private Field undescribed(Member member, Field.Role role, Json value) {
            Property property = member.property();
            String text = text(value, JsonNumbers.kindOf(member));
            if (isLink(property, value)) {
                return Field.value(property, role, Datatype.LINK, Names.escape(text), value.line());
            }
            Field field = Field.value(property, role, Datatype.UNTYPED, text, value.line());
            if (value.isString() || property.facts().range() != null) {
                return field;
            }
            Field hinted = values.shared(field, shape, value.line());
            if (hinted.datatype().kind() != Datatype.Kind.UNTYPED) {
                return hinted;
            }
            Datatype own = value.kind() == Json.Kind.BOOLEAN
                    ? JsonNumbers.BOOLEAN
                    : value.kind() != Json.Kind.NUMBER
                            ? Datatype.UNTYPED
                            : JsonNumbers.isInteger(text) ? JsonNumbers.INTEGER : JsonNumbers.DOUBLE;
            return Field.value(property, role, own, text, value.line());
        }

        private Field tagged(Field field, Json written) {
            Json language = written.get("@language");
            Json value = requireNonNull(written.get("@value"));
            if (written.children().size() != (language == null ? 1 : 2)
                    || !value.isString()
                    || (language != null && !isLanguage(language.text()))) {
                reading.violation(
                        Problem.of(Code.BAD_VALUE, "this is no text with a language")
                                .withFound(written.toString())
                                .withAllowed("{\"@value\": \"text\", \"@language\": \"en\"}"),
                        written.line());
                return field;
            }
            return language == null || !field.datatype().isPlain()
                    ? field
                    : Field.value(
                            field.property(),
                            field.role(),
                            Datatype.tagged(language.text()),
                            field.lexical(),
                            field.line());
        }

        private static String text(Json value, Datatype.@Nullable Kind wanted) {
            if (wanted == Datatype.Kind.TIME && value.isString()) {
                return Times.asDateTime(value.text());
            }
            return wanted != null && value.kind() == Json.Kind.NUMBER
                    ? JsonNumbers.spelled(value.text(), wanted)
                    : value.text();
        }
    }
}
