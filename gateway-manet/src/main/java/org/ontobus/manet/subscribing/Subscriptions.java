package org.ontobus.manet.subscribing;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.editions.Definitions;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.editions.Editions;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.routing.Data;
import org.ontobus.manet.routing.Multicast;
import org.ontobus.manet.summary.Advert;
import org.ontobus.manet.summary.Digest;
import org.ontobus.manet.summary.Summary;
import org.ontobus.manet.wire.Garbage;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.RepeatWindow;

/** A node's own subscriptions. Each gets an event that it matches once, whichever ways and sources bring it. */
public final class Subscriptions implements Multicast.Member {
    /** How long, and for how many events, a delivery is remembered. */
    public static final Duration WINDOW = Duration.ofMinutes(10);

    public static final int WINDOW_EVENTS = 20_000;

    private static final int MAX_WAITING_BYTES = 2 << 20;

    private final Host host;
    private final Editions editions;
    private final Definitions definitions;
    private final boolean byContent;
    private final Map<Subscription, Interest> interests = new LinkedHashMap<>();
    private final RepeatWindow delivered = new RepeatWindow(WINDOW, WINDOW_EVENTS);
    private final List<Runnable> listeners = new ArrayList<>();
    private final Deque<Data> waiting = new ArrayDeque<>();
    private int waitingBytes;
    private int shunned;
    private Tap tap = (envelope, edition, durable) -> {};
    private @Nullable Matcher<Subscription> matcher;

    /** Gets events on the protocol's thread, and so must not block. */
    public interface Handler {
        void accept(Envelope envelope, Edition edition);
    }

    /** Sees each event that some subscription matches, repeated or not, and whether it was published durably. */
    public interface Tap {
        void accept(Envelope envelope, Edition edition, boolean durable);
    }

    /** One subscription, until it is closed. */
    public final class Subscription {
        private final Handler handler;

        private Subscription(Handler handler) {
            this.handler = handler;
        }

        public void close() {
            interests.remove(this);
            changed();
        }
    }

    public Subscriptions(Host host, Editions editions, Definitions definitions, boolean byContent) {
        this.host = host;
        this.editions = editions;
        this.definitions = definitions;
        this.byContent = byContent;
        editions.onChange(this::editionsChanged);
    }

    /** Tells when what they want may have changed. */
    public void onChange(Runnable listener) {
        listeners.add(listener);
    }

    /** An interest whose type no edition has yet is kept until one does. */
    public Subscription add(Interest interest, Handler handler) {
        Subscription subscription = new Subscription(handler);
        interests.put(subscription, interest);
        changed();
        return subscription;
    }

    public void tap(Tap only) {
        tap = only;
    }

    public List<Interest> interests() {
        return List.copyOf(interests.values());
    }

    /** Wants nothing of the sources that have this role, from now on. */
    public void shun(int role) {
        shunned |= role;
    }

    @Override
    public Summary wants(int origin, Advert advert) {
        Summary wanted = Summary.NOTHING;
        for (int id : interests.isEmpty() || advert.hasRole(shunned) ? List.<Integer>of() : advert.editions()) {
            Edition edition = definitions.obtain(id, origin);
            if (edition != null) {
                wanted = wanted.or(matcher().summary(edition, advert, byContent));
            } else if (!definitions.isHopeless(id)) {
                wanted = Summary.EVERYTHING;
            }
        }
        return wanted;
    }

    @Override
    public void take(Data data) {
        if (interests.isEmpty()) {
            return;
        }
        int id = Edition.idIn(data.payload());
        Edition edition = definitions.obtain(id, data.origin());
        if (edition != null) {
            // Most of what a node overhears is for others, and decoding it would cost more than all else.
            if (mayWant(data.digest(), edition)) {
                deliver(edition.unpack(data.payload(), host.clock().instant()), edition, data.durable());
            }
        } else if (definitions.isHopeless(id)) {
            host.counters().drop("no-definition");
        } else {
            waiting.add(data);
            for (waitingBytes += weight(data);
                    waitingBytes > MAX_WAITING_BYTES;
                    waitingBytes -= weight(waiting.remove())) {
                host.counters().drop("no-definition");
            }
        }
    }

    /** Hands the event to the subscriptions that it matches, unless they have had it. */
    public void deliver(Envelope envelope, Edition edition) {
        deliver(envelope, edition, false);
    }

    /** The same, for an event that may have been published durably. */
    public void deliver(Envelope envelope, Edition edition, boolean durable) {
        if (envelope.hasExpired(host.clock().instant())) {
            host.counters().drop("expired");
            return;
        }
        List<Matcher.Match<Subscription>> matches = matcher().match(envelope, edition);
        if (!matches.isEmpty()) {
            tap.accept(envelope, edition, durable);
        }
        if (matches.isEmpty()) {
            host.counters().count("unmatched.events");
        } else if (!remember(envelope.event())) {
            host.counters().count("repeated.events");
        } else {
            host.counters().count("delivered.events");
            matches.forEach(
                    match -> match.keys().forEach(key -> key.handler.accept(match.envelope(), match.edition())));
        }
    }

    /** Notes an event as had, so that it is not delivered if it comes; false if it was so already. */
    public boolean remember(Event event) {
        // An identity may come again with new content, which is news.
        String key = new org.ontobus.ontology.events.Digest().add(event).hex(24);
        Instant now = Instant.ofEpochMilli(host.now());
        boolean fresh = !delivered.contains(key, now);
        delivered.add(key, now);
        return fresh;
    }

    private Matcher<Subscription> matcher() {
        if (matcher == null) {
            matcher = new Matcher<>(interests, editions.preferred(), host.counters());
        }
        return matcher;
    }

    private void changed() {
        matcher = null;
        listeners.forEach(Runnable::run);
    }

    private void editionsChanged() {
        changed();
        List<Data> waited = List.copyOf(waiting);
        waiting.clear();
        waitingBytes = 0;
        for (Data data : waited) {
            try {
                take(data);
            } catch (Garbage e) {
                host.counters().drop("garbage");
            }
        }
    }

    private boolean mayWant(Digest digest, Edition edition) {
        Advert its = new Advert(List.of(edition.id()), Advert.bitsOf(digest.tag()), 0);
        return digest.open() || matcher().summary(edition, its, byContent).admits(digest);
    }

    private static int weight(Data data) {
        return data.payload().length + 100;
    }
}
