package org.ontobus.broker.artemis.replaying;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Supplier;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.artemis.addressing.Target;
import org.ontobus.broker.artemis.delivering.Post;
import org.ontobus.broker.artemis.messages.Incoming;
import org.ontobus.broker.artemis.messages.Outgoing;
import org.ontobus.broker.lifecycle.Kept;
import org.ontobus.broker.lifecycle.Letter;
import org.ontobus.broker.lifecycle.Vitals;
import org.ontobus.broker.routing.Member;
import org.ontobus.broker.routing.Sieve;
import org.ontobus.broker.routing.Stamp;
import org.ontobus.broker.storage.SubscriptionRecord;
import org.ontobus.ontology.events.Life;

/** A new subscription, as one {@link ReplaySource} sees it. That source's own events do not reach it until it has caught up. */
public final class Latecomer {
    private final ReplaySource source;
    private final Start start;
    private final Starts starts;
    private volatile @Nullable Opened opened;
    private volatile boolean caughtUp;

    private record Opened(Member<Target> member, Sieve<Boolean> sieve, Post post, Outgoing outgoing) {}

    Latecomer(ReplaySource source, Start start, Starts starts) {
        this.source = source;
        this.start = start;
        this.starts = starts;
    }

    public SubscriptionRecord subscription() {
        return requireNonNull(opened).member.record();
    }

    /** Sends an event to it alone, marked as replayed, if it matches. Returns whether it does. Used by one thread at a time. */
    public boolean offer(Incoming message, Stamp stamp, String mediaType, Transaction transaction) throws Exception {
        Opened open = requireNonNull(opened);
        if (!start.posted
                || open.sieve
                        .match(stamp, message::property, (unused, reason) -> {})
                        .isEmpty()) {
            return false;
        }
        Letter.Item item = Letter.Item.replayed(
                Vitals.of(stamp, Life.of(stamp.event()), 0, 0),
                new Kept(stamp, open.outgoing.frozen(message, stamp, mediaType)).pack(false));
        Letter letter = new Letter(Letter.Kind.REPLAYED, open.post.shipping().self(), start.id.queue(), List.of(item));
        open.post.send(start.id.home(), letter, true, transaction);
        return true;
    }

    /** From now on the source's events reach it, behind all that is offered. For the moment at which the source takes its snapshot. */
    public void catchUp() {
        caughtUp = true;
    }

    /** Once all that was offered is committed. */
    public void finish() {
        start.latecomers.remove(this);
        starts.wake(start);
    }

    boolean isOwed(Stamp stamp) {
        return !caughtUp && source.isOwn(stamp);
    }

    /** Tells the source, unless it has been told. */
    void open(Member<Target> member, Supplier<Sieve<Boolean>> sieves, Post post, Outgoing outgoing) {
        if (opened == null) {
            Sieve<Boolean> sieve = sieves.get();
            Replayer.admit(sieve, true, member);
            opened = new Opened(member, sieve, post, outgoing);
            source.begin(this);
        }
    }
}
