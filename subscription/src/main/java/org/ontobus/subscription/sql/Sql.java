package org.ontobus.subscription.sql;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ontobus.subscription.conditions.Condition;
import org.ontobus.subscription.conditions.Operator;
import org.ontobus.subscription.conditions.Step;

/** A selector, or a part of one. {@code IN} is spelled out as {@code OR} when it is parsed. */
public sealed interface Sql {
    /** A {@code String}, {@code Long}, {@code Double}, {@code Boolean} or {@code Instant}; null for {@code NULL}. */
    record Literal(@Nullable Object value) implements Sql {}

    /** A name as it was written. */
    record Name(String name) implements Sql {}

    record OfEvent(Step step, boolean time) implements Sql {}

    record OfMessage(String name) implements Sql {}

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
