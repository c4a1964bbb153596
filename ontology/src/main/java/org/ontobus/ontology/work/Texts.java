package org.ontobus.ontology.work;

import org.ontobus.ontology.events.Field;

/** Work on text that may be as long as an event, paid for from a budget. */
public final class Texts {
    private Texts() {}

    /** The same as {@link Field#stringValue}. */
    public static String stringValue(Field field, Budget budget) {
        if (!field.isNode()) {
            budget.spendOnText(field.trimmed().length());
            return field.trimmed();
        }
        StringBuilder text = new StringBuilder();
        append(field, text, budget);
        return text.toString();
    }

    /** The same as {@link String#indexOf(String)}, which at worst compares every character with every other. */
    public static int indexOf(String text, String part, Budget budget) {
        if (part.isEmpty()) {
            return 0;
        }
        int last = text.length() - part.length();
        for (int at = text.indexOf(part.charAt(0)); at >= 0 && at <= last; at = text.indexOf(part.charAt(0), at + 1)) {
            int same = 1;
            while (same < part.length() && text.charAt(at + same) == part.charAt(same)) {
                same++;
            }
            budget.spendOnText(same);
            if (same == part.length()) {
                return at;
            }
        }
        return -1;
    }

    /** Pays for reading the text as an exact number, which takes the square of its digits. */
    public static void payForDigits(CharSequence text, Budget budget) {
        long digits = text.length() < 20
                ? 0
                : text.chars().filter(c -> c >= '0' && c <= '9').count();
        budget.spendProduct(ofDigits((double) digits));
    }

    /** What arithmetic on a number of so many digits costs, or writing it out. */
    public static double ofDigits(double digits) {
        return digits * digits / 8;
    }

    /**
     * Pays for changing the text's case. Java copies its whole result for each letter that grows, as {@code ß} does, and
     * reads a word again and again to tell whether a sigma ends it.
     */
    public static void payForCase(String text, Budget budget) {
        double steps = 0;
        double word = 0;
        boolean sigma = false;
        for (int i = 0; i <= text.length(); i++) {
            char c = i < text.length() ? text.charAt(i) : ' ';
            if (c <= ' ') {
                steps += sigma ? 8 * word * word : 0;
                word = 0;
                sigma = false;
            } else {
                word++;
                sigma |= c == 'Σ';
                steps += c >= 'ß' && mayGrow(c) ? 4 + text.length() / 32.0 : 0;
            }
        }
        budget.spendProduct(steps + text.length() / 2.0);
    }

    private static boolean mayGrow(char c) {
        return "ßİŉǰΐΰև".indexOf(c) >= 0
                || (c >= 0x1E96 && c <= 0x1E9A)
                || (c >= 0x1F50 && c <= 0x1FFC)
                || (c >= 0xFB00 && c <= 0xFB17);
    }

    private static void append(Field node, StringBuilder text, Budget budget) {
        for (Field child : node.children()) {
            boolean seen = child.isElement() || child.role() == Field.Role.TEXT;
            budget.spendOnText(seen ? child.trimmed().length() : 0);
            if (seen && child.isNode()) {
                append(child, text, budget);
            } else if (seen) {
                text.append(child.trimmed());
            }
        }
    }
}
