package org.ontobus.benchmarks.endtoend;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.ontobus.benchmarks.harness.CheckFailure;
import org.ontobus.benchmarks.harness.Contender;
import org.ontobus.benchmarks.harness.Effort;
import org.ontobus.benchmarks.harness.Scratch;

/** One contestant's broker and clients, in a JVM of their own. */
public final class Trial implements AutoCloseable {
    /** Long, since the compiler shares the cores with a broker and its clients. */
    private static final int WARM_UP_SECONDS = 40;
    /** Artemis with selectors spends its time in one loop, which is soon compiled. */
    private static final int SCAN_WARM_UP_SECONDS = 10;

    private static final long TURN_MILLIS = 2000;

    private final Path folder = Files.createTempDirectory("ontobus-benchmark");
    private final Contender contender;

    /** Returns once it is warm. */
    Trial(Contestant contestant, Mode mode, Orders orders, Effort effort) throws IOException {
        contender = new Contender(
                Trial.class,
                List.of(),
                contestant.name(),
                mode.name(),
                Integer.toString(orders.accounts()),
                folder.toString());
        int warmUp = contestant == Contestant.ARTEMIS_SELECTORS ? SCAN_WARM_UP_SECONDS : WARM_UP_SECONDS;
        try {
            contender.ask("flood", effort.seconds(warmUp).toMillis());
        } catch (IOException | CheckFailure e) {
            close();
            throw e;
        }
    }

    /** One turn at full speed. Gives the events received a second. */
    double flood() throws IOException {
        return contender.ask("flood", TURN_MILLIS);
    }

    /** One turn at a fixed rate, whose delays are added to those so far. */
    double pace(double perSecond) throws IOException {
        return contender.ask("pace", TURN_MILLIS, perSecond);
    }

    void forgetDelays() throws IOException {
        contender.ask("forget");
    }

    double delayMicros(double percentile) throws IOException {
        return contender.ask("delay", percentile);
    }

    @Override
    public void close() throws IOException {
        contender.close();
        Scratch.delete(folder);
    }

    /** It exits with the broker running, which would otherwise take long to remove thousands of queues. */
    public static void main(String[] args) {
        Contender.serve(() -> {
            Contestant contestant = Contestant.valueOf(args[0]);
            Load load = new Load(
                    contestant,
                    contestant.start(Path.of(args[3])),
                    Mode.valueOf(args[1]),
                    new Orders(Integer.parseInt(args[2])));
            return request -> switch (request.get(0)) {
                case "flood" -> load.flood(millis(request.get(1)));
                case "pace" -> load.pace(millis(request.get(1)), Double.parseDouble(request.get(2)));
                case "delay" -> load.delays.micros(Double.parseDouble(request.get(1)));
                default -> {
                    load.delays.forget();
                    yield 0;
                }
            };
        });
    }

    private static Duration millis(String word) {
        return Duration.ofMillis(Long.parseLong(word));
    }
}
