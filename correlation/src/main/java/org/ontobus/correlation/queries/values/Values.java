package org.ontobus.correlation.queries.values;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Escapes;
import org.ontobus.ontology.syntax.JsonInput;
import org.ontobus.ontology.types.Member;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.Shape;
import org.ontobus.subscription.conditions.Numbers;
import org.ontobus.subscription.conditions.TypedValues;

/** Values as JSON has them. Numbers are exact decimals, and keep their digits. */
public final class Values {
    public static final ObjectMapper JSON = JsonMapper.builder(JsonInput.withLongStrings())
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    /** These bound the digits of a sum, and still admit every double. */
    private static final int MOST_CHARS = 100;

    private static final int MOST_SCALE = 400;

    private Values() {}

    /** A value, or a node as an object whose keys and arrays follow its shape. */
    public static JsonNode of(Field field, Shape shape) {
        if (!field.isNode()) {
            return valueOf(field);
        }
        ObjectNode object = JSON.createObjectNode();
        for (Field child : field.children()) {
            if (child.role() == Field.Role.FLATTENED) {
                continue;
            }
            Member member = shape.memberOrUndeclared(child.property());
            JsonNode value = of(child, member.shape());
            if (member.repeats() && child.role() != Field.Role.TEXT) {
                object.withArrayProperty(member.key()).add(value);
            } else if (!object.has(member.key())) {
                object.set(member.key(), value);
            }
        }
        return object;
    }

    /** The plain values in one: those of an array, and the text beside a node's attributes. */
    public static List<JsonNode> scalars(JsonNode value) {
        if (value.isArray()) {
            List<JsonNode> all = new ArrayList<>();
            value.forEach(item -> all.addAll(scalars(item)));
            return all;
        }
        JsonNode plain = value.isObject() ? value.path(Property.VALUE.name()) : value;
        return plain.isValueNode() && !plain.isNull() ? List.of(plain) : List.of();
    }

    /** The first of those, or else JSON's null. */
    public static JsonNode scalar(JsonNode value) {
        List<JsonNode> all = scalars(value);
        return all.isEmpty() ? NullNode.instance : all.get(0);
    }

    /** A number, or text that is one. */
    public static @Nullable BigDecimal number(JsonNode value) {
        return value.isNumber() ? value.decimalValue() : value.isTextual() ? number(value.textValue()) : null;
    }

    public static @Nullable BigDecimal number(String text) {
        if (text.length() > MOST_CHARS || !Double.isFinite(Numbers.parse(text))) {
            return null;
        }
        try {
            BigDecimal number = new BigDecimal(text);
            return Math.abs((long) number.scale()) > MOST_SCALE ? null : number;
        } catch (NumberFormatException hugeExponent) {
            return null;
        }
    }

    /** The one spelling of a number's value. */
    public static BigDecimal canonical(BigDecimal number) {
        BigDecimal stripped = number.stripTrailingZeros();
        return stripped.scale() < 0 ? stripped.setScale(0) : stripped;
    }

    /** What is equal for equal values: numbers count by value, and several values make one. */
    public static JsonNode key(JsonNode value) {
        if (value.isArray()) {
            ArrayNode keys = JSON.createArrayNode();
            value.forEach(item -> keys.add(key(item)));
            return keys;
        }
        return value.isNumber() ? DecimalNode.valueOf(canonical(value.decimalValue())) : value;
    }

    /** As a selector sees it: a {@code Long}, {@code Double}, {@code Boolean} or {@code String}; null for anything else. */
    public static @Nullable Object plain(JsonNode value) {
        if (value.isNumber()) {
            return value.canConvertToExactIntegral() && value.canConvertToLong()
                    ? (Object) value.longValue()
                    : (Object) value.doubleValue();
        }
        return value.isBoolean() ? value.booleanValue() : value.textValue();
    }

    /** On one line, with nothing in it that could steer a terminal. */
    public static StringBuilder write(JsonNode value, StringBuilder out) {
        if (!value.isContainerNode()) {
            return value.isTextual() ? Escapes.quoted(value.textValue(), out) : out.append(value.asText());
        }
        int start = out.append(value.isArray() ? '[' : '{').length();
        if (value.isArray()) {
            value.forEach(item -> write(item, out.append(out.length() > start ? "," : "")));
        } else {
            value.forEachEntry((key, item) -> write(
                    item,
                    Escapes.quoted(key, out.append(out.length() > start ? "," : ""))
                            .append(':')));
        }
        return out.append(value.isArray() ? ']' : '}');
    }

    public static byte[] bytes(Object value) {
        try {
            return JSON.writeValueAsBytes(value);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("a " + value.getClass().getSimpleName() + " cannot be written as JSON", e);
        }
    }

    public static <T> T read(byte[] json, Class<T> type) {
        try {
            return JSON.readValue(json, type);
        } catch (IOException e) {
            throw new RefusedException(Code.UNREADABLE, "what was stored for a query is damaged: " + e.getMessage());
        }
    }

    private static JsonNode valueOf(Field field) {
        String text = field.trimmed();
        BigDecimal number = field.datatype().isNumber() ? number(text) : null;
        if (number != null) {
            return DecimalNode.valueOf(number);
        }
        return switch (field.datatype().kind()) {
            case NIL -> NullNode.instance;
            case BOOLEAN -> BooleanNode.valueOf(Boolean.TRUE.equals(TypedValues.truth(text)));
            default -> TextNode.valueOf(text);
        };
    }
}
