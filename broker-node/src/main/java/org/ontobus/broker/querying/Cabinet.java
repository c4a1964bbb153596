package org.ontobus.broker.querying;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.ontobus.broker.correlating.Transport;
import org.ontobus.correlation.queries.keeping.Memory;

/** Stores the queries' memory as a log of its changes, which is written anew once most of it is outdated. Used by one thread. */
final class Cabinet {
    private static final int PIECE_BYTES = 4 << 20;

    /** Artemis keeps a small record on the heap, and a large one in a file. */
    private static final int LARGEST_ON_HEAP = 64 << 10;

    private static final int RECORD_BYTES = 1024;
    private static final int SLACK_BYTES = 2 << 20;

    final Memory memory = new Memory();

    private final Conveyor conveyor;
    private final List<Transport.LogRecord> records;
    private long logged;
    private long next;

    Cabinet(Conveyor conveyor) {
        this.conveyor = conveyor;
        records = new ArrayList<>(conveyor.records());
        records.sort(Comparator.comparingLong(record -> record.span().first()));
        for (Transport.LogRecord record : records) {
            memory.restore(record.read());
            logged += RECORD_BYTES + record.size();
            next = record.span().first() + 1;
        }
    }

    /** Within the conveyor's transaction. If that fails, this is of no more use. */
    void save() {
        boolean anew = logged > 2 * memory.bytes() + SLACK_BYTES;
        if (anew) {
            records.forEach(conveyor::delete);
            records.clear();
            logged = 0;
        }
        for (byte[] piece : anew ? memory.takeAll(PIECE_BYTES) : memory.takeChanges(PIECE_BYTES)) {
            records.add(conveyor.write(next++, piece, piece.length <= LARGEST_ON_HEAP));
            logged += RECORD_BYTES + piece.length;
        }
    }
}
