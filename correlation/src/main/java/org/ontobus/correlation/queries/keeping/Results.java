package org.ontobus.correlation.queries.keeping;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.queries.language.Retention;
import org.ontobus.correlation.queries.values.Ranked;

/** The rows that one query keeps. They lie in the memory, and only their order is held here. Used by one thread. */
public final class Results {
    /** So that a query can always be handed on, and its rows be read, in one piece. */
    public static final int MOST_BYTES = 8 << 20;

    /** How the keys of rows start, within a query's. */
    public static final String KEPT = "r/";

    private final Memory memory;
    private final String prefix;
    private final Retention retention;
    private final Room room;

    /** The best first. Within a window a row may get to the top later, so there more are kept, and none is here. */
    private final NavigableSet<Placed> top;

    private int count;
    private long bytes;
    private long dropped;
    private int weedAt;

    private record Placed(Ranked rank, String mark) {}

    /** What all the queries of a node share. When it is full, those give way that have more than their part. */
    public static final class Room {
        private final long most;
        private long used;
        private int users;

        public Room(long most) {
            this.most = most;
        }

        public void join() {
            users++;
        }

        /** For a query that has so many bytes of it. */
        public void leave(long bytes) {
            users--;
            used -= bytes;
        }

        public void use(long bytes) {
            used += bytes;
        }

        /** Whether a query that has so many bytes must give way. */
        public boolean isExceededBy(long bytes) {
            return bytes > MOST_BYTES || (used > most && bytes > most / users);
        }
    }

    /** Takes up the rows that the memory has for the query. */
    public Results(Memory memory, String query, Retention retention, Room room) {
        this.memory = memory;
        this.prefix = query + KEPT;
        this.retention = retention;
        this.room = room;
        Comparator<Ranked> order =
                retention.order() == Retention.Order.LOWEST ? Comparator.naturalOrder() : Comparator.reverseOrder();
        top = new TreeSet<>(Comparator.comparing(Placed::rank, order).thenComparing(Placed::mark));
        room.join();
        memory.extract(prefix).forEach((mark, row) -> count(mark, row, isTop() ? Row.of(mark, row) : null));
        trim();
    }

    /** A row that it has already is not kept twice. */
    public void add(Row row) {
        boolean ranked = retention.order() != Retention.Order.LATEST;
        if (retention.rows() == 0 || (ranked && row.rank().isNull())) {
            return;
        }
        String mark = row.mark();
        boolean outranked = isTop() && count >= retention.rows() && top.higher(place(row, mark)) == null;
        if (outranked || memory.get(prefix + mark) != null) {
            return;
        }
        byte[] stored = row.toBytes();
        memory.put(prefix + mark, stored);
        count(mark, stored, row);
        trim();
    }

    private void trim() {
        boolean all = retention.order() != Retention.Order.LATEST && !isTop();
        if (all && count > Math.max(weedAt, retention.rows())) {
            weed();
            weedAt = count + count / 4;
        }
        while (count > (all ? Retention.MOST_ROWS : retention.rows())) {
            evict();
            dropped += all || !retention.asked() ? 1 : 0;
        }
        for (; count > 0 && room.isExceededBy(bytes); dropped++) {
            evict();
        }
    }

    /** Lets go of the rows that can never get to the top, because enough better ones stay in the window for longer. */
    private void weed() {
        NavigableSet<Placed> best = new TreeSet<>(top.comparator());
        for (String key : List.copyOf(memory.under(prefix).descendingKeySet())) {
            String mark = key.substring(prefix.length());
            Placed placed = place(Row.of(mark, requireNonNull(memory.get(key))), mark);
            best.add(placed);
            if (best.size() > retention.rows() && placed.equals(best.pollLast())) {
                remove(mark);
            }
        }
    }

    /** Lets go of the rows that have left the window. */
    public void expire(long nowMicros) {
        long oldest = nowMicros - retention.window().toMillis() * 1000;
        while (!retention.window().isZero() && count > 0 && Row.timeIn(first()) < oldest) {
            evict();
        }
    }

    /** The oldest first, or the best. */
    public List<Row> rows(long nowMicros) {
        expire(nowMicros);
        Stream<Row> rows = memory.under(prefix).entrySet().stream()
                .map(each -> Row.of(each.getKey().substring(prefix.length()), each.getValue()));
        if (retention.order() == Retention.Order.LATEST) {
            return rows.toList();
        }
        NavigableMap<Placed, Row> ranked = new TreeMap<>(top.comparator());
        rows.forEach(row -> ranked.put(place(row, row.mark()), row));
        return ranked.values().stream().limit(retention.rows()).toList();
    }

    /** Whether it has rows that it was asked to keep for some time yet. */
    public boolean hasWindowOpen() {
        return !retention.window().isZero() && count > 0;
    }

    public int count() {
        return Math.min(count, retention.rows());
    }

    /** How many rows it has had no room for. */
    public long dropped() {
        return dropped;
    }

    /** Gives up its part of the room. The rows stay in the memory. */
    public void close() {
        room.leave(bytes);
    }

    private boolean isTop() {
        return retention.order() != Retention.Order.LATEST && retention.window().isZero();
    }

    private static Placed place(Row row, String mark) {
        return new Placed(new Ranked(row.rank()), mark);
    }

    private void count(String mark, byte[] stored, @Nullable Row row) {
        if (row != null && isTop()) {
            top.add(place(row, mark));
        }
        weigh(1, mark, stored);
    }

    private void evict() {
        remove(isTop() ? requireNonNull(top.pollLast()).mark : first());
    }

    private void remove(String mark) {
        weigh(-1, mark, requireNonNull(memory.get(prefix + mark)));
        memory.remove(prefix + mark);
    }

    private String first() {
        return memory.under(prefix).firstKey().substring(prefix.length());
    }

    private void weigh(int sign, String mark, byte[] stored) {
        long weight = sign * (prefix.length() + Memory.weigh(mark, stored));
        count += sign;
        bytes += weight;
        room.use(weight);
    }
}
