package org.ontobus.broker.artemis.paging;

import java.util.List;
import org.apache.activemq.artemis.core.paging.PagingStore;
import org.apache.activemq.artemis.core.paging.cursor.PageSubscription;
import org.apache.activemq.artemis.core.paging.cursor.impl.PageCursorProviderImpl;
import org.apache.activemq.artemis.core.paging.impl.Page;
import org.apache.activemq.artemis.core.persistence.StorageManager;
import org.apache.activemq.artemis.utils.collections.LongHashSet;

/** The cursors of a store that pages. */
class Cursors extends PageCursorProviderImpl {
    Cursors(PagingStore store, StorageManager storage) {
        super(store, storage);
    }

    /**
     * With no cursor left, Artemis makes new pages and takes them away until no write is pending. It holds the lock that the write
     * needs, so it would never stop, and the sender would wait for ever.
     */
    @Override
    protected void cleanupRegularStream(
            List<Page> taken, LongHashSet takenIds, List<PageSubscription> cursors, long least, long first)
            throws Exception {
        if (cursors.isEmpty() && pagingStore.hasPendingIO()) {
            var unused = scheduleCleanup();
        } else {
            super.cleanupRegularStream(taken, takenIds, cursors, least, first);
        }
    }
}
