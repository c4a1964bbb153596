package org.ontobus.broker.webhooks;

import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import java.time.Duration;
import java.time.InstantSource;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.grid.Threads;
import org.ontobus.broker.storage.WebhookStore;

/** What all of a node's webhooks share. A node without any starts no thread for them. Safe for any thread. */
final class Depot {
    private static final int THREADS = 8;

    final WebhookStore store;
    final AllowedHosts hosts;
    final InstantSource clock;
    private final @Nullable SSLContext trust;

    /** What comes after it has stopped is dropped. The events concerned are still in their queues. */
    private final ScheduledThreadPoolExecutor threads =
            new ScheduledThreadPoolExecutor(THREADS, Threads.named("webhooks"), new ThreadPoolExecutor.DiscardPolicy());

    private @Nullable EventLoopGroup loop;

    Depot(WebhookStore store, AllowedHosts hosts, @Nullable SSLContext trust, InstantSource clock) {
        this.store = store;
        this.hosts = hosts;
        this.trust = trust;
        this.clock = clock;
        threads.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        threads.setRemoveOnCancelPolicy(true);
    }

    synchronized Line newLine() {
        if (loop == null) {
            loop = new NioEventLoopGroup(1, Threads.named("webhooks-io"));
        }
        return new Line(loop.next(), trust);
    }

    void run(Runnable work) {
        threads.execute(work);
    }

    Future<?> runAfter(Duration pause, Runnable work) {
        return threads.schedule(work, pause.toMillis(), TimeUnit.MILLISECONDS);
    }

    synchronized void close() {
        Threads.stop(threads);
        if (loop != null) {
            loop.shutdownGracefully(0, 0, TimeUnit.SECONDS).awaitUninterruptibly();
        }
    }
}
