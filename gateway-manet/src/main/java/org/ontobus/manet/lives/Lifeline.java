package org.ontobus.manet.lives;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.custody.Acknowledgement;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.host.Lapsing;
import org.ontobus.manet.subscribing.Interest;
import org.ontobus.manet.subscribing.Subscriptions;
import org.ontobus.ontology.events.Digest;
import org.ontobus.ontology.events.Event;
import org.ontobus.subscription.Options;

/**
 * Stands between the mesh and a subscription that follows, or that starts with the active events. While those come it holds
 * the live ones back, and it lets through only once what is among both. Used on the station's thread.
 */
public final class Lifeline implements Replays.Listener {
    static final String FOLLOWED = "ob_followed";

    private static final String REPLAYED = "ob_replayed";
    private static final String SHELVED = "lives/";
    private static final int MAX_HELD = 1_000;

    /** A long replay over a slow radio must not keep a new warning waiting for longer. */
    private static final long MAX_HOLD_MS = 30_000;

    private final Host host;
    private final Sink sink;
    private final Follower follower;
    private final @Nullable String shelved;
    private final byte[] started;
    private final Deque<Held> held = new ArrayDeque<>();

    /** How each event first came, by its identity and time. */
    private final Lapsing<List<Object>, Arrival> arrivals;

    private Runnable stop = () -> {};
    private boolean starting;
    private boolean holding;
    private long holdUntilMs = Long.MAX_VALUE;

    /** The subscriber. */
    public interface Sink {
        /** {@code answer} is null unless the event came to a durable subscription. */
        void take(Envelope envelope, @Nullable Acknowledgement answer);

        boolean isBehind();

        /** Runs the work on the station's thread, once all that it has taken so far has been handled. */
        void whenHandled(Runnable work);
    }

    private record Held(
            Envelope envelope, Edition edition, @Nullable Acknowledgement answer) {}

    /** {@code content} is empty for an abridged event, of which two copies may differ. */
    private record Arrival(boolean replayed, String content) {
        boolean isTwinOf(Arrival other) {
            return replayed != other.replayed
                    && (content.isEmpty() || other.content.isEmpty() || content.equals(other.content));
        }
    }

    /** {@code durable} is the subscription's name, if it has one. */
    public Lifeline(Host host, Replays replays, Interest interest, @Nullable String durable, Sink sink) {
        this.host = host;
        this.sink = sink;
        Options options = Options.in(interest.selector());
        shelved =
                durable == null ? null : keysOf(durable) + digest(interest.channel() + " " + interest.selector()) + "/";
        if (durable != null) {
            host.shelf().keys(keysOf(durable)).stream()
                    .filter(key -> !key.startsWith(requireNonNull(shelved)))
                    .forEach(host.shelf()::remove);
        }
        follower = new Follower(host, interest, options.follow(), shelved == null ? null : shelved + "got/");
        arrivals = new Lapsing<>(host.agenda(), Subscriptions.WINDOW.toMillis(), Subscriptions.WINDOW_EVENTS);
        started = startedMark(interest);
        starting = options.startsActive()
                && (shelved == null || !Arrays.equals(host.shelf().get(shelved + "started"), started));
        if (starting) {
            stop = replays.ask(interest, this);
        }
    }

    /** Makes the durable subscription of this name a new one. */
    public static void forget(Host host, String durable) {
        host.shelf().keys(keysOf(durable)).forEach(host.shelf()::remove);
    }

    public void live(Envelope envelope, Edition edition, @Nullable Acknowledgement answer) {
        held.add(new Held(envelope, edition, answer));
        release();
    }

    /** What it holds back comes again, if it is durable. */
    public void close() {
        stop.run();
        held.clear();
    }

    @Override
    public boolean isBehind() {
        return sink.isBehind();
    }

    @Override
    public void flowing(boolean flowing) {
        if (flowing && holdUntilMs == Long.MAX_VALUE) {
            holdUntilMs = host.now() + MAX_HOLD_MS;
            host.agenda().after(MAX_HOLD_MS, () -> flowing(false));
        }
        holding = flowing && host.now() < holdUntilMs;
        release();
    }

    @Override
    public void replayed(Envelope envelope, Edition edition) {
        pass(new Held(envelope.marked(REPLAYED, true), edition, null), true);
    }

    @Override
    public void ended() {
        flowing(false);
        starting = false;
        if (shelved != null) {
            sink.whenHandled(() -> {
                host.shelf().put(shelved + "started", started);
                host.shelf().sync();
            });
        }
    }

    private void release() {
        while (held.size() > (holding ? MAX_HELD : 0)) {
            pass(held.remove(), false);
        }
    }

    private void pass(Held one, boolean replayed) {
        List<Envelope> due = isRepeat(one.envelope, replayed) ? List.of() : follower.take(one.envelope, one.edition);
        for (int i = 0; i < due.size(); i++) {
            sink.take(due.get(i), i == due.size() - 1 ? one.answer : null);
        }
        if (due.isEmpty() && one.answer != null) {
            one.answer.acknowledge();
        }
    }

    private boolean isRepeat(Envelope envelope, boolean replayed) {
        if (!starting && arrivals.size() == 0) {
            return false;
        }
        Event event = envelope.event();
        List<Object> key = List.of(event.id(), event.start(), envelope.channel());
        Arrival now = new Arrival(
                replayed, envelope.abridged() ? "" : new Digest().add(event).hex(24));
        Arrival before = arrivals.get(key);
        // A replay that another gateway begins anew brings them all again.
        boolean repeat = before != null && (before.isTwinOf(now) || (replayed && before.replayed));
        if (starting && !repeat) {
            arrivals.put(key, now);
        }
        return repeat;
    }

    /** A type has several names, of which a subscription has the IRI only once it knows the type. */
    private static byte[] startedMark(Interest interest) {
        return interest.type().replaceFirst(".*[#/:]", "").getBytes(UTF_8);
    }

    private static String keysOf(String durable) {
        return SHELVED + digest(durable) + "/";
    }

    private static String digest(String text) {
        return new Digest().add(text).hex(16);
    }
}
