package org.ontobus.manet;

import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.aggregation.Result;
import org.ontobus.manet.aggregation.folding.Partial;

/** What an aggregate query came to in one epoch. Immutable. */
public final class AggregateResult {
    private final Result result;

    AggregateResult(Result result) {
        this.result = result;
    }

    /** The query's name, or else its text. */
    public String query() {
        return result.query().name();
    }

    /** Counted from 0, when the query was asked. */
    public int epoch() {
        return result.epoch();
    }

    /** When the epoch began, by this peer's clock. */
    public Instant from() {
        return result.from();
    }

    public Instant until() {
        return result.until();
    }

    /** How many nodes took part, with or without events. */
    public long nodes() {
        return result.coverage().nodes();
    }

    /** How many of those had an event for the query. */
    public long sources() {
        return result.coverage().sources();
    }

    /** How many nodes had too many other queries to take part. */
    public long declined() {
        return result.coverage().declined();
    }

    /** How many events were in groups that there was no room for. */
    public long omitted() {
        return result.coverage().omitted();
    }

    /** How many values or events were of no use to the query. */
    public long skipped() {
        return result.coverage().skipped();
    }

    /** One for each group, by the selected names. A value is a {@code BigDecimal}, {@code Instant}, {@code Boolean}, {@code String} or null. */
    public List<Map<String, @Nullable Object>> rows() {
        return result.rows().stream().map(this::columns).toList();
    }

    /** All of it, on one line. */
    public String json() {
        return result.json();
    }

    @Override
    public String toString() {
        return json();
    }

    private Map<String, @Nullable Object> columns(Partial.Row row) {
        Map<String, @Nullable Object> columns = new LinkedHashMap<>();
        for (int i = 0; i < row.keys().size(); i++) {
            columns.put(result.query().keyLabels().get(i), row.keys().get(i).plain());
        }
        for (int i = 0; i < row.values().size(); i++) {
            columns.put(result.query().labels().get(i), row.values().get(i).plain());
        }
        return Collections.unmodifiableMap(columns);
    }
}
