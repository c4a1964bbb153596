package org.ontobus.ontology.places;

import java.util.Locale;
import org.ontobus.ontology.geometry.BadPlace;

/** Reads numbers, words and signs from a text, passing over white space. Throws {@link BadPlace} at anything else. */
final class Cursor {
    private static final int MAX_NUMBER_CHARS = 100;

    private final String text;
    private int at;

    Cursor(String text) {
        this.text = text;
        skipTo(0);
    }

    boolean isAtEnd() {
        return at == text.length();
    }

    boolean followsSpace() {
        return at > 0 && isSpace(text.charAt(at - 1));
    }

    boolean isAt(char sign) {
        return !isAtEnd() && text.charAt(at) == sign;
    }

    boolean isAtNumber() {
        return !isAtEnd() && "0123456789+-.".indexOf(text.charAt(at)) >= 0;
    }

    boolean take(char sign) {
        boolean there = isAt(sign);
        if (there) {
            skipTo(at + 1);
        }
        return there;
    }

    void expect(char sign) {
        if (!take(sign)) {
            throw expected("'" + sign + "'");
        }
    }

    void end() {
        if (!isAtEnd()) {
            throw expected("nothing more");
        }
    }

    /** The letters here in upper case, which may be none. */
    String word() {
        int end = at;
        while (end < text.length() && Character.isLetter(text.charAt(end))) {
            end++;
        }
        String word = text.substring(at, end).toUpperCase(Locale.ROOT);
        skipTo(end);
        return word;
    }

    double number() {
        int end = at;
        while (end < text.length() && "0123456789+-.eE".indexOf(text.charAt(end)) >= 0) {
            end++;
        }
        if (end - at > MAX_NUMBER_CHARS) {
            throw expected("a shorter number");
        }
        try {
            double number = Double.parseDouble(text.substring(at, end));
            skipTo(end);
            return number;
        } catch (NumberFormatException e) {
            throw expected("a number");
        }
    }

    BadPlace expected(String what) {
        return new BadPlace("expected " + what
                + (isAtEnd()
                        ? " at the end"
                        : " at character " + (at + 1) + ", but found " + BadPlace.quote(text.substring(at))));
    }

    private void skipTo(int position) {
        at = position;
        while (at < text.length() && isSpace(text.charAt(at))) {
            at++;
        }
    }

    private static boolean isSpace(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c);
    }
}
