package org.ontobus.broker.artemis.paging;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.apache.activemq.artemis.core.journal.RecordInfo;
import org.apache.activemq.artemis.utils.collections.SparseArrayLinkedList;
import org.junit.jupiter.api.Test;

class LiveRecordsTest {
    @Test
    void deletedRecordsGoOnTheWayAndTheOthersKeepTheirOrder() {
        SparseArrayLinkedList<RecordInfo> committed = new SparseArrayLinkedList<>();
        LiveRecords records = new LiveRecords(committed, new ArrayList<>(), null);
        byte[] megabyte = new byte[1 << 20];
        long most = 0;
        for (long id = 0; id < 1000; id++) {
            records.addRecord(new RecordInfo(id, (byte) 1, megabyte, false, false, (short) 0));
            if (id % 400 != 7) {
                records.deleteRecord(id);
            }
            most = Math.max(most, committed.size());
        }
        records.updateRecord(new RecordInfo(0, (byte) 2, new byte[0], true, false, (short) 0));
        records.updateRecord(new RecordInfo(7, (byte) 2, new byte[0], true, false, (short) 0));
        records.sweep();

        List<Long> left = new ArrayList<>();
        committed.clear(record -> left.add(record.id));
        assertThat(left).containsExactly(7L, 407L, 807L, 7L);
        assertThat(most).isLessThan(20);
    }
}
