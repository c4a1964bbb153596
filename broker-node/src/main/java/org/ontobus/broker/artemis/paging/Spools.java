package org.ontobus.broker.artemis.paging;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.filter.Filter;
import org.apache.activemq.artemis.core.paging.PagingManager;
import org.apache.activemq.artemis.core.paging.PagingStore;
import org.apache.activemq.artemis.core.paging.PagingStoreFactory;
import org.apache.activemq.artemis.core.paging.cursor.PageCursorProvider;
import org.apache.activemq.artemis.core.paging.cursor.PageSubscription;
import org.apache.activemq.artemis.core.paging.cursor.impl.PageCursorProviderImpl;
import org.apache.activemq.artemis.core.paging.impl.PagingStoreFactoryNIO;
import org.apache.activemq.artemis.core.paging.impl.PagingStoreImpl;
import org.apache.activemq.artemis.core.persistence.StorageManager;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.settings.HierarchicalRepository;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;
import org.apache.activemq.artemis.utils.actors.ArtemisExecutor;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.events.Digest;

/**
 * Pages by subscription. Artemis pages by address, so one stuck queue would send the events of all on its topic through the disk, and
 * each of those would read past all the others'. Here a topic's store never pages, and a queue that lags gets a store apart, in which
 * Artemis' own paging then works as ever. Safe for any thread.
 *
 * <p>Each such store holds a file open and is synced on its own, so only so many queues get one to themselves. The rest, and the many
 * small backlogs that a full heap pushes out, share one with the other laggards on their topic. A store's name says whose it is, so
 * nothing else needs to be stored.
 */
public final class Spools {
    /** The stores' names are below this. */
    public static final String NAMES = "ontobus.spool";

    private static final int MOST_OWN = 64;
    /** A consumer that is no further behind is taken to keep up, also on a full heap. */
    private static final long SMALL_BYTES = 256 << 10;

    private final ActiveMQServer server;
    private final Predicate<SimpleString> isTopic;
    private final long pageAfter;
    /** The stores that were on the disk at the start. */
    private final Set<SimpleString> found = ConcurrentHashMap.newKeySet();

    private final Set<SimpleString> own = ConcurrentHashMap.newKeySet();
    private final Set<SimpleString> shared = ConcurrentHashMap.newKeySet();
    private final Set<SimpleString> abandoned = ConcurrentHashMap.newKeySet();

    /** The queues in the journal, until it has been read. */
    private volatile Map<Long, Spool> loading = new ConcurrentHashMap<>();

    public Spools(ActiveMQServer server, Predicate<SimpleString> isTopic, long pageAfter) {
        this.server = server;
        this.isTopic = isTopic;
        this.pageAfter = pageAfter;
    }

    /** What makes the stores, in place of Artemis' own. */
    public PagingStoreFactory factory(PagingStoreFactory stock) {
        return new Factory((PagingStoreFactoryNIO) stock);
    }

    /** Whether a queue has its cursor there. */
    public boolean isInUse(SimpleString store) {
        return own.contains(store) || shared.contains(store);
    }

    /**
     * The store through which a message must go to a subscription's queue, or null if that has never lagged.
     *
     * @param bytes the queue's backlog
     */
    public @Nullable SimpleString storeFor(Queue queue, long bytes) throws Exception {
        Spool spool = Spool.of(queue);
        PageSubscription cursor = spool.cursor();
        if (lags(queue, bytes)) {
            cursor = cursor != null ? cursor : spool.open(() -> choose(spool, bytes));
            if (cursor != null && !cursor.isStorePaging()) {
                cursor.getPagingStore().startPaging();
            }
        }
        return cursor == null ? null : cursor.getPagingStore().getStoreName();
    }

    /** Deletes the stores of ended subscriptions, once no send can be under way to them, and Artemis has cleared their pages. */
    public void sweep() throws Exception {
        loading = new ConcurrentHashMap<>();
        for (SimpleString name : List.copyOf(abandoned)) {
            PagingStore store = store(name);
            if (store.isStorePaging()) {
                var unused = store.getCursorProvider().scheduleCleanup();
            } else {
                abandoned.remove(name);
                server.getPagingManager().deletePageStore(name);
            }
        }
    }

    void ended(Spool spool) {

        if (own.remove(ownName(spool))) {
            abandoned.add(ownName(spool));
        }
    }

    private boolean lags(Queue queue, long bytes) {
        PagingManager paging = server.getPagingManager();
        return bytes >= pageAfter
                || (bytes > 0
                        && paging.isGlobalFull()
                        && (bytes >= SMALL_BYTES
                                || queue.getConsumerCount() == 0
                                || paging.getGlobalSize() / 3 > paging.getMaxSize() / 2));
    }

    private synchronized PagingStore choose(Spool spool, long bytes) {
        return bytes >= Math.min(pageAfter, SMALL_BYTES) && own.size() < MOST_OWN
                ? use(ownName(spool), own)
                : use(sharedName(spool), shared);
    }

    /** A shared store does not say whose pages it has, so each queue on its topic must look, unless it has a store of its own. */
    private void restore(Spool spool) {
        loading.put(spool.id, spool);
        if (!found.isEmpty() && (hasPages(ownName(spool)) || hasPages(sharedName(spool)))) {
            reopen(spool);
        }
    }

    private @Nullable PageSubscription reopen(Spool spool) {
        return spool.open(
                () -> found.contains(ownName(spool)) ? use(ownName(spool), own) : use(sharedName(spool), shared));
    }

    private boolean hasPages(SimpleString name) {
        return found.contains(name) && store(name).isStorePaging();
    }

    private PagingStore use(SimpleString name, Set<SimpleString> kind) {
        kind.add(name);
        return store(name);
    }

    private PagingStore store(SimpleString name) {
        try {
            return server.getPagingManager().getPageStore(name);
        } catch (Exception e) {
            throw new IllegalStateException("the page store " + name + " cannot be opened: " + e, e);
        }
    }

    private static SimpleString ownName(Spool spool) {
        return SimpleString.of(NAMES + ".queue." + spool.id);
    }

    private static SimpleString sharedName(Spool spool) {
        return SimpleString.of(NAMES + ".topic."
                + new Digest().add(spool.topic.getAddress().toString()).hex(32));
    }

    private final class Factory extends PagingStoreFactoryNIO {
        Factory(PagingStoreFactoryNIO stock) {
            super(
                    stock.getStorageManager(),
                    stock.getDirectory(),
                    stock.getSyncTimeout(),
                    stock.getScheduledExecutor(),
                    stock.getExecutorFactory(),
                    stock.isSyncNonTransactional(),
                    stock.getCritialErrorListener());
        }

        @Override
        public List<PagingStore> reloadStores(HierarchicalRepository<AddressSettings> settings) throws Exception {
            List<PagingStore> stores = super.reloadStores(settings);
            Stream.of(found, own, shared, abandoned).forEach(Set::clear);

            stores.stream()
                    .map(PagingStore::getStoreName)
                    .filter(name -> name.toString().startsWith(NAMES))
                    .forEach(found::add);
            return stores;
        }

        @Override
        public synchronized PagingStore newStore(SimpleString address, AddressSettings settings) {
            if (!isTopic.test(address)) {
                return super.newStore(address, settings);
            }
            return new PagingStoreImpl(
                    address,
                    getScheduledExecutor(),
                    getSyncTimeout(),
                    getPagingManager(),
                    getStorageManager(),
                    null,
                    this,
                    address,
                    settings,
                    getExecutorFactory().getExecutor(),
                    isSyncNonTransactional()) {
                @Override
                public boolean startPaging() {
                    return false;
                }
            };
        }

        @Override
        public PageCursorProvider newCursorProvider(
                PagingStore store, StorageManager storage, AddressSettings settings, ArtemisExecutor executor) {
            if (isTopic.test(store.getAddress())) {
                return new StandIns(store, storage);
            }
            if (store.getAddress().toString().startsWith(NAMES)) {
                return new Cursors(store, storage);
            }
            return new Cursors(store, storage) {
                @Override
                public synchronized PageSubscription createSubscription(
                        long id, @Nullable Filter filter, boolean durable) {
                    return Spool.around(Spools.this, super.createSubscription(id, filter, durable));
                }
            };
        }
    }

    /** The cursors of a topic's store. */
    private final class StandIns extends PageCursorProviderImpl {
        StandIns(PagingStore store, StorageManager storage) {
            super(store, storage);
        }

        @Override
        public synchronized PageSubscription createSubscription(long id, @Nullable Filter filter, boolean durable) {
            Spool spool = new Spool(Spools.this, pagingStore, id, filter, durable);
            if (!server.isActive()) {
                restore(spool);
            }
            return spool.standIn();
        }

        /** The journal asks this at a start, for a queue's records of what it has read. Those fit only the store that they were made in. */
        @Override
        public synchronized @Nullable PageSubscription getSubscription(long id) {
            Spool spool = loading.get(id);
            return spool == null ? null : reopen(spool);
        }
    }
}
