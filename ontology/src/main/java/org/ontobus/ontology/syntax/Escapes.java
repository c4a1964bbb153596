package org.ontobus.ontology.syntax;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Keeps text text. */
public final class Escapes {
    private static final HexFormat HEX = HexFormat.of();

    private Escapes() {}

    /** A string in single quotes, as SQL and XPath both read it. */
    public static String singleQuoted(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    /** A string in double quotes, with only the escapes that JSON and Turtle share. */
    public static StringBuilder quoted(String text, StringBuilder out) {
        out.append('"');
        int from = 0;
        for (int i = 0; i < text.length(); i++) {
            String escape = isAlwaysPlain(text.charAt(i)) ? null : of(text, i);
            if (escape != null) {
                out.append(text, from, i).append(escape);
                from = i + 1;
            }
        }
        return (from == 0 ? out.append(text) : out.append(text, from, text.length())).append('"');
    }

    /** Whether the character stands for itself between quotes, whatever is around it. */
    public static boolean isAlwaysPlain(char c) {
        return c < 0x7F ? c >= ' ' && c != '"' && c != '\\' : c > 0x9F && c < '\u2028';
    }

    /** What stands for this character between quotes, if not itself. */
    public static @Nullable String of(String text, int at) {
        char c = text.charAt(at);
        return switch (c) {
            case '"' -> "\\\"";
            case '\\' -> "\\\\";
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            default ->
                c < ' ' || (c >= 0x7F && needsEscape(text, at))
                        ? "\\u" + HEX.toHexDigits(Character.isSurrogate(c) ? '\uFFFD' : c)
                        : null;
        };
    }

    /** An XML name, or an IRI that {@link Names} has escaped, in double quotes. Neither has anything left to escape. */
    public static StringBuilder quotedName(String name, StringBuilder out) {
        return out.append('"').append(name).append('"');
    }

    /** Content or an attribute's value. XML has no way to write most control characters, so they become U+FFFD. */
    public static StringBuilder xml(String text, boolean attribute, StringBuilder out) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '<' -> out.append("&lt;");
                case '>' -> out.append("&gt;");
                case '&' -> out.append("&amp;");
                case '\r' -> out.append("&#13;");
                case '"' -> out.append(attribute ? "&quot;" : "\"");
                case '\n' -> out.append(attribute ? "&#10;" : "\n");
                case '\t' -> out.append(attribute ? "&#9;" : "\t");
                default -> out.append(c < ' ' || c >= '\uFFFE' || isLoneSurrogate(text, i) ? '\uFFFD' : c);
            }
        }
        return out;
    }

    public static StringBuilder attribute(String name, String value, StringBuilder out) {
        return xml(value, true, out.append(' ').append(name).append("=\"")).append('"');
    }

    /** What would end a line for some readers, or steer a terminal. */
    private static boolean needsEscape(String text, int at) {
        char c = text.charAt(at);
        return c <= 0x9F || c == '\u2028' || c == '\u2029' || isLoneSurrogate(text, at);
    }

    private static boolean isLoneSurrogate(String text, int at) {
        char c = text.charAt(at);
        if (Character.isHighSurrogate(c)) {
            return at + 1 == text.length() || !Character.isLowSurrogate(text.charAt(at + 1));
        }
        return Character.isLowSurrogate(c) && (at == 0 || !Character.isHighSurrogate(text.charAt(at - 1)));
    }
}
