package org.ontobus.correlation.aggregation.folding;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A rule's silences: those of its file, and those that were added live. */
final class Silences {
    static final int MAX_LIVE = 1000;

    private record Entry(Silence silence, Predicate<Alert.Likeness> mutes) {}

    private final Plan plan;
    private final Map<String, Entry> all = new LinkedHashMap<>();
    private List<Entry> active = List.of();

    /** The number in the id of the latest that was added live. */
    long added;

    Silences(Plan plan) {
        this.plan = plan;
        plan.silences().forEach(this::add);
    }

    /** It holds from the next {@link #update}. Throws a {@link RefusedException} if its selector is wrong. */
    void add(Silence silence) {
        all.put(
                silence.id(),
                new Entry(
                        silence,
                        silence.isLive() ? LabelFilter.of(silence.where(), plan) : alert -> alert.is(silence.mask())));
    }

    /** Leaves those that were given only a length with as much of it as they had by the time of day. */
    void moveToClock(long aheadMillis) {
        all.replaceAll((id, entry) -> new Entry(entry.silence.onClock(aheadMillis), entry.mutes));
    }

    void remove(String id) {
        all.remove(id);
    }

    List<Silence> list() {
        return all.values().stream().map(Entry::silence).toList();
    }

    int size() {
        return all.size();
    }

    Predicate<Alert.Likeness> filter(Silence silence) {
        return requireNonNull(all.get(silence.id())).mutes;
    }

    boolean mutes(Alert.Likeness alert) {
        for (int i = 0; i < active.size(); i++) {
            if (active.get(i).mutes.test(alert)) {
                return true;
            }
        }
        return false;
    }

    /** Starts and ends those whose time has come, and gives their filters. */
    List<Predicate<Alert.Likeness>> update(long now) {
        all.values().removeIf(entry -> entry.silence.until() <= now);
        Set<Entry> before = Set.copyOf(active);
        active = all.values().stream()
                .filter(entry -> entry.silence.holdsAt(now))
                .toList();
        Set<Entry> after = Set.copyOf(active);
        return Stream.concat(before.stream(), after.stream())
                .filter(entry -> before.contains(entry) != after.contains(entry))
                .map(Entry::mutes)
                .toList();
    }

    long nextChange(long now) {
        return list().stream()
                .mapToLong(silence -> silence.nextChange(now))
                .min()
                .orElse(Plan.NEVER);
    }
}
