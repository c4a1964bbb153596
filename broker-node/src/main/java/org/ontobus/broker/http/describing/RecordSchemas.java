package org.ontobus.broker.http.describing;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.ClassUtil;
import java.lang.reflect.RecordComponent;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.http.ApiJson;

/** The JSON Schemas of the API's records, taken from what Jackson writes of them. Used by one thread. */
final class RecordSchemas {
    static final String PLACE = "#/components/schemas/";

    final ObjectNode definitions = ApiJson.MAPPER.createObjectNode();
    private final Map<Class<?>, String> names = new HashMap<>();

    /** A request may leave out any key, so a record that is first met in one requires none. */
    ObjectNode of(JavaType type, boolean request) {
        ObjectNode schema = definitions.objectNode();
        Class<?> raw = ClassUtil.primitiveType(type.getRawClass()) == null
                ? type.getRawClass()
                : ClassUtil.primitiveType(type.getRawClass());
        if (raw == String.class || raw == UUID.class) {
            schema.put("type", "string");
        } else if (raw == boolean.class) {
            schema.put("type", "boolean");
        } else if (raw == int.class || raw == long.class) {
            schema.put("type", "integer").put("format", raw == int.class ? "int32" : "int64");
        } else if (raw.isPrimitive() || Number.class.isAssignableFrom(raw)) {
            schema.put("type", "number");
        } else if (raw == byte[].class) {
            schema.put("type", "string").put("contentEncoding", "base64");
        } else if (type.isMapLikeType()) {
            schema.put("type", "object").set("additionalProperties", of(type.getContentType(), request));
        } else if (type.isContainerType()) {
            schema.put("type", "array").set("items", of(type.getContentType(), request));
        } else if (raw.isEnum() || raw.isRecord()) {
            schema.put("$ref", PLACE + define(type, request));
        } else if (raw != Object.class && !JsonNode.class.isAssignableFrom(raw)) {
            throw new IllegalStateException(raw + " is in the API, but is no record");
        }
        return schema;
    }

    private String define(JavaType type, boolean request) {
        Class<?> raw = type.getRawClass();
        if (!names.containsKey(raw)) {
            String name = raw.getName().replaceFirst(".*\\.", "").replace('$', '.');
            names.put(raw, definitions.has(name) ? raw.getName().replace('$', '.') : name);
            ObjectNode schema = definitions.putObject(names.get(raw));
            if (raw.isEnum()) {
                schema.put("type", "string").set("enum", ApiJson.MAPPER.valueToTree(raw.getEnumConstants()));
            } else {
                members(type, request, schema);
            }
        }
        return requireNonNull(names.get(raw));
    }

    private void members(JavaType type, boolean request, ObjectNode schema) {
        Set<String> nullable = Stream.of(type.getRawClass().getRecordComponents())
                .filter(component -> component.getAnnotatedType().isAnnotationPresent(Nullable.class))
                .map(RecordComponent::getName)
                .collect(Collectors.toSet());
        BeanDescription bean = ApiJson.MAPPER.getSerializationConfig().introspect(type);
        ObjectNode properties = schema.put("type", "object").putObject("properties");
        for (BeanPropertyDefinition property : bean.findProperties()) {
            ObjectNode value = of(property.getPrimaryType(), request);
            if (nullable.contains(property.getInternalName())) {
                properties
                        .putObject(property.getName())
                        .putArray("anyOf")
                        .add(value)
                        .addObject()
                        .put("type", "null");
            } else {
                properties.set(property.getName(), value);
                if (!request) {
                    schema.withArray("required").add(property.getName());
                }
            }
        }
    }
}
