package org.ontobus.subscription.conditions;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The six comparisons. */
public enum Operator {
    EQUAL,
    NOT_EQUAL,
    LESS,
    LESS_OR_EQUAL,
    GREATER,
    GREATER_OR_EQUAL;

    /** The operator with this symbol in XPath or SQL, or null. */
    public static @Nullable Operator of(String symbol) {
        return switch (symbol) {
            case "=" -> EQUAL;
            case "!=", "<>" -> NOT_EQUAL;
            case "<" -> LESS;
            case "<=" -> LESS_OR_EQUAL;
            case ">" -> GREATER;
            case ">=" -> GREATER_OR_EQUAL;
            default -> null;
        };
    }

    /** The one that says the same with its operands swapped. */
    public Operator mirrored() {
        return switch (this) {
            case EQUAL, NOT_EQUAL -> this;
            case LESS -> GREATER;
            case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
            case GREATER -> LESS;
            case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
        };
    }

    boolean holds(double left, double right) {
        return switch (this) {
            case EQUAL -> left == right;
            case NOT_EQUAL -> left != right;
            case LESS -> left < right;
            case LESS_OR_EQUAL -> left <= right;
            case GREATER -> left > right;
            case GREATER_OR_EQUAL -> left >= right;
        };
    }

    /** Orders by code point, as XPath does. */
    boolean holds(String left, String right) {
        if (this == EQUAL || this == NOT_EQUAL) {
            return left.equals(right) == (this == EQUAL);
        }
        return holds(
                Arrays.compare(left.codePoints().toArray(), right.codePoints().toArray()), 0);
    }
}
