package org.ontobus.ontology.writing;

import java.math.BigDecimal;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Datatype;

/** Writes numbers and booleans as JSON's own, where JavaScript and JSON-LD processors would both keep their value. */
final class JsonValues {
    private static final long LARGEST_EXACT_INTEGER = (1L << 53) - 1;
    private static final int EXACT_DIGITS = 15;
    /** JSON-LD rounds every fraction to this many digits. */
    private static final MathContext JSON_LD_DIGITS = new MathContext(16);

    private static final int MAX_NUMBER_CHARS = 40;

    private JsonValues() {}

    /** The JSON for a valid value, or null if it has to be a string. */
    static @Nullable String nativeForm(String lexical, Datatype datatype) {
        if (datatype.kind() == Datatype.Kind.BOOLEAN) {
            return Boolean.toString(lexical.equals("true") || lexical.equals("1"));
        }
        if (!datatype.isNumber()
                || lexical.length() > MAX_NUMBER_CHARS
                || lexical.endsWith("INF")
                || lexical.equals("NaN")) {
            return null;
        }
        if (isShortPlainNumber(lexical)) {
            return lexical;
        }
        BigDecimal number;
        try {
            number = new BigDecimal(lexical);
        } catch (NumberFormatException hugeExponent) {
            return null;
        }
        double nearest = number.doubleValue();
        boolean kept = switch (datatype.kind()) {
            case INTEGER -> Math.abs(nearest) <= LARGEST_EXACT_INTEGER;
            case DECIMAL ->
                number.stripTrailingZeros().precision() <= EXACT_DIGITS && Math.abs(nearest) <= LARGEST_EXACT_INTEGER;
            default ->
                Double.isFinite(nearest)
                        && (nearest != 0 || (number.signum() == 0 && !lexical.startsWith("-")))
                        && number.round(JSON_LD_DIGITS).doubleValue() == nearest;
        };
        return kept ? number.toString() : null;
    }

    /** Whether it is written as JSON writes numbers, is not negative zero, and is too short to lose a digit. */
    private static boolean isShortPlainNumber(String text) {
        int start = text.startsWith("-") ? 1 : 0;
        if (text.length() > EXACT_DIGITS || text.startsWith(".", start) || text.endsWith(".")) {
            return false;
        }
        if (text.startsWith("0", start) && (start == 1 || (text.length() > 1 && text.charAt(1) != '.'))) {
            return false;
        }
        for (int i = start; i < text.length(); i++) {
            if (text.charAt(i) != '.' && !Character.isDigit(text.charAt(i))) {
                return false;
            }
        }
        return true;
    }
}
