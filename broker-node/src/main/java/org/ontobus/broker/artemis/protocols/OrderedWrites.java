package org.ontobus.broker.artemis.protocols;

import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.activemq.artemis.core.io.IOCallback;
import org.apache.activemq.artemis.core.persistence.StorageManager;

/**
 * Writes a connection's packets in the order in which they were given, each once what its thread has stored is on disk. Artemis writes each
 * as soon as that is so, and so lets a later thread's overtake an earlier one's. Safe for any thread.
 */
final class OrderedWrites {
    private final io.netty.channel.Channel channel;
    private final StorageManager storage;
    private final Deque<Slot> slots = new ArrayDeque<>();

    private final class Slot implements IOCallback {
        final Object packet;
        boolean ready;

        Slot(Object packet) {
            this.packet = packet;
        }

        @Override
        public void done() {
            release(this);
        }

        @Override
        public void onError(int code, String message) {
            var unused = channel.close();
            release(this);
        }
    }

    OrderedWrites(io.netty.channel.Channel channel, StorageManager storage) {
        this.channel = channel;
        this.storage = storage;
    }

    void write(Object packet) {
        Slot slot = new Slot(packet);
        synchronized (this) {
            slots.add(slot);
        }
        storage.afterCompleteOperations(slot);
    }

    private synchronized void release(Slot slot) {
        slot.ready = true;
        while (!slots.isEmpty() && slots.element().ready) {
            Object packet = slots.remove().packet;
            if (channel.eventLoop().inEventLoop()) {
                // At once, it would pass those that other threads have handed over.
                channel.eventLoop().execute(() -> flush(packet));
            } else {
                flush(packet);
            }
        }
    }

    private void flush(Object packet) {
        var unused = channel.writeAndFlush(packet);
    }
}
