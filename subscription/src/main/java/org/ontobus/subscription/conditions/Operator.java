package org.ontobus.subscription.conditions;

import org.jspecify.annotations.Nullable;

/** The six comparisons, and one of text with a prefix. */
public enum Operator {
    EQUAL,
    NOT_EQUAL,
    LESS,
    LESS_OR_EQUAL,
    GREATER,
    GREATER_OR_EQUAL,
    STARTS_WITH;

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

    /** Whether it asks which of two values comes first. */
    public boolean isOrder() {
        return this != EQUAL && this != NOT_EQUAL && this != STARTS_WITH;
    }

    /** The one that says the same with its operands swapped. */
    public Operator mirrored() {
        return switch (this) {
            case EQUAL, NOT_EQUAL -> this;
            case LESS -> GREATER;
            case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
            case GREATER -> LESS;
            case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
            case STARTS_WITH -> throw new IllegalStateException("a prefix cannot change sides");
        };
    }

    /** The one that holds of two comparable values just where this does not. */
    public Operator opposite() {
        return switch (this) {
            case EQUAL -> NOT_EQUAL;
            case NOT_EQUAL -> EQUAL;
            case LESS -> GREATER_OR_EQUAL;
            case LESS_OR_EQUAL -> GREATER;
            case GREATER -> LESS_OR_EQUAL;
            case GREATER_OR_EQUAL -> LESS;
            case STARTS_WITH -> throw new IllegalStateException("a prefix has no opposite");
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
            case STARTS_WITH -> false;
        };
    }

    /** Orders by code point, as XPath does. */
    boolean holds(String left, String right) {
        if (this == EQUAL || this == NOT_EQUAL) {
            return left.equals(right) == (this == EQUAL);
        } else if (this == STARTS_WITH) {
            return left.startsWith(right);
        }
        int shorter = Math.min(left.length(), right.length());
        int at = 0;
        while (at < shorter && left.codePointAt(at) == right.codePointAt(at)) {
            at++;
        }
        return at < shorter ? holds(left.codePointAt(at), right.codePointAt(at)) : holds(left.length(), right.length());
    }
}
