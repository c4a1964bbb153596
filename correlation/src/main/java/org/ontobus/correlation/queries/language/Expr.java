package org.ontobus.correlation.queries.language;

import java.math.BigDecimal;
import java.util.List;

/** A condition or a value, as it was written. */
sealed interface Expr {
    /** Its steps had dots between them. */
    record Name(List<String> steps, int at) implements Expr {
        String text() {
            return String.join(".", steps);
        }
    }

    /** A {@code String}, {@code BigDecimal} or {@code Boolean}. */
    record Constant(Object value) implements Expr {}

    record XPath(String text) implements Expr {}

    record Junction(boolean and, List<Expr> terms) implements Expr {}

    record Not(Expr term) implements Expr {}

    record Arithmetic(Expr left, String operator, Expr right) implements Expr {}

    /** A comparison, or IN, BETWEEN, LIKE or IS NULL, with what stands to its right. */
    record Test(Expr value, String operator, List<Expr> others) implements Expr {}

    /**
     * A test of how a value differs from the one before.
     *
     * @param direction 1 for up, -1 for down, and 0 for either
     * @param strictly whether the amount itself is too little
     */
    record Change(Name name, int direction, BigDecimal amount, boolean percent, boolean strictly) implements Expr {}
}
