package org.ontobus.subscription.covering;

import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ontobus.subscription.conditions.Comparison;
import org.ontobus.subscription.conditions.Condition;
import org.ontobus.subscription.conditions.Operator;
import org.ontobus.subscription.conditions.Restated;
import org.ontobus.subscription.conditions.TypedComparison;
import org.ontobus.subscription.conditions.TypedValues;
import org.ontobus.subscription.conditions.UntypedComparison;
import org.ontobus.subscription.domains.Kind;

/**
 * A test on a field's own value, of a sort that {@link Witnesses} can reason about.
 *
 * @param view how it reads the value
 * @param typed whether as SQL does, or else as XPath does
 * @param operator how it compares
 * @param constants with what: one, or for {@code EQUAL} any of several. Numbers are doubles.
 */
record ValueTest(View view, boolean typed, Operator operator, Set<Object> constants) {
    static final ValueTest NOT_NIL = new ValueTest(View.KIND, true, Operator.NOT_EQUAL, Set.of(Kind.NIL));
    static final ValueTest VALUED =
            new ValueTest(View.KIND, true, Operator.NOT_EQUAL, Set.of(Kind.NIL, Kind.NIL_NODE, Kind.NODE));

    /** From here on, SQL tells apart whole numbers that are one double. */
    private static final double INEXACT = 0x1p53;

    enum View {
        KIND,
        TEXT,
        NUMBER,
        INSTANT,
        BOOLEAN
    }

    static @Nullable ValueTest of(Condition condition) {
        if (condition instanceof Restated restated) {
            return of(restated.written());
        } else if (condition instanceof Condition.Any any) {
            return oneOf(any.parts());
        }
        if (!(condition instanceof TypedComparison || condition instanceof UntypedComparison)) {
            return null;
        }
        Comparison comparison = (Comparison) condition;
        boolean typed = condition instanceof TypedComparison;
        Object constant = comparison.literal();
        if (constant instanceof Number number) {
            double value = number.doubleValue() + 0.0;
            boolean exact = (typed && TypedValues.isWhole(number)) ? Math.abs(value) < INEXACT : !Double.isNaN(value);
            return exact ? new ValueTest(View.NUMBER, typed, comparison.operator(), Set.of(value)) : null;
        }
        View view = constant instanceof String ? View.TEXT : constant instanceof Instant ? View.INSTANT : View.BOOLEAN;
        boolean halfLetter = constant instanceof String text
                && text.codePoints().anyMatch(point -> Character.getType(point) == Character.SURROGATE);
        return halfLetter ? null : new ValueTest(view, typed, comparison.operator(), Set.of(constant));
    }

    /** A list of values as one test, which is not tried value by value. */
    private static @Nullable ValueTest oneOf(List<Condition> parts) {
        Set<Object> constants = new LinkedHashSet<>();
        ValueTest last = null;
        for (Condition part : parts) {
            ValueTest test = of(part);
            if (test == null
                    || test.operator != Operator.EQUAL
                    || (last != null && (last.view != test.view || last.typed != test.typed))) {
                return null;
            }
            constants.addAll(test.constants);
            last = test;
        }
        return last == null ? null : new ValueTest(last.view, last.typed, Operator.EQUAL, constants);
    }

    /** Its answer, or null for an error. {@code value} is the field in this view, or null if it cannot be read so. */
    @Nullable
    Boolean answer(Kind kind, @Nullable Object value) {
        if (view == View.KIND) {
            return !constants.contains(kind);
        }
        Object constant = constants.iterator().next();
        if (typed && (value == null || !kind.comparesWith(constant))) {
            return operator == Operator.NOT_EQUAL && kind.hasValue();
        } else if (value == null) {
            return null;
        }
        return operator == Operator.EQUAL ? constants.contains(value) : TypedValues.compare(value, operator, constant);
    }
}
