package org.ontobus.broker.artemis.clustering;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQExceptionType;
import org.apache.activemq.artemis.api.core.ActiveMQNotConnectedException;
import org.apache.activemq.artemis.api.core.Interceptor;
import org.apache.activemq.artemis.core.message.impl.CoreMessage;
import org.apache.activemq.artemis.core.protocol.core.impl.wireformat.SessionRequestProducerCreditsMessage;
import org.apache.activemq.artemis.core.server.cluster.Bridge;
import org.apache.activemq.artemis.core.server.cluster.impl.BridgeImpl;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.apache.activemq.artemis.core.transaction.TransactionOperationAbstract;
import org.apache.activemq.artemis.core.transaction.impl.TransactionImpl;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** One link between two real brokers, whose receiver fails or stalls when the test says so. */
class ArrivalsTest {
    private static final int SMALL = 100;
    private static final int LARGE = 300_000;

    @TempDir
    Path data;

    private final List<Integer> stored = new CopyOnWriteArrayList<>();
    private final AtomicBoolean struck = new AtomicBoolean();
    private Side sender;
    private Side taker;

    private interface Mishap {
        void happen(Transaction transaction) throws Exception;
    }

    static Stream<Arguments> mishaps() {
        Mishap throwing = transaction -> {
            throw new IllegalStateException("failing, as the test wants");
        };
        Mishap starving = transaction -> {
            throw new OutOfMemoryError("failing, as the test wants");
        };
        Mishap atCommit = transaction -> transaction.addOperation(new TransactionOperationAbstract() {
            @Override
            public void beforeCommit(Transaction committing) throws Exception {
                throwing.happen(committing);
            }
        });
        return Stream.of(
                Arguments.argumentSet("an exception", throwing, SMALL),
                Arguments.argumentSet("no memory for a large event", starving, LARGE),
                Arguments.argumentSet("a commit that fails", atCommit, SMALL));
    }

    @BeforeEach
    void start() throws Exception {
        sender = new Side(data.resolve("sender"));
        taker = new Side(data.resolve("taker"));
    }

    @AfterEach
    void stop() throws Exception {
        sender.stop();
        taker.stop();
    }

    @ParameterizedTest
    @MethodSource("mishaps")
    void anEventThatCouldNotBeTakenComesAgainInItsPlace(Mishap mishap, int size) throws Exception {
        strikeAt(2, mishap);
        put(6, size);

        connect();

        assertAllStored(6);
    }

    @Test
    void aRepeatOnANewConnectionWaitsForTheOutcomeOnTheOldOne() throws Exception {
        CountDownLatch stalled = new CountDownLatch(1);
        CountDownLatch released = new CountDownLatch(1);
        strikeAt(2, transaction -> {
            stalled.countDown();
            released.await();
            throw new IllegalStateException("failing, as the test wants");
        });
        put(6, SMALL);
        connect();
        stalled.await();

        try {
            Bridge bridge = (Bridge) link().queue().getConsumers().iterator().next();
            bridge.getForwardingConnection().fail(new ActiveMQNotConnectedException("given up, as the test wants"));
            eventually(() -> assertThat(isHandingOver() || stored.size() > 2).isTrue());
        } finally {
            released.countDown();
        }

        assertAllStored(6);
    }

    @Test
    void aLinkThatPagesKeepsItsOrderAcrossARestartAndAReset() throws Exception {
        strikeAt(300, transaction -> {
            throw new IllegalStateException("failing, as the test wants");
        });
        put(500, 10_000);
        assertThat(link().queue().getPagingStore().isPaging()).isTrue();
        sender.stop();
        sender = new Side(data.resolve("sender"));

        connect();

        assertAllStored(500);
        eventually(() -> assertThat(link().queue().getPagingStore().isPaging()).isFalse());
    }

    @Test
    void aBridgeThatStandsStillIsMadeAnew() throws Exception {
        strikeAt(0, transaction -> {});
        connect();
        eventually(() -> assertThat(link().queue().getConsumerCount()).isOne());
        Bridge bridge = (Bridge) link().queue().getConsumers().iterator().next();
        link().queue().removeConsumer(bridge);
        put(6, SMALL);
        AtomicLong seconds = new AtomicLong();
        Watchdog watchdog = new Watchdog(() -> TimeUnit.SECONDS.toNanos(seconds.get()), Runnable::run);

        while (seconds.incrementAndGet() <= Watchdog.PATIENCE.toSeconds() + 2) {
            assertThat(bridge.isConnected()).isTrue();
            watchdog.look(taker.cluster.self(), bridge);
        }
        connect();

        assertAllStored(6);
    }

    @Test
    void aBridgeThatLosesItsConnectionWhileItWaitsForCreditIsMadeAnew() throws Exception {
        strikeAt(0, transaction -> {});
        CompletableFuture<RemotingConnection> asking = new CompletableFuture<>();
        taker.server.getRemotingService().addIncomingInterceptor((Interceptor) (packet, connection) -> !(packet
                        instanceof SessionRequestProducerCreditsMessage request
                && request.getAddress().equals(taker.server.getConfiguration().getManagementAddress())
                && asking.complete(connection)));
        put(6, SMALL);
        connect();
        asking.get(1, TimeUnit.MINUTES).getTransportConnection().close();
        Bridge bridge = sender.server
                .getClusterManager()
                .getClusterConnections()
                .iterator()
                .next()
                .getBridges()[0];
        AtomicLong seconds = new AtomicLong();
        Watchdog watchdog = new Watchdog(() -> TimeUnit.SECONDS.toNanos(seconds.get()), ForkJoinPool.commonPool());

        while (seconds.incrementAndGet() <= Watchdog.PATIENCE.toSeconds() + 2) {
            watchdog.look(taker.cluster.self(), bridge);
        }

        eventually(() -> {
            connect();
            assertThat(stored).hasSize(6);
        });
        assertAllStored(6);
    }

    /** The second handler of a failure is held up where Artemis asks for the failure's type. */
    @Test
    void aBridgeWhoseNewConnectionALateFailureHasClosedConnectsAgain() throws Exception {
        strikeAt(0, transaction -> {});
        connect();
        eventually(() -> assertThat(link().queue().getConsumerCount()).isOne());
        BridgeImpl bridge =
                (BridgeImpl) link().queue().getConsumers().iterator().next();
        AtomicBoolean late = new AtomicBoolean(true);
        bridge.failed(new ActiveMQException("failing twice, as the test wants") {
            @Override
            public ActiveMQExceptionType getType() {
                if (late.getAndSet(false)) {
                    bridge.failed(new ActiveMQNotConnectedException());
                    eventually(
                            () -> assertThat(link().queue().getConsumerCount()).isOne());
                    bridge.flushExecutor();
                }
                return ActiveMQExceptionType.NOT_CONNECTED;
            }
        });
        put(6, SMALL);
        Awaitility.await("Artemis alone stays away")
                .during(Duration.ofMillis(600))
                .until(() -> !bridge.isConnected());

        Watchdog watchdog = new Watchdog(() -> 0, Runnable::run);
        for (int look = 0; look < Watchdog.LOOKS_TO_CONNECT; look++) {
            watchdog.look(taker.cluster.self(), bridge);
        }

        assertAllStored(6);
    }

    @Test
    void signalsThatAreDroppedOrConfirmedMakeRoomForMore() throws Exception {
        while (link().signal(new byte[1])) {
            assertThat(link().traffic().backlog()).isZero();
        }
        Transaction transaction = new TransactionImpl(sender.server.getStorageManager());
        link().dropSignal(transaction);
        assertThat(link().signal(new byte[1])).isFalse();
        transaction.commit();
        eventually(() -> assertThat(link().signal(new byte[1])).isTrue());
        assertThat(link().signal(new byte[1])).isFalse();

        connect();
        eventually(() -> assertThat(link().signal(new byte[1])).isTrue());
    }

    private void strikeAt(int at, Mishap mishap) {
        taker.cluster.arrivals().onEvent((message, transaction) -> {
            int number = message.toCore().getReadOnlyBodyBuffer().readInt();
            if (number == at && !struck.getAndSet(true)) {
                mishap.happen(transaction);
            }
            transaction.addOperation(new TransactionOperationAbstract() {
                @Override
                public void afterCommit(Transaction committed) {
                    stored.add(number);
                }
            });
        });
    }

    private void put(int count, int size) throws Exception {
        Transaction transaction = new TransactionImpl(sender.server.getStorageManager());
        for (int number = 0; number < count; number++) {
            byte[] body = ByteBuffer.allocate(size).putInt(number).array();
            link().put(size, out -> out.writeBytes(body), new CoreMessage().setDurable(true), transaction);
        }
        transaction.commit();
        sender.server.getStorageManager().waitOnOperations();
    }

    private void connect() {
        assertThat(sender.cluster.introduce(taker.address)).isEqualTo(taker.cluster.self());
    }

    private Link link() {
        return sender.cluster.links().to(taker.cluster.self());
    }

    private void assertAllStored(int count) {
        eventually(() -> assertThat(link().traffic().sent()).isEqualTo(count));
        assertThat(struck).isTrue();
        assertThat(stored).isEqualTo(IntStream.range(0, count).boxed().toList());
    }

    private static boolean isHandingOver() {
        return Thread.getAllStackTraces().values().stream()
                .flatMap(Stream::of)
                .anyMatch(frame -> frame.getClassName().equals(Inlet.class.getName())
                        && frame.getMethodName().equals("settle"));
    }

    private static void eventually(ThrowingRunnable check) {
        Awaitility.await().atMost(Duration.ofSeconds(60)).untilAsserted(check);
    }
}
