package org.ontobus.broker.correlating;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.ontobus.ontology.problems.Versions;

/**
 * The log of one deployment, as records. Each transaction adds one, with all its entries. The newest records are on
 * the heap, and are joined whenever they get many; once they are large enough, they are joined into one that is not.
 *
 * <pre>
 * record   format:1  (position:8  length:4  entry)*
 * </pre>
 */
final class StoredLog {
    private static final byte FORMAT = 1;
    private static final int ENTRY_HEAD_BYTES = Long.BYTES + Integer.BYTES;
    private static final int MAX_HEAP_BYTES = 256 << 10;
    private static final int MAX_HEAP_RECORDS = 64;

    final long deployment;
    private final String rule;
    private final Deque<Transport.LogRecord> records = new ArrayDeque<>();
    private final Deque<Entry> unwritten = new ArrayDeque<>();
    private long neededFrom;

    @SuppressWarnings("ArrayRecordComponent")
    private record Entry(long position, byte[] bytes) {}

    StoredLog(String rule, long deployment, Collection<Transport.LogRecord> stored) {
        this.rule = rule;
        this.deployment = deployment;
        stored.stream()
                .sorted(Comparator.comparingLong(record -> record.span().first()))
                .forEach(records::add);
    }

    /** Oldest first. One record at a time is read. */
    Iterator<byte[]> entries() {
        Iterator<Transport.LogRecord> rest = List.copyOf(records).iterator();
        return new Iterator<>() {
            private Iterator<Entry> current = Collections.emptyIterator();

            @Override
            public boolean hasNext() {
                while (!current.hasNext() && rest.hasNext()) {
                    current = unpack(rest.next()).iterator();
                }
                return current.hasNext();
            }

            @Override
            public byte[] next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return current.next().bytes;
            }
        };
    }

    void append(long position, byte[] entry) {
        unwritten.add(new Entry(position, entry));
    }

    /** A record stays for as long as its last entry is needed. */
    void trim(long before, Transport.Work work) {
        neededFrom = before;
        while (!records.isEmpty() && records.getFirst().span().last() < before) {
            work.delete(records.removeFirst());
        }
        while (!unwritten.isEmpty() && unwritten.getFirst().position < before) {
            unwritten.removeFirst();
        }
    }

    void clear(Transport.Work work) {
        trim(Long.MAX_VALUE, work);
        neededFrom = 0;
    }

    void write(Transport.Work work) {
        if (unwritten.isEmpty()) {
            return;
        }
        List<Transport.LogRecord> onHeap = new ArrayList<>();
        for (var newest = records.descendingIterator(); newest.hasNext(); ) {
            Transport.LogRecord record = newest.next();
            if (!record.isOnHeap()) {
                break;
            }
            onHeap.add(record);
        }
        long size = onHeap.stream().mapToLong(Transport.LogRecord::size).sum() + unwrittenBytes();
        if (size > MAX_HEAP_BYTES || onHeap.size() >= MAX_HEAP_RECORDS) {
            onHeap.forEach(newest -> takeBack(records.removeLast(), work));
        }
        ByteBuffer out = ByteBuffer.allocate(Math.toIntExact(unwrittenBytes())).put(FORMAT);
        unwritten.forEach(
                entry -> out.putLong(entry.position).putInt(entry.bytes.length).put(entry.bytes));
        Transport.Span span =
                new Transport.Span(rule, deployment, unwritten.getFirst().position, unwritten.getLast().position);
        records.add(work.write(span, out.array(), out.capacity() <= MAX_HEAP_BYTES));
        unwritten.clear();
    }

    private void takeBack(Transport.LogRecord newest, Transport.Work work) {
        List<Entry> entries = unpack(newest);
        for (int i = entries.size() - 1; i >= 0 && entries.get(i).position >= neededFrom; i--) {
            unwritten.addFirst(entries.get(i));
        }
        work.delete(newest);
    }

    private long unwrittenBytes() {
        return 1
                + unwritten.stream()
                        .mapToLong(entry -> ENTRY_HEAD_BYTES + entry.bytes.length)
                        .sum();
    }

    private List<Entry> unpack(Transport.LogRecord record) {
        ByteBuffer in = ByteBuffer.wrap(record.read());
        Versions.require("the log of the rule " + rule, in.get() & 0xff, FORMAT);
        List<Entry> entries = new ArrayList<>();
        while (in.hasRemaining()) {
            Entry entry = new Entry(in.getLong(), new byte[in.getInt()]);
            in.get(entry.bytes);
            entries.add(entry);
        }
        return entries;
    }
}
