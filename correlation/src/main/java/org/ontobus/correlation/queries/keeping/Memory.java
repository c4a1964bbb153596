package org.ontobus.correlation.queries.keeping;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.coding.Decoder;
import org.ontobus.correlation.coding.Encoder;

/**
 * Values by key, in order, which tell what has changed so that it can be stored. The keys are a stored format. Used by one thread.
 *
 * <pre>
 * changes   format  (key  present  [value])...
 * </pre>
 */
public final class Memory {
    private static final int FORMAT = 1;

    /** What an entry weighs beside its key and value. */
    private static final int ENTRY_BYTES = 96;

    private final NavigableMap<String, byte[]> values = new TreeMap<>();

    /** The keys that have changed, and whether each is stored, since what comes and goes in between need never be. */
    private final Map<String, Boolean> changed = new HashMap<>();

    private long bytes;

    /** A number that is not negative, as a part of a key that sorts by it. */
    public static String hex(long number) {
        return HexFormat.of().toHexDigits(number);
    }

    public static long weigh(String key, byte[] value) {
        return ENTRY_BYTES + (long) key.length() + value.length;
    }

    public byte @Nullable [] get(String key) {
        return values.get(key);
    }

    public void put(String key, byte[] value) {
        changed.putIfAbsent(key, set(key, value));
    }

    public void remove(String key) {
        if (set(key, null)) {
            changed.putIfAbsent(key, true);
        }
    }

    /** A view of all whose keys start so. */
    public NavigableMap<String, byte[]> under(String prefix) {
        return Collections.unmodifiableNavigableMap(
                values.subMap(prefix, true, prefix + Character.MAX_VALUE + Character.MAX_VALUE, false));
    }

    /** A copy of those, without that start. */
    public Map<String, byte[]> extract(String prefix) {
        Map<String, byte[]> found = new HashMap<>();
        under(prefix).forEach((key, value) -> found.put(key.substring(prefix.length()), value));
        return found;
    }

    public void removeUnder(String prefix) {
        List.copyOf(under(prefix).keySet()).forEach(this::remove);
    }

    /** About how much it holds. */
    public long bytes() {
        return bytes;
    }

    /** What has changed since this was last called, in pieces of about so many bytes. */
    public List<byte[]> takeChanges(int pieceBytes) {
        List<byte[]> pieces = write(
                changed.entrySet().stream()
                        .filter(each -> each.getValue() || values.containsKey(each.getKey()))
                        .map(Map.Entry::getKey),
                pieceBytes);
        changed.clear();
        return pieces;
    }

    /** The changes that make an empty one like this. */
    public List<byte[]> takeAll(int pieceBytes) {
        changed.clear();
        return write(values.keySet().stream(), pieceBytes);
    }

    /** Makes changes that were stored. */
    public void restore(byte[] changes) {
        Decoder in = new Decoder(changes).version(FORMAT, "what is stored for the queries");
        while (!in.atEnd()) {
            set(in.text(), in.flag() ? in.bytes() : null);
        }
    }

    private List<byte[]> write(Stream<String> keys, int pieceBytes) {
        List<byte[]> pieces = new ArrayList<>();
        for (Iterator<String> each = keys.iterator(); each.hasNext(); ) {
            Encoder out = new Encoder().number(FORMAT);
            while (each.hasNext() && out.size() < pieceBytes) {
                String key = each.next();
                byte[] value = values.get(key);
                out.text(key).flag(value != null);
                if (value != null) {
                    out.bytes(value);
                }
            }
            pieces.add(out.toBytes());
        }
        return pieces;
    }

    /** Returns whether it had a value. */
    private boolean set(String key, byte @Nullable [] value) {
        byte[] before = value == null ? values.remove(key) : values.put(key, value);
        bytes += (value == null ? 0 : weigh(key, value)) - (before == null ? 0 : weigh(key, before));
        return before != null;
    }
}
