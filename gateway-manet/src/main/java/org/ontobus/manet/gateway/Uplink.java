package org.ontobus.manet.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.InvalidClientIDException;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.lives.Replayer;
import org.ontobus.ontology.events.Digest;
import org.ontobus.ontology.problems.Problem;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The connection to the node, and the thread that makes it anew for ever. */
final class Uplink implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Uplink.class);
    private static final String USER = "ontobus-gateway";
    private static final long TICK_MS = 100;
    private static final long HELD_UP_NS = TimeUnit.SECONDS.toNanos(1);
    private static final long FIRST_PAUSE_MS = 200;
    private static final long LONGEST_PAUSE_MS = 3_000;
    private static final long STOP_MS = 5_000;

    private final ConnectionFactory factory;
    private final String clientId;
    private final Login login;
    private final Sides sides;
    private final Semaphore wake;
    private final Orders orders;
    private final CountDownLatch closing = new CountDownLatch(1);
    private final CountDownLatch tried = new CountDownLatch(1);
    private final Thread thread = new Thread(this::run, "ontobus-gateway");
    private volatile @Nullable String trouble = "it has not been tried yet";
    private volatile int subscriptions;

    /** What it tells the node. */
    record Login(String user, String password) {
        /** Without a user, it declares itself as a gateway. */
        static Login of(String user, String password, String secret) {
            return !user.isEmpty()
                    ? new Login(user, password)
                    : new Login(
                            USER,
                            secret.isEmpty()
                                    ? ""
                                    : new Digest().add(USER).add(secret).hex(64));
        }

        @Override
        public String toString() {
            return user;
        }
    }

    /** {@code wake} is released when there is something to forward. */
    Uplink(ConnectionFactory factory, String mesh, String name, Login login, Sides sides, Semaphore wake) {
        this.factory = factory;
        this.sides = sides;
        this.wake = wake;
        clientId = USER + "/" + mesh + "/" + name;
        this.login = login;
        orders = new Orders(sides.runner().counters());
        thread.setDaemon(true);
        thread.start();
    }

    /** Why it is down, or null while it is up. */
    @Nullable
    String trouble() {
        return trouble;
    }

    int subscriptions() {
        return subscriptions;
    }

    void awaitFirstTry(Duration patience) throws InterruptedException {
        boolean unused = tried.await(patience.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** A node that has gone silent is not waited for. */
    @Override
    public void close() {
        closing.countDown();
        wake.release();
        try {
            thread.join(STOP_MS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run() {
        try {
            long pauseMs = FIRST_PAUSE_MS;
            do {
                try (Connection connection = factory.createConnection(login.user, login.password)) {
                    new Stint(connection).serve();
                } catch (JMSException | RuntimeException e) {
                    pauseMs = trouble == null ? FIRST_PAUSE_MS : Math.min(2 * pauseMs, LONGEST_PAUSE_MS);
                    down(e);
                }
            } while (!closing.await(pauseMs, TimeUnit.MILLISECONDS));
        } catch (InterruptedException e) {
            trouble = "its thread was interrupted";
        }
    }

    private void down(Exception cause) {
        String reason = cause instanceof InvalidClientIDException
                ? "the node still has a gateway of this name and mesh"
                : Problem.printable(reason(cause));
        if (trouble == null) {
            sides.runner().counters().count("gateway.uplink-lost");
        }
        if (!reason.equals(trouble) && closing.getCount() > 0) {
            LOG.warn("the uplink is down: {}", reason);
        }
        trouble = reason;
        subscriptions = 0;
        tried.countDown();
    }

    /** A client wraps what went wrong in words that say little, and puts a code before it. */
    private static String reason(Throwable failure) {
        Throwable cause = failure.getCause();
        return cause != null && cause.getMessage() != null
                ? reason(cause)
                : Objects.requireNonNullElse(failure.getMessage(), failure.toString())
                        .replaceFirst("^AMQ\\d+: ", "");
    }

    /** The life of one connection. */
    private final class Stint {
        private final Connection connection;
        private final Map<String, String> news = new ConcurrentHashMap<>();
        private final Set<String> heard = new HashSet<>();
        private volatile @Nullable Exception failure;

        Stint(Connection connection) {
            this.connection = connection;
        }

        void serve() throws JMSException, InterruptedException {
            connection.setClientID(clientId);
            connection.setExceptionListener(this::fail);
            listen(Briefing.ONTOLOGY);
            listen(Briefing.INTERESTS);
            Forwarder forwarder = new Forwarder(connection, sides);
            Feeds feeds = new Feeds(connection, sides, this::fail);
            Starts starts = new Starts(connection, sides);
            connection.start();
            try {
                work(forwarder, feeds, starts, new Reporter(connection, sides));
            } finally {
                feeds.stop();
                starts.stop();
            }
        }

        private void work(Forwarder forwarder, Feeds feeds, Starts starts, Reporter reporter)
                throws JMSException, InterruptedException {
            long resumeNs = System.nanoTime();
            while (closing.getCount() > 0) {
                if (failure != null) {
                    throw new IllegalStateException("the connection has failed", failure);
                }
                if (take(Briefing.ONTOLOGY, sides.briefing()::ontology)) {
                    feeds.forgetRefusals();
                }
                // Until it leads with the ontology, other gateways would take its interests for a peer's.
                if (heard.contains(Briefing.ONTOLOGY)) {
                    take(Briefing.INTERESTS, sides.briefing()::interests);
                }
                Edition edition = sides.briefing().edition();
                Forwarder.Step step = Forwarder.Step.NONE_WAITS;
                if (edition != null && heard.size() == 2) {
                    Map<Replayer.Replay, Integer> asked = starts.asked();
                    feeds.follow(orders.of(sides.wishes(), edition));
                    starts.serve(asked, edition);
                    up(feeds);
                    reporter.reportIfDue();
                    step = System.nanoTime() - resumeNs < 0 ? step : forwarder.forwardOne(edition.ontology());
                }
                if (step == Forwarder.Step.HELD_UP) {
                    resumeNs = System.nanoTime() + HELD_UP_NS;
                } else if (step == Forwarder.Step.NONE_WAITS && wake.tryAcquire(TICK_MS, TimeUnit.MILLISECONDS)) {
                    wake.drainPermits();
                }
            }
        }

        private void up(Feeds feeds) {
            subscriptions = feeds.size();
            if (trouble != null) {
                LOG.info("the uplink is up");
                trouble = null;
                tried.countDown();
            }
        }

        private void listen(String topic) throws JMSException {
            Session session = connection.createSession();
            session.createConsumer(session.createTopic(topic)).setMessageListener(message -> {
                try {
                    news.put(topic, message.getBody(String.class));
                    wake.release();
                } catch (JMSException e) {
                    fail(e);
                }
            });
        }

        private boolean take(String topic, Function<byte[], Runnable> reader) {
            String text = news.remove(topic);
            if (text != null) {
                Runnable task = reader.apply(text.getBytes(UTF_8));
                sides.runner().execute(station -> task.run());
                heard.add(topic);
            }
            return text != null;
        }

        private void fail(Exception cause) {
            failure = cause;
            wake.release();
        }
    }
}
