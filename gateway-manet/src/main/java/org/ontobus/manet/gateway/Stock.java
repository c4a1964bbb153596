package org.ontobus.manet.gateway;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.host.Host;

/**
 * A bounded set of records on the shelf. The oldest of the lowest rank makes room. Its keys say all that the bound needs, so
 * a start reads no record.
 */
final class Stock {
    static final int MAX_RECORDS = 100_000;
    private static final Pattern KEY = Pattern.compile("(\\d\\d)-(\\p{XDigit}{12})-(\\d{1,9})-(\\p{XDigit}*)");

    private final Host host;
    private final String prefix;
    private final long maxBytes;
    private final String overflow;
    private final NavigableSet<Entry> entries =
            new TreeSet<>(Comparator.comparingInt(Entry::rank).thenComparingLong(Entry::number));
    private final Map<String, Entry> byTag = new HashMap<>();
    private long numbered;
    private long bytes;

    /** {@code tag} is hexadecimal digits by which it can be found, or empty. */
    record Entry(int rank, long number, int size, String tag) {}

    /** {@code overflow} is the reason under which drops are counted. */
    Stock(Host host, String prefix, long maxBytes, String overflow) {
        this.host = host;
        this.prefix = prefix;
        this.maxBytes = maxBytes;
        this.overflow = overflow;
        for (String key : host.shelf().keys(prefix)) {
            Matcher parts = KEY.matcher(key.substring(prefix.length()));
            if (parts.matches()) {
                note(new Entry(
                        Integer.parseInt(parts.group(1)),
                        Long.parseLong(parts.group(2), 16),
                        Integer.parseInt(parts.group(3)),
                        parts.group(4)));
            }
        }
    }

    /** Takes the place of any with its tag. It is false, and not counted, if there is no room without dropping a rank above {@code spare}. */
    boolean add(int rank, int spare, String tag, byte[] record) {
        Entry old = byTag.get(tag);
        if (old != null) {
            remove(old);
        }
        List<Entry> victims = new ArrayList<>();
        long excess = bytes + record.length - maxBytes;
        for (Iterator<Entry> lowest = entries.iterator();
                excess > 0 || entries.size() - victims.size() >= MAX_RECORDS; ) {
            Entry victim = lowest.hasNext() ? lowest.next() : null;
            if (victim == null || victim.rank > spare) {
                return false;
            }
            victims.add(victim);
            excess -= victim.size;
        }
        for (Entry victim : victims) {
            remove(victim);
            host.counters().drop(overflow);
        }
        Entry entry = new Entry(rank, numbered, record.length, tag);
        host.shelf().put(key(entry), record);
        note(entry);
        return true;
    }

    /** The oldest of this rank. */
    @Nullable
    Entry oldest(int rank) {
        Entry entry = entries.ceiling(new Entry(rank, 0, 0, ""));
        return entry != null && entry.rank == rank ? entry : null;
    }

    @Nullable
    Entry find(String tag) {
        return byTag.get(tag);
    }

    /** Null if the disk has lost it. */
    byte @Nullable [] read(Entry entry) {
        return host.shelf().get(key(entry));
    }

    void remove(Entry entry) {
        if (entries.remove(entry)) {
            byTag.remove(entry.tag, entry);
            bytes -= entry.size;
            host.shelf().remove(key(entry));
        }
    }

    int size() {
        return entries.size();
    }

    long bytes() {
        return bytes;
    }

    private void note(Entry entry) {
        entries.add(entry);
        if (!entry.tag.isEmpty()) {
            byTag.put(entry.tag, entry);
        }
        bytes += entry.size;
        numbered = Math.max(numbered, entry.number + 1);
    }

    private String key(Entry entry) {
        return String.format(
                Locale.ROOT, "%s%02d-%012x-%d-%s", prefix, entry.rank, entry.number, entry.size, entry.tag);
    }
}
