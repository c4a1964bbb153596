package org.ontobus.ontology.syntax;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A JSON value with its line. Numbers stay as they are written.
 *
 * @param kind what it is
 * @param key the key that it stands under in an object, or empty
 * @param text a scalar's text
 * @param children an object's or array's values, in document order
 * @param line where it starts
 */
public record Json(Kind kind, String key, String text, List<Json> children, int line) {
    public enum Kind {
        OBJECT,
        ARRAY,
        STRING,
        NUMBER,
        BOOLEAN,
        NULL
    }

    public static Json object(String key, List<Json> entries, int line) {
        return new Json(Kind.OBJECT, key, "", entries, line);
    }

    public static Json string(String key, String text, int line) {
        return new Json(Kind.STRING, key, text, List.of(), line);
    }

    public boolean isObject() {
        return kind == Kind.OBJECT;
    }

    public boolean isArray() {
        return kind == Kind.ARRAY;
    }

    public boolean isString() {
        return kind == Kind.STRING;
    }

    public boolean isNull() {
        return kind == Kind.NULL;
    }

    public boolean isScalar() {
        return kind != Kind.OBJECT && kind != Kind.ARRAY;
    }

    /** An object's value under this key, unless that is absent. */
    public @Nullable Json get(String name) {
        for (int i = 0; i < children.size(); i++) {
            if (children.get(i).key.equals(name)) {
                return children.get(i);
            }
        }
        return null;
    }

    /** An array's items; any other value is an array of one. */
    public List<Json> items() {
        return isArray() ? children : List.of(this);
    }

    /** This object with the entry in front, in place of any under the same key. */
    public Json with(Json entry) {
        return object(
                key,
                Stream.concat(Stream.of(entry), children.stream().filter(each -> !each.key.equals(entry.key)))
                        .toList(),
                line);
    }

    /** Strict JSON, on one line. */
    @Override
    public String toString() {
        return write(new StringBuilder()).toString();
    }

    private StringBuilder write(StringBuilder out) {
        if (isScalar()) {
            if (kind == Kind.NUMBER && !Character.isDigit(text.charAt(text.length() - 1))) {
                return out.append("{\"@value\":\"" + text + "\",\"@type\":\"" + Names.XSD_TYPES + "double\"}");
            }
            return isString() ? Escapes.quoted(text, out) : out.append(text);
        }
        out.append(isObject() ? '{' : '[');
        for (int i = 0; i < children.size(); i++) {
            out.append(i == 0 ? "" : ",");
            children.get(i)
                    .write(isObject() ? Escapes.quoted(children.get(i).key, out).append(':') : out);
        }
        return out.append(isObject() ? '}' : ']');
    }
}
