package org.ontobus.correlation.queries.language;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query as it was written. The parser fills it in. */
final class Draft {
    final List<Item> items = new ArrayList<>();
    final List<Expr.Name> groupBy = new ArrayList<>();
    final List<Expr.Name> per = new ArrayList<>();
    final List<Pair> on = new ArrayList<>();
    Source from = new Source(new Expr.Name(List.of(), 0), "");

    @Nullable
    Source table;

    boolean outer;

    @Nullable
    Expr where;

    int whereAt;
    Duration interval = Duration.ZERO;
    Duration window = Duration.ZERO;
    int rows = -1;

    @Nullable
    Item rank;

    boolean highest;

    @Nullable
    Duration life;

    @Nullable
    Instant until;

    /** With no function and no name, it is the star. The alias may be empty. */
    record Item(@Nullable Measure measure, Expr.@Nullable Name name, String alias, int at) {}

    record Source(Expr.Name name, String alias) {}

    /** Two names that a join holds equal. */
    record Pair(Expr.Name left, Expr.Name right) {}
}
