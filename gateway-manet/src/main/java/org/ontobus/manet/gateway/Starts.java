package org.ontobus.manet.gateway;

import static java.util.Objects.requireNonNull;

import jakarta.jms.Connection;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.InvalidSelectorException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.lives.Replayer;
import org.ontobus.ontology.events.RandomIds;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.subscription.Options;

/** Fills the peers' replays, each from a short-lived subscription at the node. Used on the uplink's thread, for one connection. */
final class Starts {
    private static final Options ACTIVE = new Options(Options.Start.ACTIVE, false, false);

    private final Connection connection;
    private final Sides sides;
    private final Map<Replayer.Replay, Tap> taps = new HashMap<>();

    private record Tap(Session session, MessageConsumer consumer) {}

    Starts(Connection connection, Sides sides) {
        this.connection = connection;
        this.sides = sides;
    }

    /** To be read before the wishes are followed, so that the live events of each flow before its active ones are read. */
    Map<Replayer.Replay, Integer> asked() {
        return sides.runner().call(station -> sides.downward().replayer().open());
    }

    void serve(Map<Replayer.Replay, Integer> asked, Edition grid) throws JMSException, InterruptedException {
        for (Replayer.Replay lapsed : List.copyOf(taps.keySet())) {
            if (!asked.containsKey(lapsed)) {
                requireNonNull(taps.remove(lapsed)).session.close();
            }
        }
        for (Map.Entry<Replayer.Replay, Integer> each : asked.entrySet()) {
            Replayer.Replay replay = each.getKey();
            Tap tap = taps.containsKey(replay) ? taps.get(replay) : open(replay, grid);
            boolean whole = tap == null || fill(replay, tap.consumer, each.getValue());
            sides.runner().execute(station -> replay.flush(whole));
        }
    }

    /** The connection is lost, and with it what they had not read. */
    void stop() {
        List<Replayer.Replay> broken = List.copyOf(taps.keySet());
        sides.runner().execute(station -> broken.forEach(Replayer.Replay::abandon));
    }

    /** Null if the grid has no such events. */
    private @Nullable Tap open(Replayer.Replay replay, Edition grid) throws JMSException {
        Session session = connection.createSession();
        try {
            Order order = Order.of(replay.interest().compile(grid), grid.ontology(), false, ACTIVE);
            Tap tap = new Tap(
                    session,
                    session.createSharedConsumer(
                            session.createTopic(order.topic()), "mesh-start-" + RandomIds.next(), order.selector()));
            taps.put(replay, tap);
            return tap;
        } catch (RefusedException | InvalidSelectorException | InvalidDestinationException e) {
            session.close();
            sides.runner().counters().count("gateway.replays-refused");
            return null;
        }
    }

    /** Says whether the replay has come to its end. */
    private boolean fill(Replayer.Replay replay, MessageConsumer consumer, int room)
            throws JMSException, InterruptedException {
        for (int left = room; left > 0; left--) {
            Message message = consumer.receiveNoWait();
            if (message == null || !Messages.isReplayed(message)) {
                return message != null;
            }
            try {
                Downward.Load load = sides.load(message);
                sides.runner().execute(station -> sides.downward().replay(load, replay));
            } catch (RefusedException e) {
                sides.drop(e);
            }
        }
        return false;
    }
}
