package org.ontobus.subscription.covering;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.syntax.Times;
import org.ontobus.subscription.conditions.Numbers;
import org.ontobus.subscription.conditions.Operator;
import org.ontobus.subscription.conditions.TypedValues;
import org.ontobus.subscription.domains.Allowed;
import org.ontobus.subscription.domains.Kind;

/**
 * Looks for a value that meets several tests. Their constants cut all values into runs on which no answer changes, so
 * it is enough to try one from each run. A value's readings as text, number and so on are taken as unrelated, unless
 * its text is known: that can only find a witness too many.
 */
final class Witnesses {
    private final List<Formula.Literal> literals;
    private final Allowed allowed;
    private final Work work;

    /** The literals' tests are {@link ValueTest}s. */
    Witnesses(List<Formula.Literal> literals, Allowed allowed, Work work) {
        this.literals = literals;
        this.allowed = allowed;
        this.work = work;
    }

    boolean exist() {
        for (Kind kind : allowed.kinds()) {
            if (fits(kind, ValueTest.View.KIND, kind) && exist(kind)) {
                return true;
            }
        }
        return false;
    }

    private boolean exist(Kind kind) {
        Set<String> listed = kind == Kind.NIL || kind == Kind.NIL_NODE ? Set.of("") : allowed.texts();
        Set<?> texts = listed != null ? listed : demanded(ValueTest.View.TEXT);
        if (texts != null) {
            return texts.stream().anyMatch(text -> fitsAsText(kind, (String) text));
        }
        return Stream.of(ValueTest.View.TEXT, ValueTest.View.NUMBER, ValueTest.View.INSTANT, ValueTest.View.BOOLEAN)
                .allMatch(view -> samples(kind, view).stream().anyMatch(value -> fits(kind, view, value)));
    }

    private boolean fitsAsText(Kind kind, String text) {
        double number = Numbers.parse(text) + 0.0;
        return fits(kind, ValueTest.View.TEXT, text)
                && fits(kind, ValueTest.View.NUMBER, Double.isNaN(number) && !text.equals("NaN") ? null : number)
                && fits(kind, ValueTest.View.INSTANT, Times.parse(text))
                && fits(kind, ValueTest.View.BOOLEAN, TypedValues.truth(text));
    }

    private boolean fits(Kind kind, ValueTest.View view, @Nullable Object value) {
        work.spend(1 + literals.size() / 4);
        if (!isPossible(kind, view, value)) {
            return false;
        }
        for (Formula.Literal literal : literals) {
            ValueTest test = (ValueTest) literal.test();
            if (test.view() == view && Objects.equals(test.answer(kind, value), literal.answer()) != literal.gives()) {
                return false;
            }
        }
        return true;
    }

    private boolean isPossible(Kind kind, ValueTest.View view, @Nullable Object value) {
        if (kind == Kind.NUMBER && view == ValueTest.View.NUMBER) {
            return value instanceof Double number
                    && (!allowed.whole() || Math.rint(number) == number)
                    && (allowed.numbers() == null || allowed.numbers().contains(number));
        }
        return value != null || kind != Kind.BOOLEAN || view != ValueTest.View.BOOLEAN;
    }

    /** The values of which some equality needs it to be one, or null. */
    private @Nullable Set<?> demanded(ValueTest.View view) {
        for (Formula.Literal literal : literals) {
            ValueTest test = (ValueTest) literal.test();
            if (test.view() == view && test.operator() == Operator.EQUAL && literal.answer() && literal.gives()) {
                return test.constants();
            }
        }
        return null;
    }

    private Collection<? extends @Nullable Object> samples(Kind kind, ValueTest.View view) {
        Set<?> only = kind == Kind.NUMBER && view == ValueTest.View.NUMBER && allowed.numbers() != null
                ? allowed.numbers()
                : demanded(view);
        if (only != null) {
            return only;
        }
        List<@Nullable Object> samples = new ArrayList<>(
                switch (view) {
                    case NUMBER -> Arrays.asList(Double.NEGATIVE_INFINITY, Double.NaN, null);
                    case INSTANT -> Arrays.asList(Instant.MIN, null);
                    case BOOLEAN -> Arrays.asList(true, false, null);
                    default -> List.of("");
                });
        for (Formula.Literal literal : literals) {
            ValueTest test = (ValueTest) literal.test();
            if (test.view() == view) {
                work.spend(test.constants().size());
                test.constants().forEach(constant -> samples.addAll(around(constant)));
            }
        }
        return samples;
    }

    /** The least value of each run that the constant can begin. */
    private static List<Object> around(Object constant) {
        if (constant instanceof Double number) {
            return List.of(number, Math.nextUp(number) + 0.0, Math.floor(number) + 1);
        } else if (constant instanceof Instant instant) {
            return List.of(instant, instant.plusNanos(1));
        }
        return constant instanceof String text ? List.of(text, text + '\0', afterPrefix(text)) : List.of();
    }

    private static String afterPrefix(String prefix) {
        int[] points = prefix.codePoints().toArray();
        for (int last = points.length - 1; last >= 0; last--) {
            if (points[last]++ < Character.MAX_CODE_POINT) {
                return new String(points, 0, last + 1);
            }
        }
        return "";
    }
}
