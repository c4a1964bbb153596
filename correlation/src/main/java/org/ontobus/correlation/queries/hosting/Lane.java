package org.ontobus.correlation.queries.hosting;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.queries.evaluating.Evaluator;
import org.ontobus.correlation.queries.keeping.Memory;
import org.ontobus.correlation.queries.values.Values;

/**
 * Queries that have read every stream equally far. A node usually has one lane. Those that come from another node have their
 * own until they have drawn level, and those that leave wait in their own.
 */
final class Lane {
    static final String LANES = "lane/";

    final UUID id;
    final Map<UUID, Long> cursors;
    final Set<Lodger> lodgers = new LinkedHashSet<>();
    Evaluator evaluator;

    /** The node that it is being handed to. It stands still meanwhile. */
    @Nullable
    UUID leavingFor;

    private final Memory memory;
    private final Function<String, Evaluator> evaluators;

    /** No event up to this time is for any of its queries. */
    private long floor = Long.MAX_VALUE;

    /** A stored format. */
    record Stored(
            UUID id,
            Map<UUID, Long> cursors,
            long clock,
            @Nullable UUID leavingFor) {}

    /** {@code evaluators} makes one, for the start of its last values' keys. */
    Lane(Stored stored, Memory memory, Function<String, Evaluator> evaluators) {
        this.memory = memory;
        this.evaluators = evaluators;
        id = stored.id;
        cursors = new HashMap<>(stored.cursors);
        leavingFor = stored.leavingFor;
        evaluator = evaluators.apply(baselines());
        evaluator.advance(stored.clock);
    }

    /** How the keys of its last values start. */
    String baselines() {
        return "before/" + id + "/";
    }

    void admit(Lodger lodger) {
        lodgers.add(lodger);
        lodger.lane = this;
        floor = Math.min(floor, lodger.posting.since() - 1);
    }

    long position(UUID source) {
        return Math.max(floor, cursors.getOrDefault(source, 0L));
    }

    /** Whether the two can be one: in each stream they are level, or the one ahead has had nothing of it yet. */
    boolean isLevelWith(Lane other) {
        return sources(other).stream().allMatch(source -> {
            Lane ahead = position(source) > other.position(source) ? this : other;
            return position(source) == other.position(source) || ahead.position(source) == ahead.floor;
        });
    }

    /** Before it admits the other's queries. */
    void levelWith(Lane other) {
        sources(other).forEach(source -> cursors.put(source, Math.min(position(source), other.position(source))));
        evaluator.absorb(memory.extract(other.baselines()));
    }

    /** Its queries must have been stopped. */
    void renew() {
        long clock = evaluator.now();
        evaluator.close();
        evaluator = evaluators.apply(baselines());
        evaluator.advance(clock);
    }

    void save() {
        memory.put(LANES + id, Values.bytes(new Stored(id, cursors, evaluator.now(), leavingFor)));
    }

    void delete() {
        evaluator.close();
        memory.remove(LANES + id);
        memory.removeUnder(baselines());
    }

    private Set<UUID> sources(Lane other) {
        Set<UUID> sources = new HashSet<>(cursors.keySet());
        sources.addAll(other.cursors.keySet());
        return sources;
    }
}
