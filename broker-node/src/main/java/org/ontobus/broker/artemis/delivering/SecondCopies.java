package org.ontobus.broker.artemis.delivering;

import java.util.HexFormat;
import org.apache.activemq.artemis.core.postoffice.DuplicateIDCache;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.artemis.addressing.Addresses;

/**
 * Catches the second copy of a mesh's event, which another gateway has brought to this node or to any other. It does so where
 * the event is delivered, so no other node has to be up. The marks are in the journal, and are stored in the transaction
 * that delivers. Safe for any thread.
 */
public final class SecondCopies {
    /** How many of the latest marks a node keeps. */
    public static final int WINDOW = 100_000;

    private final ActiveMQServer server;
    private final Runnable count;

    public SecondCopies(ActiveMQServer server, Runnable count) {
        this.server = server;
        this.count = count;
    }

    /** Whether to deliver what has this mark. That of any other event is null, and always passes. */
    boolean isFirst(@Nullable String mark, @Nullable Transaction transaction) throws Exception {
        if (mark == null) {
            return true;
        }
        byte[] bytes = HexFormat.of().parseHex(mark);
        DuplicateIDCache marks = server.getPostOffice().getDuplicateIDCache(Addresses.MARKS);
        // Artemis' own test-and-set would doom the transaction, in which other lots of the event may be the first.
        synchronized (this) {
            if (!marks.contains(bytes)) {
                marks.addToCache(bytes, transaction, true);
                return true;
            }
        }
        count.run();
        return false;
    }
}
