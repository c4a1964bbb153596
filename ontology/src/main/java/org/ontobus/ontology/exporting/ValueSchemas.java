package org.ontobus.ontology.exporting;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.xerces.xs.StringList;
import org.apache.xerces.xs.XSSimpleTypeDefinition;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.constraints.ValueType;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.types.Member;

/** The JSON Schemas of values, by the rules of the JSON-LD writer. */
final class ValueSchemas {
    /** No XML name starts with a full stop, so no member's definition has this name. */
    private static final String VALUE_OBJECT = ".valueObject";

    private static final Pattern SMALL = Pattern.compile("(?i).*(#|unsigned)(int|short|byte)");
    private static final int MAX_BOUND_DIGITS = 15;

    private final ObjectNode definitions;

    ValueSchemas(ObjectNode definitions) {
        this.definitions = definitions;
    }

    static String reference(String name) {
        return "#/$defs/" + Names.fragment(name);
    }

    /** Among the values under one key, in its array or in the objects of one, those that differ from the first in datatype or language are value objects. */
    ObjectNode of(ValueType type, Member member, boolean inArray) {
        XSSimpleTypeDefinition definition = type.definition();
        boolean union = definition.getVariety() == XSSimpleTypeDefinition.VARIETY_UNION;
        ObjectNode schema = union ? scalar() : atomic(type);
        if (!schema.has("enum") && !type.toString().equals("xsd:string")) {
            schema.put("$comment", type.toString());
        }
        // A decimal that is too long for a number has a datatype, which a bare number has not.
        boolean mixes = union || type.isDate() || type.datatype().kind() == Datatype.Kind.DECIMAL;
        return (member.repeats() ? mixes || type.datatype().isPlain() : mixes && inArray)
                ? anyOf(List.of(schema, valueObject()))
                : schema;
    }

    /** A value whose datatype only some of its sources fix. */
    ObjectNode any(Member member, boolean inArray) {
        ObjectNode schema = scalar();
        if (!member.valueTypes().isEmpty()) {
            schema.put(
                    "$comment",
                    "Not every source is bound to " + member.valueTypes().get(0) + ".");
        }
        return member.repeats() || inArray ? anyOf(List.of(schema, valueObject(), link())) : schema;
    }

    ObjectNode oneOf(List<String> strings) {
        ObjectNode schema = definitions.objectNode().put("type", "string");
        strings.forEach(schema.putArray("enum")::add);
        return schema;
    }

    ObjectNode anyOf(List<ObjectNode> forms) {
        List<ObjectNode> distinct = forms.stream().distinct().toList();
        return distinct.size() == 1
                ? distinct.get(0)
                : definitions.objectNode().set("anyOf", definitions.arrayNode().addAll(distinct));
    }

    ObjectNode valueObject() {
        if (!definitions.has(VALUE_OBJECT)) {
            ObjectNode schema = definitions
                    .putObject(VALUE_OBJECT)
                    .put("title", "ValueObject")
                    .put("type", "object");
            ObjectNode properties = schema.putObject("properties");
            List.of("@value", "@language", "@type")
                    .forEach(key -> properties.putObject(key).put("type", "string"));
            schema.putArray("required").add("@value");
        }
        return definitions.objectNode().put("$ref", reference(VALUE_OBJECT));
    }

    private ObjectNode link() {
        ObjectNode schema = definitions.objectNode().put("type", "object").put("maxProperties", 1);
        schema.putArray("required").add("@id");
        return schema;
    }

    private ObjectNode scalar() {
        ObjectNode schema = definitions.objectNode();
        schema.putArray("type").add("string").add("number").add("boolean");
        return schema;
    }

    private ObjectNode atomic(ValueType type) {
        ObjectNode schema = definitions.objectNode();
        return switch (type.datatype().kind()) {
            case BOOLEAN -> schema.put("type", "boolean");
            case INTEGER ->
                bounded(
                        type,
                        SMALL.matcher(type.datatype().iri()).matches()
                                ? schema.put("type", "integer")
                                : orString(schema, "integer", "^[+-]?[0-9]+$"));
            case DECIMAL -> bounded(type, orString(schema, "number", "^[+-]?[0-9.]+$"));
            case FLOATING -> bounded(type, orString(schema, "number", "^([+-]?([0-9.]+([eE][+-]?[0-9]+)?|INF)|NaN)$"));
            // Not the format date-time, which demands a time zone.
            case TIME ->
                schema.put("type", "string")
                        .put("pattern", "^-?[0-9]{4,}-[0-9]{2}-[0-9]{2}" + (type.isDate() ? "" : "T"));
            default -> text(type);
        };
    }

    /** Only strings and tokens keep the very spelling that is listed, and then only where no space can differ. */
    private ObjectNode text(ValueType type) {
        XSSimpleTypeDefinition definition = type.definition();
        StringList listed = definition.getLexicalEnumeration();
        List<String> strings = IntStream.range(0, listed.getLength())
                .mapToObj(listed::item)
                .distinct()
                .toList();
        boolean literal = definition.getVariety() == XSSimpleTypeDefinition.VARIETY_ATOMIC
                && definition.getPrimitiveType().getName().equals("string")
                && ("preserve".equals(definition.getLexicalFacetValue(XSSimpleTypeDefinition.FACET_WHITESPACE))
                        || strings.stream().noneMatch(each -> each.contains(" ")));
        return literal && !strings.isEmpty()
                ? oneOf(strings)
                : definitions.objectNode().put("type", "string");
    }

    private static ObjectNode orString(ObjectNode schema, String type, String pattern) {
        schema.putArray("type").add(type).add("string");
        return schema.put("pattern", pattern);
    }

    private static ObjectNode bounded(ValueType type, ObjectNode schema) {
        bound(type, XSSimpleTypeDefinition.FACET_MININCLUSIVE, "minimum", schema);
        bound(type, XSSimpleTypeDefinition.FACET_MINEXCLUSIVE, "exclusiveMinimum", schema);
        bound(type, XSSimpleTypeDefinition.FACET_MAXINCLUSIVE, "maximum", schema);
        bound(type, XSSimpleTypeDefinition.FACET_MAXEXCLUSIVE, "exclusiveMaximum", schema);
        return schema;
    }

    private static void bound(ValueType type, short facet, String keyword, ObjectNode schema) {
        String text =
                type.definition().isDefinedFacet(facet) ? type.definition().getLexicalFacetValue(facet) : null;
        if (text != null && text.matches("[-+\\d.]+(E-?\\d{1,2})?")) {
            BigDecimal bound = new BigDecimal(text).stripTrailingZeros();
            if (bound.precision() <= MAX_BOUND_DIGITS) {
                schema.put(keyword, bound);
            }
        }
    }
}
