package org.ontobus.correlation.queries.values;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.syntax.Times;

/** A plain value in the order of MIN, MAX and TOP: numbers by value, then times by their instant, then other text. */
public final class Ranked implements Comparable<Ranked> {
    private static final Comparator<Ranked> ORDER = Comparator.<Ranked, @Nullable BigDecimal>comparing(
                    each -> each.number, Comparator.nullsLast(Comparator.naturalOrder()))
            .thenComparing(each -> each.instant, Comparator.nullsLast(Comparator.naturalOrder()))
            .thenComparing(each -> each.number == null && each.instant == null ? each.value.asText() : "");

    private final JsonNode value;
    private final @Nullable BigDecimal number;
    private final @Nullable Instant instant;

    public Ranked(JsonNode value) {
        this.value = value;
        number = Values.number(value);
        instant = number == null ? Times.parse(value.asText()) : null;
    }

    public JsonNode value() {
        return value;
    }

    @Override
    public int compareTo(Ranked other) {
        return ORDER.compare(this, other);
    }
}
