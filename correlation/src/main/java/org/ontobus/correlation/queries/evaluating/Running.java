package org.ontobus.correlation.queries.evaluating;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.queries.keeping.Row;
import org.ontobus.correlation.queries.language.Query;
import org.ontobus.subscription.conditions.Condition;

/** A query in an {@link Evaluator}. Equal only to itself. */
public final class Running {
    final long id;
    final long since;
    final long until;
    final Columns columns;
    final @Nullable Joint joint;
    final boolean testsRow;
    final List<Changes.Watcher> watchers;

    /** Only where it tests changes. */
    final @Nullable Condition condition;

    final Consumer<Row> sink;

    /** Null if it gives each event's row at once. */
    @Nullable
    Gathering gathering;

    long errors;
    String lastError = "";

    Running(
            Evaluator.Span span,
            Query query,
            Columns columns,
            @Nullable Joint joint,
            List<Changes.Watcher> watchers,
            Consumer<Row> sink) {
        id = span.id();
        since = span.since();
        until = span.until();
        this.columns = columns;
        this.joint = joint;
        this.watchers = watchers;
        this.sink = sink;
        testsRow = query.join() != null && query.join().tested();
        condition = watchers.isEmpty() ? null : query.filter().condition();
    }

    /** On how many events its condition has failed, or its interval has had no room. */
    public long errors() {
        return errors;
    }

    public String lastError() {
        return lastError;
    }

    void fail(String reason) {
        errors++;
        lastError = reason;
    }
}
