package org.ontobus.broker.artemis.replaying;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.ontobus.broker.lifecycle.ActiveSet;
import org.ontobus.broker.lifecycle.Cursor;
import org.ontobus.broker.lifecycle.Wire;

/**
 * What this node owes one new subscription that starts with the active events. It is stored until that ends, so that nothing is replayed
 * twice:
 *
 * <pre>
 * record   home:16  queue:8  key:8  complete:1  since:8  passed:8  count:4  skipped:8...
 * </pre>
 */
final class Start {
    final Id id;
    final long key;

    /** Its {@code since} is 0 for a further part of a shared subscription, which is owed nothing. */
    final Cursor cursor;

    /** The other sources that have yet to finish, once they have been told. */
    final List<Latecomer> latecomers = new CopyOnWriteArrayList<>();

    /** Whether its subscription is known to exist. */
    volatile boolean posted;

    /** Whether its home has been told that the replay is over. */
    volatile boolean complete;

    boolean told;

    /** Its place in the journal, or 0 if it is not stored. */
    long record;

    /** The subscription's first part: its node, and the id of its queue there. */
    record Id(UUID home, long queue) {}

    Start(Id id, long key, long since, ActiveSet.Progress progress, ActiveSet active, Consumer<Start> wake) {
        this.id = id;
        this.key = key;
        cursor = active.begin(since, progress, () -> wake.accept(this));
    }

    static Start read(long record, ByteBuffer in, ActiveSet active, Consumer<Start> wake) {
        Id id = new Id(Wire.node(in), in.getLong());
        long key = in.getLong();
        boolean complete = in.get() != 0;
        Start start = new Start(
                id,
                key,
                in.getLong(),
                new ActiveSet.Progress(in.getLong(), Wire.list(in, ByteBuffer::getLong)),
                active,
                wake);
        start.complete = complete;
        start.record = record;
        return start;
    }

    byte[] write(ActiveSet.Progress progress, boolean over) {
        return new Wire()
                .node(id.home)
                .number(id.queue)
                .number(key)
                .small(over ? 1 : 0)
                .number(cursor.since())
                .number(progress.passed())
                .list(progress.skipped(), Wire::number)
                .done();
    }
}
