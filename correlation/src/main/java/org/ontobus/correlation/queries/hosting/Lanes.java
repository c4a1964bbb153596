package org.ontobus.correlation.queries.hosting;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.queries.evaluating.Evaluator;
import org.ontobus.correlation.queries.keeping.Memory;
import org.ontobus.correlation.queries.streaming.Audience;
import org.ontobus.correlation.queries.streaming.Sighting;
import org.ontobus.correlation.queries.values.Values;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Versions;
import org.ontobus.subscription.conditions.FilterFailure;

/** Gives each stream's events to the lanes that have not had them. */
final class Lanes implements Audience {
    private static final int MOST_MARKS = 100_000;

    /** All that comes of one batch is one transaction, so it is cut short after so many rows. */
    private static final int MOST_ROWS = 20_000;

    final Map<UUID, Lane> all = new LinkedHashMap<>();

    /** The events that could not be read or evaluated. */
    long skipped;

    /** How many the batch in hand has given. */
    int rows;

    private final Memory memory;
    private final Function<String, Evaluator> evaluators;
    private final Function<byte[], Sighting> opener;
    private final Supplier<UUID> ids;
    private final Map<String, First> marks = new LinkedHashMap<>();

    /** Where the first copy of an event was. */
    private record First(UUID source, long time) {}

    Lanes(
            Memory memory,
            Function<String, Evaluator> evaluators,
            Function<byte[], Sighting> opener,
            Supplier<UUID> ids) {
        this.memory = memory;
        this.evaluators = evaluators;
        this.opener = opener;
        this.ids = ids;
        for (byte[] stored : memory.under(Lane.LANES).values()) {
            Lane lane = new Lane(Values.read(stored, Lane.Stored.class), memory, evaluators);
            all.put(lane.id, lane);
        }
    }

    /** It must get a query at once. */
    Lane open(Map<UUID, Long> cursors, long clock, Map<String, byte[]> baselines, @Nullable UUID leavingFor) {
        Lane lane = new Lane(new Lane.Stored(ids.get(), cursors, clock, leavingFor), memory, evaluators);
        lane.evaluator.absorb(baselines);
        lane.save();
        all.put(lane.id, lane);
        return lane;
    }

    /** For a new query, which can go anywhere. */
    Lane any() {
        return moving().max(Comparator.comparingInt(lane -> lane.lodgers.size()))
                .orElseGet(() -> open(Map.of(), 0, Map.of(), null));
    }

    void closeIfEmpty(Lane lane) {
        if (lane.lodgers.isEmpty()) {
            all.remove(lane.id);
            lane.delete();
        }
    }

    Stream<Lane> moving() {
        return all.values().stream().filter(lane -> lane.leavingFor == null);
    }

    void advance(long time) {
        for (Lane lane : moving().toList()) {
            if (lane.evaluator.advance(time)) {
                lane.save();
            }
        }
    }

    @Override
    public boolean isEmpty() {
        return moving().findAny().isEmpty();
    }

    @Override
    public long position(UUID source) {
        return moving().mapToLong(lane -> lane.position(source)).min().orElse(Long.MAX_VALUE);
    }

    @Override
    public long needs(UUID source) {
        return all.values().stream()
                .mapToLong(lane -> lane.position(source))
                .min()
                .orElse(Long.MAX_VALUE);
    }

    @Override
    public void take(UUID source, SortedMap<Long, byte[]> events, long upTo, boolean patient) {
        List<Lane> lanes = moving().toList();
        long reached = upTo;
        rows = 0;
        for (Map.Entry<Long, byte[]> each : events.tailMap(position(source) + 1).entrySet()) {
            if (rows > MOST_ROWS) {
                reached = each.getKey() - 1;
                break;
            }
            try {
                give(lanes, source, each.getKey(), opener.apply(each.getValue()));
            } catch (RefusedException e) {
                if (Versions.isLater(e)) {
                    throw e;
                } else if (patient && e.code() == Code.UNKNOWN_TYPE) {
                    reached = each.getKey() - 1;
                    break;
                }
                skipped++;
            } catch (FilterFailure tooCostlyToRead) {
                skipped++;
            }
        }
        for (Lane lane : lanes) {
            if (reached > lane.position(source)) {
                lane.cursors.put(source, reached);
                lane.save();
            }
        }
    }

    private void give(List<Lane> lanes, UUID source, long time, Sighting seen) {
        if (!seen.mark().isEmpty()) {
            First here = new First(source, time);
            if (!marks.computeIfAbsent(seen.mark(), unused -> here).equals(here)) {
                return;
            } else if (marks.size() > MOST_MARKS) {
                marks.remove(marks.keySet().iterator().next());
            }
        }
        for (Lane lane : lanes) {
            if (time > lane.position(source)) {
                lane.evaluator.accept(seen.event(), seen.channel(), seen.stamps(), time);
            }
        }
    }
}
