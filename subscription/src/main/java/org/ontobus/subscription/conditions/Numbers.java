package org.ontobus.subscription.conditions;

import com.fasterxml.jackson.core.io.NumberInput;

/** Reads numbers as XSD writes them, which is not quite as Java does. */
public final class Numbers {
    private Numbers() {}

    /** The text as an {@code xsd:double}, or NaN if it is none. */
    public static double parse(String text) {
        int start = afterSign(text, 0);
        int at = afterDigits(text, start);
        int digits = at - start;
        if (text.startsWith(".", at)) {
            int end = afterDigits(text, at + 1);
            digits += end - at - 1;
            at = end;
        }
        if (digits == 0) {
            boolean infinite = text.length() == start + 3 && text.endsWith("INF");
            return !infinite ? Double.NaN : text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        }
        if (text.startsWith("e", at) || text.startsWith("E", at)) {
            int exponent = afterSign(text, at + 1);
            at = afterDigits(text, exponent);
            at = at == exponent ? -1 : at;
        }
        return at == text.length() ? NumberInput.parseDouble(text, true) : Double.NaN;
    }

    public static boolean isInteger(String number) {
        return afterDigits(number, afterSign(number, 0)) == number.length();
    }

    private static int afterSign(String text, int at) {
        return text.startsWith("-", at) || text.startsWith("+", at) ? at + 1 : at;
    }

    private static int afterDigits(String text, int from) {
        int at = from;
        while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            at++;
        }
        return at;
    }
}
