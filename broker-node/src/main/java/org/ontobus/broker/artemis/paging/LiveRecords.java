package org.ontobus.broker.artemis.paging;

import java.util.List;
import org.apache.activemq.artemis.core.journal.LoaderCallback;
import org.apache.activemq.artemis.core.journal.PreparedTransactionInfo;
import org.apache.activemq.artemis.core.journal.RecordInfo;
import org.apache.activemq.artemis.core.journal.TransactionFailureCallback;
import org.apache.activemq.artemis.utils.collections.LongHashSet;
import org.apache.activemq.artemis.utils.collections.SparseArrayLinkedList;
import org.jspecify.annotations.Nullable;

/**
 * Gathers a journal's records as it loads, and lets go of deleted ones on the way. Artemis keeps them until there are 20,000,
 * so a node could need more heap to start than it ever had in use.
 */
final class LiveRecords implements LoaderCallback {
    private static final long SWEEP_BYTES = 8 << 20;

    private final SparseArrayLinkedList<RecordInfo> committed;
    private final List<PreparedTransactionInfo> prepared;
    private final @Nullable TransactionFailureCallback failed;

    /** Never emptied, since an update can follow its record's deletion. */
    private final LongHashSet deleted = new LongHashSet();

    private long unswept;

    LiveRecords(
            SparseArrayLinkedList<RecordInfo> committed,
            List<PreparedTransactionInfo> prepared,
            @Nullable TransactionFailureCallback failed) {
        this.committed = committed;
        this.prepared = prepared;
        this.failed = failed;
    }

    @Override
    public void addRecord(RecordInfo record) {
        committed.add(record);
        unswept += record.data.length;
        if (unswept > SWEEP_BYTES) {
            sweep();
        }
    }

    @Override
    public void updateRecord(RecordInfo record) {
        addRecord(record);
    }

    @Override
    public void deleteRecord(long id) {
        deleted.add(id);
    }

    @Override
    public void addPreparedTransaction(PreparedTransactionInfo transaction) {
        prepared.add(transaction);
    }

    @Override
    public void failedTransaction(long id, List<RecordInfo> records, List<RecordInfo> deletions) {
        if (failed != null) {
            failed.failedTransaction(id, records, deletions);
        }
    }

    /** Must also come last. */
    void sweep() {
        committed.remove(record -> deleted.contains(record.id));
        unswept = 0;
    }
}
