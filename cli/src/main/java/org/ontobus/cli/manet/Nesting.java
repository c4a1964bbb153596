package org.ontobus.cli.manet;

import org.jspecify.annotations.Nullable;

/** Follows the brackets of JSON or the tags of XML, line by line, just far enough to tell where a document ends. */
final class Nesting {
    private final char first;
    private int depth;
    private boolean begun;
    private boolean prolog;

    /** What ends the string, comment or the like that is open; empty if none is. */
    private String closer = "";

    /** Within a tag: what its end adds to the depth. */
    private @Nullable Integer step;

    private char last;

    /** Of a document that starts with this character. */
    Nesting(char first) {
        this.first = first;
    }

    /** Takes the next line. Whatever is neither JSON nor XML ends with its first. */
    boolean isClosedBy(String line) {
        if (first != '<' && first != '{' && first != '[') {
            begun = true;
            return true;
        }
        for (int at = 0; at < line.length(); ) {
            if (closer.isEmpty()) {
                at += first == '<' ? xml(line, at) : json(line.charAt(at));
            } else if (line.startsWith(closer, at)) {
                at += closer.length();
                closer = "";
            } else {
                at += first != '<' && line.charAt(at) == '\\' ? 2 : 1;
            }
        }
        // A string of JSON cannot span lines.
        return first != '<'
                ? depth <= 0 || !closer.isEmpty()
                : (begun || !prolog) && depth <= 0 && closer.isEmpty() && step == null;
    }

    /** Whether a line that begins as the document did is rather the next one than a part of it. */
    boolean cannotGoOnWith(String line) {
        return line.startsWith("{") ? "[,:".indexOf(last) < 0 : closer.length() <= 1;
    }

    /** Whether it has seen nothing but what may follow a document of XML. */
    boolean isOnlyComment() {
        return first == '<' && !begun && !prolog && closer.isEmpty() && last == '-';
    }

    private int json(char c) {
        switch (c) {
            case '{', '[' -> depth++;
            case '}', ']' -> depth--;
            case '"' -> closer = "\"";
            default -> {}
        }
        last = Character.isWhitespace(c) ? last : c;
        return 1;
    }

    /** Tells how many characters it took. */
    private int xml(String line, int at) {
        char c = line.charAt(at);
        if (step != null) {
            if (c == '"' || c == '\'') {
                closer = String.valueOf(c);
            } else if (c == '>') {
                depth += at > 0 && line.charAt(at - 1) == '/' ? 0 : step;
                step = null;
            }
        } else if (line.startsWith("<!--", at)) {
            last = '-';
            closer = "-->";
            return "<!--".length();
        } else if (line.startsWith("<![CDATA[", at)) {
            closer = "]]>";
        } else if (line.startsWith("<?", at)) {
            prolog = true;
            closer = "?>";
        } else if (line.startsWith("<!", at)) {
            prolog = true;
            step = 0;
        } else if (c == '<') {
            begun = true;
            step = line.startsWith("</", at) ? -1 : 1;
        }
        return 1;
    }
}
