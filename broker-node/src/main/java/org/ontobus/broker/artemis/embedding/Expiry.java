package org.ontobus.broker.artemis.embedding;

import java.time.Duration;
import java.util.Iterator;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.activemq.artemis.core.postoffice.Binding;
import org.apache.activemq.artemis.core.postoffice.QueueBinding;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.ontobus.broker.grid.Threads;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes expired messages out of the queues, now and then. Artemis' own scan hands every queue to a thread in turn, even
 * an empty one, and with very many subscriptions it then never rests. This passes the empty ones by.
 */
public final class Expiry implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Expiry.class);
    private static final int PATIENCE_SECONDS = 10;

    private final ActiveMQServer server;
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(Threads.named("expiry"));

    public Expiry(ActiveMQServer server) {
        this.server = server;
    }

    public void start(Duration period) {
        var unused =
                timer.scheduleWithFixedDelay(this::scan, period.toMillis(), period.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }

    /** One queue at a time, so that the scan never crowds out deliveries. */
    private void scan() {
        try {
            for (Iterator<Binding> all = server.getPostOffice().getAllBindings().iterator(); all.hasNext(); ) {
                if (all.next() instanceof QueueBinding binding
                        && binding.getQueue().getMessageCount() > 0) {
                    CountDownLatch done = new CountDownLatch(1);
                    binding.getQueue().expireReferences(done::countDown);
                    boolean unused = done.await(PATIENCE_SECONDS, TimeUnit.SECONDS);
                }
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            if (!timer.isShutdown()) {
                LOG.error("the scan for expired messages failed, and will be tried again", e);
            }
        }
    }
}
