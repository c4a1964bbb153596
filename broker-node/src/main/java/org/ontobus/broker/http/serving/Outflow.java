package org.ontobus.broker.http.serving;

import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.LastHttpContent;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.ontobus.broker.http.Flow;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Carries a {@link Flow} to its client, a batch at a time, so that the flows take turns on their few threads. */
@SuppressWarnings("FutureReturnValueIgnored") // A write that fails closes the connection, which ends the flow.
final class Outflow {
    private static final Logger LOG = LoggerFactory.getLogger(Outflow.class);

    /** Shorter than the time after which proxies give up a silent connection. */
    private static final int PULSE_SECONDS = 15;

    private final Channel channel;
    private final Flow flow;
    private final Executor threads;
    private final Future<?> pulse;
    private final AtomicInteger wakes = new AtomicInteger();
    private volatile boolean pulseDue;
    private volatile boolean ended;
    private boolean started;
    private boolean closed;

    Outflow(Channel channel, Flow flow, Executor threads) {
        this.channel = channel;
        this.flow = flow;
        this.threads = threads;
        pulse = channel.eventLoop()
                .scheduleAtFixedRate(
                        () -> {
                            pulseDue = true;
                            wake();
                        },
                        PULSE_SECONDS,
                        PULSE_SECONDS,
                        TimeUnit.SECONDS);
    }

    void wake() {
        if (wakes.getAndIncrement() == 0) {
            schedule();
        }
    }

    /** The client has gone. */
    void end() {
        pulse.cancel(false);
        ended = true;
        wake();
    }

    private void schedule() {
        try {
            threads.execute(this::turn);
        } catch (RejectedExecutionException stopping) {
            close();
        }
    }

    private void turn() {
        int seen = wakes.get();
        boolean more = false;
        try {
            if (ended) {
                close();
            } else if (!closed && channel.isWritable()) {
                more = carry();
            }
        } catch (RuntimeException e) {
            LOG.error("a stream failed", e);
            channel.close();
        }
        if (more || wakes.addAndGet(-seen) != 0) {
            schedule();
        }
    }

    private boolean carry() {
        if (!started) {
            started = true;
            flow.start(this::wake);
        }
        byte[] batch = flow.take();
        if (batch == null) {
            channel.writeAndFlush(LastHttpContent.EMPTY_LAST_CONTENT).addListener(ChannelFutureListener.CLOSE);
            close();
            return false;
        }
        if (batch.length > 0 || pulseDue) {
            pulseDue = false;
            channel.writeAndFlush(
                            new DefaultHttpContent(Unpooled.wrappedBuffer(batch.length > 0 ? batch : flow.pulse())))
                    .addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
        }
        return batch.length > 0;
    }

    private void close() {
        if (!closed) {
            closed = true;
            flow.close();
        }
    }
}
