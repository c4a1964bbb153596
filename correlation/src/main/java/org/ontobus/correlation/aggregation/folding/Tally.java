package org.ontobus.correlation.aggregation.folding;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.coding.Decoder;
import org.ontobus.correlation.coding.Encoder;
import org.ontobus.correlation.rules.Finding;

/** What some alerts come to. Tallies merge, so that an alert can hold its share back while it is muted. */
final class Tally {
    private record Cause(long serial, String id) {}

    /** A kept value, with the time and the serial of the alert that had the say in it. */
    private record Held(Object value, long time, long serial) {
        boolean isBefore(Held other) {
            return time != other.time ? time < other.time : serial < other.serial;
        }
    }

    long count;
    long first = Long.MAX_VALUE;
    long last = Long.MIN_VALUE;
    double highest = Scale.UNRANKED;

    private final @Nullable Held[] kept;
    /** The latest, in order. */
    private final Deque<Cause> causes = new ArrayDeque<>(2);

    Tally(Plan plan) {
        kept = new Held[plan.kept().size()];
    }

    /** All that a duplicate does. */
    void hear(Notice report) {
        first = Math.min(first, report.start());
        last = Math.max(last, report.time());
        highest = Math.max(highest, report.rank());
    }

    void add(Notice report, Plan plan, Drops drops) {
        count++;
        hear(report);
        addCause(report);
        for (int i = 0; i < kept.length; i++) {
            Object values = report.kept().get(i);
            if (values != null) {
                Summary summary = plan.kept().get(i).summary();
                keep(i, new Held(summary.of(values), report.time(), report.serial()), summary, drops);
            }
        }
    }

    /** The report is the latest of all. */
    void addCause(Notice report) {
        if (causes.isEmpty() || causes.getLast().serial != report.serial()) {
            addCause(new Cause(report.serial(), report.id()));
        }
    }

    void merge(Tally other, Plan plan, Drops drops) {
        count += other.count;
        first = Math.min(first, other.first);
        last = Math.max(last, other.last);
        highest = Math.max(highest, other.highest);
        if (causes.isEmpty() || other.causes.isEmpty() || causes.getLast().serial < other.causes.getFirst().serial) {
            other.causes.forEach(this::addCause);
        } else {
            List<Cause> all = new ArrayList<>(causes);
            all.addAll(other.causes);
            all.sort(Comparator.comparingLong(Cause::serial));
            causes.clear();
            all.forEach(this::addCause);
        }
        for (int i = 0; i < kept.length; i++) {
            Held held = other.kept[i];
            if (held != null) {
                keep(i, held, plan.kept().get(i).summary(), drops);
            }
        }
    }

    @Nullable
    Object kept(int index) {
        Held held = kept[index];
        return held == null ? null : held.value;
    }

    List<String> causes() {
        return causes.stream().map(Cause::id).toList();
    }

    /** The latest of them all, in order. */
    static List<String> causesOf(List<Tally> tallies) {
        List<String> all = tallies.stream()
                .flatMap(tally -> tally.causes.stream())
                .distinct()
                .sorted(Comparator.comparingLong(Cause::serial))
                .map(Cause::id)
                .toList();
        return all.subList(Math.max(0, all.size() - Finding.MAX_CAUSES), all.size());
    }

    void write(Encoder out) {
        out.number(count).number(first).number(last).number(causes.size());
        causes.forEach(cause -> out.number(cause.serial).text(cause.id));
        Values.write(highest, out);
        for (Held held : kept) {
            Values.write(held == null ? null : held.value, out);
            if (held != null) {
                out.number(held.time).number(held.serial);
            }
        }
    }

    Tally read(Decoder in) {
        count = in.number();
        first = in.number();
        last = in.number();
        for (int i = in.count(); i > 0; i--) {
            causes.add(new Cause(in.number(), in.text()));
        }
        highest = Values.readNumber(in);
        for (int i = 0; i < kept.length; i++) {
            Object value = Values.read(in);
            kept[i] = value == null ? null : new Held(value, in.number(), in.number());
        }
        return this;
    }

    private void addCause(Cause cause) {
        if (causes.size() == Finding.MAX_CAUSES) {
            causes.removeFirst();
        }
        causes.add(cause);
    }

    private void keep(int index, Held next, Summary summary, Drops drops) {
        Held known = kept[index];
        Held result = next;
        if (known != null) {
            Held earlier = next.isBefore(known) ? next : known;
            Held later = next.isBefore(known) ? known : next;
            Held decisive = summary == Summary.LATEST ? later : earlier;
            result = new Held(summary.combine(earlier.value, later.value), decisive.time, decisive.serial);
        }
        if (summary == Summary.ALL && result.value instanceof List<?> all && all.size() > Summary.MAX_VALUES) {
            drops.count(Drops.Reason.VALUES, all.size() - Summary.MAX_VALUES);
            result = new Held(List.copyOf(all.subList(0, Summary.MAX_VALUES)), result.time, result.serial);
        }
        kept[index] = result;
    }
}
