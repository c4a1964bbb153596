package org.ontobus.cli.faults;

import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.activemq.artemis.api.core.client.FailoverEventType;
import org.apache.activemq.artemis.jms.client.ActiveMQConnection;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;

/** A stock JMS client of one node, on a thread of its own, which connects again whenever it loses its connection. */
abstract class Client {
    private static final int LONGEST_FAILOVER_SECONDS = 25;

    final Site site;
    final String name;
    final History history;
    final Random random;

    private final Thread thread = new Thread(this::run);
    private final boolean failsOver;
    private volatile boolean ending;
    private volatile Throwable latestFailure;

    Client(Site site, String name, History history, long seed) {
        this.site = site;
        this.name = name;
        this.history = history;
        random = new Random(seed);
        failsOver = random.nextInt(4) == 0;
        thread.setName(name);
        thread.setDaemon(true);
    }

    /** Works until the connection fails, or it wants another. */
    abstract void use(Connection connection) throws JMSException, InterruptedException;

    boolean isAway() {
        return false;
    }

    final void start() {
        thread.start();
    }

    final void end() {
        ending = true;
    }

    final boolean isEnding() {
        return ending;
    }

    final boolean awaitEnd(Duration patience) throws InterruptedException {
        thread.join(patience.toMillis());
        return !thread.isAlive();
    }

    @Override
    public final String toString() {
        return name + " on " + site.name + ", last failure: " + latestFailure;
    }

    private void run() {
        try {
            while (!ending) {
                if (!isAway()) {
                    connect();
                }
                // A node that starts is tried now and then, so as not to slow it down.
                for (int naps = 0; naps == 0 || (naps < 30 && !site.active().isReady()); naps++) {
                    Thread.sleep(100);
                }
            }
        } catch (InterruptedException e) {
            latestFailure = e;
        }
    }

    private void connect() throws InterruptedException {
        try (ActiveMQConnectionFactory factory =
                        new ActiveMQConnectionFactory(failsOver ? site.failoverUrl() : site.url());
                Connection connection = factory.createConnection()) {
            giveUpLongFailovers((ActiveMQConnection) connection, factory);
            use(connection);
        } catch (JMSException | RuntimeException e) {
            latestFailure = e;
        }
    }

    /** A client that has missed the news of the backup tries the dead node's proxy, which makes each attempt last its whole timeout. */
    private static void giveUpLongFailovers(ActiveMQConnection connection, ActiveMQConnectionFactory factory) {
        AtomicInteger events = new AtomicInteger();
        connection.getSessionFactory().addFailoverListener(type -> {
            int event = events.incrementAndGet();
            if (type == FailoverEventType.FAILURE_DETECTED) {
                CompletableFuture.delayedExecutor(
                                LONGEST_FAILOVER_SECONDS, TimeUnit.SECONDS, work -> new Thread(work).start())
                        .execute(() -> {
                            if (events.get() == event) {
                                factory.close();
                            }
                        });
            }
        });
    }
}
