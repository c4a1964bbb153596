package org.ontobus.subscription.sql;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ontobus.subscription.conditions.Condition;
import org.ontobus.subscription.conditions.Operator;
import org.ontobus.subscription.conditions.TypedComparison;

/**
 * Turns a resolved selector, which is true, false or unknown, into conditions, which hold or do not: one for its being
 * true, and under {@code NOT} one for its being false. What has no plainer form stays a {@link SqlCondition}.
 */
final class TwoValued {
    private static final Condition IS_TEXT = new TypedComparison(Operator.STARTS_WITH, "");

    private TwoValued() {}

    static Condition is(boolean truth, Sql sql) {
        if (sql instanceof Sql.Not not) {
            return is(!truth, not.term());
        } else if (sql instanceof Sql.Junction junction) {
            List<Condition> terms = new ArrayList<>();
            junction.terms().forEach(term -> terms.add(is(truth, term)));
            return junction.and() == truth ? Condition.all(terms) : Condition.any(terms);
        } else if (sql instanceof Sql.Compiled compiled) {
            return truth ? compiled.condition() : new Condition.Not(compiled.condition());
        } else if (sql instanceof Sql.Literal literal && literal.value() instanceof Boolean value) {
            return value == truth ? Condition.ALWAYS : Condition.any(List.of());
        } else if (sql instanceof Sql.IsNull test && test.value() instanceof Sql.Values values) {
            Condition present = Condition.some(values.path(), new Condition.NotNil());
            return truth ? new Condition.Not(present) : present;
        }
        Condition test = testOfValue(sql);
        if (test == null || !(subject(sql) instanceof Sql.Values values)) {
            return new SqlCondition(truth ? sql : new Sql.Not(sql));
        } else if (truth) {
            return Condition.some(values.path(), test);
        }
        Condition failed = new Condition.Not(test);
        return new Condition.Every(
                values.path(),
                sql instanceof Sql.In in && in.isOfText() ? Condition.all(List.of(IS_TEXT, failed)) : failed);
    }

    private static Sql subject(Sql sql) {
        if (sql instanceof Sql.Compare compare) {
            return compare.left();
        } else if (sql instanceof Sql.Between between) {
            return between.value();
        }
        return sql instanceof Sql.In in ? in.value() : sql instanceof Sql.Like like ? like.value() : sql;
    }

    /** What one value must meet, or null if that depends on other values. */
    private static @Nullable Condition testOfValue(Sql sql) {
        if (sql instanceof Sql.Compare compare) {
            return compared(compare.operator(), compare.right());
        } else if (sql instanceof Sql.Between between) {
            Condition low = compared(Operator.GREATER_OR_EQUAL, between.low());
            Condition high = compared(Operator.LESS_OR_EQUAL, between.high());
            return low == null || high == null ? null : Condition.all(List.of(low, high));
        } else if (sql instanceof Sql.In in) {
            return Condition.any(in.choices().stream()
                    .<Condition>map(choice -> new TypedComparison(Operator.EQUAL, choice))
                    .toList());
        } else if (sql instanceof Sql.Like like) {
            return like.pattern().planned();
        }
        return sql instanceof Sql.Values ? new TypedComparison(Operator.EQUAL, true) : null;
    }

    private static @Nullable Condition compared(Operator operator, Sql bound) {
        Object literal = bound instanceof Sql.Literal constant ? constant.value() : null;
        return literal == null ? null : new TypedComparison(operator, literal);
    }
}
