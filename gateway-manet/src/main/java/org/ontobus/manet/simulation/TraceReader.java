package org.ontobus.manet.simulation;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/** Makes contacts of the lines of a trace, in whatever order they are. */
final class TraceReader {
    private static final String CHANGES = "seconds CONN a b up|down";
    private static final String SAMPLES = "seconds a b";
    private static final long SAMPLE_MICROS = 20_000_000;

    /** Two that were seen to meet and part within one tick of the recorder's clock did meet. */
    private static final long LEAST_MICROS = 1_000_000;

    /** The ONE simulator's events about messages, which it keeps in the same files. */
    private static final Set<String> OTHER_EVENTS = Set.of("C", "S", "DE", "A", "DR", "R");

    private static final Comparator<String> NAME_ORDER =
            Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

    /** For each pair, by time, how many more of its links came up than went down. */
    private final Map<List<String>, NavigableMap<Long, Integer>> changes = new HashMap<>();

    private TraceReader() {}

    static ContactTrace read(List<TraceLine> all) {
        List<TraceLine> lines = all.stream().dropWhile(TraceLine::isHeading).toList();
        if (!lines.isEmpty() && lines.size() < all.size()) {
            TraceLine heading = all.get(all.size() - lines.size() - 1);
            if (heading.putsTimeLater(lines.get(0))) {
                throw heading.refusal("the time must be the first column", CHANGES + ", or " + SAMPLES);
            }
        }
        boolean ofChanges = lines.stream().anyMatch(TraceLine::isChange);
        TraceReader reader = new TraceReader();
        lines.forEach(ofChanges ? reader::readChange : reader::readSample);
        ContactTrace trace = reader.trace();
        if (trace.contacts().isEmpty()) {
            String message = "the trace has no contacts";
            String allowed = CHANGES + ", or " + SAMPLES;
            throw all.isEmpty()
                    ? new RefusedException(Problem.of(Code.MISSING, message).withAllowed(allowed))
                    : all.get(0).refusal(message, allowed);
        }
        return trace;
    }

    private void readChange(TraceLine line) {
        if (OTHER_EVENTS.contains(line.field(1)) && line.fields().size() > 3) {
            return;
        }
        String state = line.field(4).toLowerCase(Locale.ROOT);
        if (!line.isChange() || !(state.equals("up") || state.equals("down"))) {
            throw line.refusal("this is no change of a link, as other lines are", CHANGES);
        }
        note(line, 2, line.micros(), state.equals("up") ? 1 : -1);
    }

    private void readSample(TraceLine line) {
        if (line.field(3).matches("(?i)up|down") || line.field(4).matches("(?i)up|down")) {
            throw line.refusal("a link goes up or down, but CONN does not follow the time", CHANGES);
        }
        note(line, 1, line.micros(), 1);
        note(line, 1, line.micros() + SAMPLE_MICROS, -1);
    }

    private void note(TraceLine line, int column, long micros, int change) {
        String one = line.field(column);
        String other = line.field(column + 1);
        if (one.isEmpty() || other.isEmpty()) {
            throw line.refusal("a contact needs two nodes", column == 1 ? SAMPLES : CHANGES);
        } else if (!one.equals(other)) {
            changes.computeIfAbsent(Stream.of(one, other).sorted(NAME_ORDER).toList(), unused -> new TreeMap<>())
                    .merge(micros, change, Integer::sum);
        }
    }

    private ContactTrace trace() {
        List<String> names = changes.keySet().stream()
                .flatMap(List::stream)
                .distinct()
                .sorted(NAME_ORDER)
                .toList();
        LongSummaryStatistics times = changes.values().stream()
                .flatMap(each -> each.keySet().stream())
                .mapToLong(Long::longValue)
                .summaryStatistics();
        List<ContactTrace.Contact> contacts = new ArrayList<>();
        changes.forEach((pair, steps) -> spans(steps, times.getMax())
                .forEach((from, until) -> contacts.add(new ContactTrace.Contact(
                        Collections.binarySearch(names, pair.get(0), NAME_ORDER),
                        Collections.binarySearch(names, pair.get(1), NAME_ORDER),
                        from - times.getMin(),
                        until - times.getMin()))));
        return new ContactTrace(names, contacts);
    }

    /** When one pair is in contact: ends by beginnings. */
    private static NavigableMap<Long, Long> spans(NavigableMap<Long, Integer> steps, long end) {
        // Where each up has its down, contacts that overlap add up. Else a down ends whatever there is.
        boolean paired = steps.values().stream().mapToInt(Integer::intValue).sum() == 0;
        NavigableMap<Long, Long> spans = new TreeMap<>();
        int open = 0;
        long since = 0;
        for (Map.Entry<Long, Integer> step : steps.entrySet()) {
            boolean wasOpen = open > 0;
            since = wasOpen ? since : step.getKey();
            open = Math.max(0, Math.min(open + step.getValue(), paired ? Integer.MAX_VALUE : 1));
            if (open == 0 && (wasOpen || step.getValue() == 0)) {
                add(spans, since, step.getKey());
            }
        }
        if (open > 0) {
            add(spans, since, end);
        }
        return spans;
    }

    private static void add(NavigableMap<Long, Long> spans, long from, long until) {
        Map.Entry<Long, Long> last = spans.lastEntry();
        spans.merge(
                last != null && last.getValue() >= from ? last.getKey() : from,
                until > from ? until : from + LEAST_MICROS,
                Math::max);
    }
}
