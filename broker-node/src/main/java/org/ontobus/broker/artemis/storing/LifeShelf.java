package org.ontobus.broker.artemis.storing;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import javax.transaction.xa.Xid;
import org.apache.activemq.artemis.api.core.ActiveMQBuffer;
import org.apache.activemq.artemis.core.journal.EncodingSupport;
import org.apache.activemq.artemis.core.journal.RecordInfo;
import org.apache.activemq.artemis.core.persistence.StorageManager;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.artemis.paging.Storage;
import org.ontobus.ontology.problems.Versions;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps what a node knows of events' lives as records of its own type in Artemis' message journal, so that they share a transaction
 * with events. A message would do that too, but takes a kilobyte of heap. Safe for any thread.
 *
 * <pre>
 * part   format:1  kind:1  record:8  index:4  count:4  bytes
 * </pre>
 *
 * A record that is larger than the journal's buffer has several parts, of which the first has its id.
 */
public final class LifeShelf {
    /** Far from the numbers that Artemis gives its own types. */
    public static final byte TYPE = 111;

    private static final byte FORMAT = 1;
    private static final int HEADER_BYTES = 18;
    private static final int PART_BYTES = 256 << 10;
    private static final Logger LOG = LoggerFactory.getLogger(LifeShelf.class);

    private final ActiveMQServer server;
    private final Map<Long, List<Long>> furtherParts = new ConcurrentHashMap<>();
    private final List<RecordInfo> loaded = new ArrayList<>();

    /** In their stored order. */
    public enum Kind {
        ACTIVE,
        ENDING,
        SPARE,
        GOT,
        START,
        HOLD
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record Part(byte[] header, byte[] bytes, int from, int to) implements EncodingSupport {
        @Override
        public int getEncodeSize() {
            return header.length + to - from;
        }

        @Override
        public void encode(ActiveMQBuffer out) {
            out.writeBytes(header);
            out.writeBytes(bytes, from, to - from);
        }

        @Override
        public void decode(ActiveMQBuffer in) {
            throw new UnsupportedOperationException("parts are read as bytes");
        }
    }

    /** Before the server starts. */
    public LifeShelf(ActiveMQServer server) {
        this.server = server;
        server.registerRecordsLoader(record -> {
            if (record.userRecordType == TYPE) {
                synchronized (loaded) {
                    loaded.add(record);
                }
            }
        });
    }

    /** Hands over the records of one kind that the journal held at the start, oldest first. */
    public void load(Kind kind, BiConsumer<Long, ByteBuffer> reader) {
        load(loaded, kind, reader);
    }

    /** Reads what one XA transaction had stored when it was prepared. */
    public interface Prepared {
        void load(Kind kind, BiConsumer<Long, ByteBuffer> reader);
    }

    /** Hands over the transactions that were prepared before the start, and are still to be decided. */
    public void loadPrepared(BiConsumer<Transaction, Prepared> taker) {
        for (Xid xid : server.getResourceManager().getPreparedTransactions()) {
            Transaction transaction = server.getResourceManager().getTransaction(xid);
            List<RecordInfo> parts = new ArrayList<>(((Storage) server.getStorageManager()).takePrepared(transaction));
            taker.accept(transaction, (kind, reader) -> load(parts, kind, reader));
        }
    }

    private void load(List<RecordInfo> parts, Kind kind, BiConsumer<Long, ByteBuffer> reader) {
        NavigableMap<Long, List<RecordInfo>> records = new TreeMap<>();
        synchronized (loaded) {
            for (RecordInfo part : parts) {
                Versions.require("what is stored of the active events", part.data[0] & 0xff, FORMAT);
                if (part.data[1] == code(kind)) {
                    records.computeIfAbsent(ByteBuffer.wrap(part.data).getLong(2), unused -> new ArrayList<>(1))
                            .add(part);
                }
            }
            parts.removeIf(part -> part.data[1] == code(kind));
        }
        while (!records.isEmpty()) {
            Map.Entry<Long, List<RecordInfo>> next = records.pollFirstEntry();
            read(next.getKey(), next.getValue(), reader);
        }
    }

    /** An id for a record, higher than all before it. */
    public long next() {
        return server.getStorageManager().generateID();
    }

    /** Without a transaction it is stored before anything that this thread's client is told next. */
    public void put(long record, Kind kind, byte[] bytes, @Nullable Transaction transaction) throws Exception {
        StorageManager storage = server.getStorageManager();
        int count = Math.max(1, (bytes.length + PART_BYTES - 1) / PART_BYTES);
        List<Long> further = new ArrayList<>(0);
        for (int index = 0; index < count; index++) {
            long id = index == 0 ? record : next();
            Part part = new Part(
                    ByteBuffer.allocate(HEADER_BYTES)
                            .put(FORMAT)
                            .put(code(kind))
                            .putLong(record)
                            .putInt(index)
                            .putInt(count)
                            .array(),
                    bytes,
                    index * PART_BYTES,
                    Math.min(bytes.length, (index + 1) * PART_BYTES));
            if (transaction == null) {
                storage.getMessageJournal().appendAddRecord(id, TYPE, part, true, storage.getContext());
            } else {
                storage.getMessageJournal().appendAddRecordTransactional(transaction.getID(), id, TYPE, part);
                transaction.setContainsPersistent();
            }
            if (index > 0) {
                further.add(id);
            }
        }
        if (!further.isEmpty()) {
            furtherParts.put(record, further);
        }
    }

    /** Forgets a record whose transaction was rolled back. */
    public void abandon(long record) {
        furtherParts.remove(record);
    }

    /** Only once it is committed. A crash may bring it back, and the next start then finds it needless again. */
    public void delete(long record) {
        erase(record);
        Objects.requireNonNullElse(furtherParts.remove(record), List.<Long>of()).forEach(this::erase);
    }

    /** A record of which a crash has left only some parts was not yet stored, or was being deleted. */
    private void read(long record, List<RecordInfo> parts, BiConsumer<Long, ByteBuffer> reader) {
        if (parts.size() != ByteBuffer.wrap(parts.get(0).data).getInt(HEADER_BYTES - Integer.BYTES)) {
            parts.forEach(part -> erase(part.id));
            return;
        }
        parts.sort(Comparator.comparingLong(part -> part.id));
        ByteBuffer whole = ByteBuffer.allocate(
                parts.stream().mapToInt(part -> part.data.length - HEADER_BYTES).sum());
        parts.forEach(part -> whole.put(part.data, HEADER_BYTES, part.data.length - HEADER_BYTES));
        if (parts.size() > 1) {
            furtherParts.put(record, parts.stream().skip(1).map(part -> part.id).toList());
        }
        reader.accept(record, whole.flip());
    }

    private void erase(long id) {
        try {
            server.getStorageManager().getMessageJournal().tryAppendDeleteRecord(id, (unused, found) -> {}, false);
        } catch (Exception e) {
            if (server.isActive()) {
                LOG.warn("a record of an event's life could not be deleted, and stays until the next start", e);
            }
        }
    }

    private static byte code(Kind kind) {
        return (byte) Arrays.asList(Kind.values()).indexOf(kind);
    }
}
