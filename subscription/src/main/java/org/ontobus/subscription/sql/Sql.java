package org.ontobus.subscription.sql;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ontobus.subscription.conditions.Condition;
import org.ontobus.subscription.conditions.Operator;
import org.ontobus.subscription.conditions.Step;

/** A selector, or a part of one. */
public sealed interface Sql {
    /** A {@code String}, {@code Long}, {@code Double}, {@code Boolean} or {@code Instant}; null for {@code NULL}. */
    record Literal(@Nullable Object value) implements Sql {}

    /** A name as it was written. */
    record Name(String name) implements Sql {}

    /** A name once it is resolved: the values that its steps lead to, which are dates or dateTimes if {@code time}. */
    record Values(String name, List<Step> path, boolean time) implements Sql {}

    record In(Sql value, List<Object> choices) implements Sql {
        /** JMS knows only lists of strings, and whether a value of another type is in one is unknown. */
        boolean isOfText() {
            return choices.stream().allMatch(String.class::isInstance);
        }
    }

    record XPath(String text) implements Sql {}

    /** An XPath filter once it is compiled. */
    record Compiled(Condition condition) implements Sql {}

    /** {@code AND}, or else {@code OR}. */
    record Junction(boolean and, List<Sql> terms) implements Sql {}

    record Not(Sql term) implements Sql {}

    record Compare(Sql left, Operator operator, Sql right) implements Sql {}

    record Between(Sql value, Sql low, Sql high) implements Sql {}

    record Arithmetic(Sql left, char operator, Sql right) implements Sql {}

    record IsNull(Sql value) implements Sql {}

    record Like(Sql value, LikePattern pattern) implements Sql {}
}
