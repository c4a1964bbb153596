package org.ontobus.broker.artemis.paging;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.activemq.artemis.core.filter.Filter;
import org.apache.activemq.artemis.core.paging.PagingStore;
import org.apache.activemq.artemis.core.paging.cursor.PageSubscription;
import org.apache.activemq.artemis.core.paging.cursor.impl.PageSubscriptionCounterImpl;
import org.apache.activemq.artemis.core.server.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for the page cursor of a subscription's queue, which Artemis fixes when the queue is made. Until the queue first lags, it has
 * no cursor and so reads no page. From then on, all calls go to a real one in the store that it was given. Safe for any thread.
 */
final class Spool implements InvocationHandler {
    final long id;
    final PagingStore topic;

    private final Spools spools;
    private final @Nullable Filter filter;
    private final boolean durable;
    private @Nullable Queue queue;
    private boolean destroyed;
    private volatile @Nullable PageSubscription cursor;

    Spool(Spools spools, PagingStore topic, long id, @Nullable Filter filter, boolean durable) {
        this.spools = spools;
        this.topic = topic;
        this.id = id;
        this.filter = filter;
        this.durable = durable;
    }

    /** For a queue that pages in its address's store, and needs only its pages read in order. */
    static PageSubscription around(Spools spools, PageSubscription cursor) {
        Spool spool = new Spool(spools, cursor.getPagingStore(), cursor.getId(), null, cursor.isPersistent());
        spool.cursor = cursor;
        return spool.standIn();
    }

    static Spool of(Queue queue) {
        return (Spool) Proxy.getInvocationHandler(queue.getPageSubscription());
    }

    PageSubscription standIn() {
        return (PageSubscription) Proxy.newProxyInstance(
                PageSubscription.class.getClassLoader(), new Class<?>[] {PageSubscription.class}, this);
    }

    @Nullable
    PageSubscription cursor() {
        return cursor;
    }

    /** Gives it a cursor, unless it has one or its queue is gone. */
    synchronized @Nullable PageSubscription open(Supplier<PagingStore> store) {
        if (cursor == null && !destroyed) {
            PageSubscription made = store.get().getCursorProvider().createSubscription(id, filter, durable);
            made.setQueue(queue);
            cursor = made;
        }
        return cursor;
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
        switch (method.getName()) {
            case "setQueue" -> bind((Queue) arguments[0]);
            case "destroy" -> end();
            // Artemis says this just before it pages a message.
            case "notEmpty" -> Writes.notePage();
            case "iterator" -> {
                return new PageReader(this, arguments != null && (Boolean) arguments[0]);
            }
            default -> {}
        }
        PageSubscription real = cursor;
        if (real != null) {
            try {
                return method.invoke(real, arguments);
            } catch (InvocationTargetException e) {
                throw Objects.requireNonNullElse(e.getCause(), e);
            }
        }
        return switch (method.getName()) {
            case "getMessageCount", "getPersistentSize" -> 0L;
            case "isStorePaging", "isPaging", "isCounterPending" -> false;
            case "getId" -> id;
            case "getPagingStore" -> topic;

            case "setQueue", "destroy", "cleanupEntries" -> null;
            case "getCounter" -> new PageSubscriptionCounterImpl(null, id);
            case "toString" -> "no pages";
            default -> throw new IllegalStateException(method.getName() + " was asked of a queue that has no pages");
        };
    }

    private synchronized void bind(Queue value) {
        queue = value;
    }

    private synchronized void end() {
        destroyed = true;
        spools.ended(this);
    }
}
