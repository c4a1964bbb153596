package org.ontobus.broker.http.events;

import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.access.User;
import org.ontobus.broker.grid.Threads;
import org.ontobus.broker.http.Flow;
import org.ontobus.broker.local.Delivered;
import org.ontobus.broker.local.LocalSubscription;
import org.ontobus.broker.local.Selection;

/**
 * A subscription whose events are numbered and sent to one connection at a time. One that is kept remembers its latest frames, since
 * nothing tells how many of them a connection has lost in breaking. Safe for any thread.
 */
final class EventStream {
    static final String QUEUES = "ontobus.stream.";

    private static final int BATCH_BYTES = 64 << 10;
    private static final int REMEMBERED_BYTES = 256 << 10;

    final String id;
    final Terms terms;
    private final User user;
    private final LocalSubscription subscription;
    private final ScheduledExecutorService timer;
    private final Runnable onEnd;

    /** The last is that of the event with the number {@link #sent}. */
    private final Deque<byte[]> remembered = new ArrayDeque<>();

    private long rememberedBytes;
    private long sent;
    private long droppedTold;
    private boolean over;
    private @Nullable Connection current;
    private @Nullable Future<?> lapse;

    /** What a client that comes back must ask for again. */
    record Terms(String user, Selection selection, boolean envelope, Duration keep) {}

    EventStream(
            String id,
            Terms terms,
            User user,
            LocalSubscription subscription,
            ScheduledExecutorService timer,
            Runnable onEnd) {
        this.id = id;
        this.terms = terms;
        this.user = user;
        this.subscription = subscription;
        this.timer = timer;
        this.onEnd = onEnd;
    }

    /** Goes on after the event with this number, in place of any earlier connection. Null if the stream has ended. */
    synchronized @Nullable Flow connect(long seen) {
        if (over || seen > sent) {
            return null;
        }
        if (lapse != null) {
            lapse.cancel(false);
        }
        Connection earlier = current;
        current = new Connection();
        long missed = sent - seen;
        if (missed > remembered.size()) {
            current.owed.writeBytes(Frames.dropped(missed - remembered.size()));
        }
        remembered.stream().skip(Math.max(0, remembered.size() - missed)).forEach(current.owed::writeBytes);
        if (earlier != null) {
            earlier.wake.run();
        }
        return current;
    }

    private synchronized byte @Nullable [] take(Connection connection) {
        if (!connection.equals(current) || over) {
            return null;
        }
        if (subscription.hasEnded() || !user.mayAny(Right.SUBSCRIBE)) {
            end();
            return Frames.ended();
        }
        ByteArrayOutputStream batch = connection.owed;
        connection.owed = new ByteArrayOutputStream();
        long dropped = subscription.dropped() + subscription.givenUp();
        if (dropped > droppedTold) {
            batch.writeBytes(Frames.dropped(dropped - droppedTold));
            droppedTold = dropped;
        }
        while (batch.size() < BATCH_BYTES) {
            Delivered event = subscription.peek();
            if (event == null) {
                break;
            }
            byte[] frame = Frames.event(id + ":" + ++sent, event, terms.envelope);
            subscription.acknowledge();
            remember(frame);
            batch.writeBytes(frame);
        }
        return batch.toByteArray();
    }

    private void remember(byte[] frame) {
        remembered.add(frame);
        rememberedBytes += frame.length;
        while (rememberedBytes > (terms.keep.isZero() ? 0 : REMEMBERED_BYTES)) {
            rememberedBytes -= remembered.remove().length;
        }
    }

    private synchronized void leave(Connection connection) {
        if (connection.equals(current)) {
            current = null;
            if (terms.keep.isZero() || timer.isShutdown()) {
                endIfLeft();
            } else {
                lapse = timer.schedule(Threads.guarded(this::endIfLeft), terms.keep.toMillis(), TimeUnit.MILLISECONDS);
            }
        }
    }

    private synchronized void endIfLeft() {
        if (current == null) {
            end();
        }
    }

    private void end() {
        if (!over) {
            over = true;
            onEnd.run();
            subscription.remove();
        }
    }

    private final class Connection implements Flow {
        ByteArrayOutputStream owed = new ByteArrayOutputStream();
        Runnable wake = () -> {};

        @Override
        public void start(Runnable value) {
            synchronized (EventStream.this) {
                wake = value;
                if (equals(current)) {
                    subscription.onChange(value);
                }
            }
        }

        @Override
        public byte @Nullable [] take() {
            return EventStream.this.take(this);
        }

        @Override
        public byte[] pulse() {
            return Frames.pulse();
        }

        @Override
        public void close() {
            leave(this);
        }
    }
}
