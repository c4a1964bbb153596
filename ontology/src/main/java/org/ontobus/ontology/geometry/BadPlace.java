package org.ontobus.ontology.geometry;

/** Says why some coordinates are no place. It can happen for every event, so it has no stack trace. */
public final class BadPlace extends RuntimeException {
    private static final int MAX_QUOTED_CHARS = 60;

    public BadPlace(String reason) {
        super(reason, null, false, false);
    }

    /** The start of some input, within quotation marks. */
    public static String quote(String text) {
        boolean cut = text.codePointCount(0, text.length()) > MAX_QUOTED_CHARS;
        return '"' + (cut ? text.substring(0, text.offsetByCodePoints(0, MAX_QUOTED_CHARS)) + "..." : text) + '"';
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
