package org.ontobus.correlation.queries.evaluating;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.queries.keeping.Memory;
import org.ontobus.correlation.queries.language.Query;
import org.ontobus.correlation.queries.values.Values;
import org.ontobus.ontology.events.Digest;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.types.EventType;

/** Remembers the last value of each watched property for each key, and tells how the event in hand differs. */
final class Changes {
    static final int MOST = 200_000;
    private static final int CHECKED_EVERY = 10_000;
    private static final int LONGEST_KEY = 200;
    private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);

    long forgotten;

    private final Memory memory;
    private final String prefix;
    private final Reading reading;
    private final Shared<String, Watcher> watchers = new Shared<>();
    private int added;

    /** A value, and the time of its event. A stored format. */
    record Baseline(long time, JsonNode value) {}

    final class Watcher {
        private final String name;
        private final EventType type;
        private final String stem;
        private final Reading.Slot property;
        private final Reading.Slot[] keys;
        private @Nullable Baseline before;

        private Watcher(Query.Watch watch) {
            name = watch.name();
            type = watch.type();
            stem = prefix + new Digest().add(name).hex(16);
            property = reading.slot(watch.property());
            keys = reading.slots(watch.keys());
        }

        /** Whether the value before is from a time that a query has not seen. */
        boolean predates(long since) {
            return before != null && before.time < since;
        }

        private void observe() {
            JsonNode value = Values.scalar(property.value());
            if (!value.isNull()) {
                String whose = Reading.key(keys);
                String key = stem
                        + (whose.length() > LONGEST_KEY
                                ? new Digest().add(whose).hex(32)
                                : whose);
                byte[] stored = memory.get(key);
                before = stored == null ? null : Values.read(stored, Baseline.class);
                memory.put(key, Values.bytes(new Baseline(reading.time, brief(value))));
                if (stored == null && ++added % CHECKED_EVERY == 0) {
                    forgetOldest();
                }
            }
        }
    }

    Changes(Memory memory, String prefix, Reading reading) {
        this.memory = memory;
        this.prefix = prefix;
        this.reading = reading;
    }

    Watcher take(Query.Watch watch) {
        return watchers.take(watch.name(), unused -> new Watcher(watch));
    }

    /** The values stay, for a query that is only compiled again. No later query goes by them. */
    void giveBack(Watcher watcher) {
        watchers.giveBack(watcher.name);
    }

    void observe(Event event) {
        for (Watcher watcher : watchers.all()) {
            watcher.before = null;
            if (event.types().contains(watcher.type)) {
                watcher.observe();
            }
        }
    }

    /** A difference by the name that a filter has for it, as a query that began at this time sees it. */
    @Nullable
    Object difference(String name, long since) {
        Watcher watcher = watchers.get(name.substring(1));
        if (watcher == null || watcher.before == null || watcher.predates(since)) {
            return null;
        }
        JsonNode now = brief(Values.scalar(watcher.property.value()));
        BigDecimal from = Values.number(watcher.before.value);
        BigDecimal to = Values.number(now);
        if (name.startsWith(Query.Watch.DIFFERS)) {
            return !Values.key(now).equals(Values.key(watcher.before.value));
        } else if (from == null || to == null) {
            return null;
        }
        BigDecimal amount = to.subtract(from);
        if (name.startsWith(Query.Watch.AMOUNT) || amount.signum() == 0) {
            return amount.doubleValue();
        }
        return from.signum() == 0
                ? amount.signum() * Double.POSITIVE_INFINITY
                : amount.multiply(HUNDRED)
                        .divide(from.abs(), MathContext.DECIMAL128)
                        .doubleValue();
    }

    /** The values that these watchers go by. */
    Map<String, byte[]> extract(Set<Watcher> wanted) {
        Map<String, byte[]> found = new HashMap<>();
        wanted.forEach(watcher ->
                memory.under(watcher.stem).forEach((key, value) -> found.put(key.substring(prefix.length()), value)));
        return found;
    }

    /** Takes on those that are later than its own. */
    void absorb(Map<String, byte[]> baselines) {
        baselines.forEach((key, value) -> {
            byte[] own = memory.get(prefix + key);
            if (own == null || timeOf(own) < timeOf(value)) {
                memory.put(prefix + key, value);
            }
        });
    }

    private void forgetOldest() {
        NavigableMap<String, byte[]> all = memory.under(prefix);
        int excess = all.size() - MOST;
        if (excess > 0) {
            all.entrySet().stream()
                    .map(each -> Map.entry(each.getKey(), timeOf(each.getValue())))
                    .sorted(Map.Entry.comparingByValue())
                    .limit(excess)
                    .toList()
                    .forEach(each -> memory.remove(each.getKey()));
            forgotten += excess;
        }
    }

    private static long timeOf(byte[] baseline) {
        return Values.read(baseline, Baseline.class).time;
    }

    /** A long text is only compared. */
    private static JsonNode brief(JsonNode value) {
        return value.isTextual() && value.textValue().length() > LONGEST_KEY
                ? TextNode.valueOf("#" + new Digest().add(value.textValue()).hex(32))
                : value;
    }
}
