package org.ontobus.correlation.running;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.coding.Decoder;
import org.ontobus.correlation.coding.Encoder;
import org.ontobus.correlation.rules.Finding;
import org.ontobus.ontology.events.Digest;
import org.ontobus.ontology.events.Life;

/**
 * Gives derived events their identities. One is a digest of the rule's name and of what was found, so a run that is
 * repeated gives the same, even if its input gets other identities or is timed otherwise. Findings that are alike in
 * all of that are counted apart.
 */
final class Namer {
    private static final String PREFIX = "urn:ontobus:derived:";
    private static final int MAX_COUNTED = 10_000;

    /** What naming one finding changed. It is logged, since a replay may find other things while it warms up. */
    record Naming(long end, long likeness) {}

    private final String rule;
    private final Map<Long, Integer> counts = new HashMap<>();
    private long latest = Long.MIN_VALUE;

    /** How often {@link #counts} has overflowed at the latest time. */
    private long round;

    Namer(String rule) {
        this.rule = rule;
    }

    String name(Finding finding, Consumer<Naming> log) {
        Finding.Revision revision = finding.revision();
        if (revision != null) {
            return of(rule, revision.series(), revision.number());
        }
        Digest digest = new Digest().add(rule).add(finding.type()).add(finding.start() + " " + finding.end());
        add(digest, finding.values());
        if (finding.end() < latest) {
            // Its like may have been found before, and is no longer counted.
            add(digest.add(Long.toString(finding.at())), finding.causes());
        }
        String hex = digest.hex(32);
        Naming naming = new Naming(finding.end(), Long.parseUnsignedLong(hex, 0, 16, 16));
        log.accept(naming);
        int count = note(naming);
        return PREFIX
                + (count == 1 && round == 0
                        ? hex
                        : new Digest().add(hex).add(round + " " + count).hex(32));
    }

    /** That of a revision follows from its place alone, so that the next can name it. */
    static String of(String rule, String series, long number) {
        return PREFIX
                + new Digest().add(rule).add(series).add(Long.toString(number)).hex(32);
    }

    /** What a revision ends, and when it lapses. */
    static Life life(String rule, String site, Finding.Revision revision) {
        List<String> last = revision.number() > 1
                ? List.of(at(site, of(rule, revision.series(), revision.number() - 1)))
                : List.of();
        return revision.expires() == null
                ? new Life(null, List.of(), last)
                : new Life(revision.expires(), last, List.of());
    }

    /** Sets an identity apart from the same one at another site, unless the site is empty. */
    static String at(String site, String id) {
        return site.isEmpty() ? id : PREFIX + new Digest().add(id).add(site).hex(32);
    }

    /** Returns how many of its like there have been. */
    int note(Naming naming) {
        if (naming.end > latest) {
            latest = naming.end;
            round = 0;
            counts.clear();
        } else if (counts.size() >= MAX_COUNTED) {
            round++;
            counts.clear();
        }
        return counts.merge(naming.likeness, 1, Integer::sum);
    }

    void write(Encoder out) {
        out.number(latest).number(round).number(counts.size());
        counts.forEach((likeness, count) -> out.number(likeness).number(count));
    }

    void read(Decoder in) {
        latest = in.number();
        round = in.number();
        for (int left = in.count(); left > 0; left--) {
            counts.put(in.number(), (int) in.number());
        }
    }

    private static void add(Digest digest, @Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            Map<String, Object> sorted = new TreeMap<>();
            map.forEach((name, item) -> {
                if (item != null) {
                    sorted.put(String.valueOf(name), item);
                }
            });
            digest.add("{" + sorted.size());
            sorted.forEach((name, item) -> add(digest.add(name), item));
        } else if (value instanceof Collection<?> items) {
            digest.add("[" + items.size());
            items.forEach(item -> add(digest, item));
        } else if (value != null && value.getClass().isArray()) {
            int length = java.lang.reflect.Array.getLength(value);
            digest.add("[" + length);
            IntStream.range(0, length).forEach(i -> add(digest, java.lang.reflect.Array.get(value, i)));
        } else if (value instanceof Double || value instanceof Float) {
            // A sum that a replay built up anew differs in its last bits, and Java's versions print doubles
            // differently.
            digest.add("#" + Float.floatToIntBits(((Number) value).floatValue()));
        } else {
            digest.add("=" + value);
        }
    }
}
