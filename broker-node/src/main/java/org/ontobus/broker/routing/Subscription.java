package org.ontobus.broker.routing;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.access.User;
import org.ontobus.broker.status.Load;
import org.ontobus.broker.status.Status;
import org.ontobus.broker.storage.SubscriptionRecord;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.locating.Whereabouts;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.work.Throttle;

/** A live subscription: its record, its queue, and how it has fared. Equal only to itself. */
final class Subscription<Q> {
    private static final String UNPLACED = Whereabouts.unusable("");

    final Q queue;
    final Format format;
    final Recipient recipient;

    /** The mesh whose gateway has made it, if one has. */
    final @Nullable String mesh;
    /** Whether it keeps events for a continuous query. */
    final boolean feed;

    /** What it goes by on the grid. Its parts on other nodes have the same. */
    final long key;

    /** Null unless it has an option on the lives of events. */
    final @Nullable Member<Q> member;

    /** When it was last picked among those parts. */
    volatile long lastTurn;

    private final String name;
    private final SubscriptionRecord record;
    private final boolean durable;

    private final AtomicLong matches = new AtomicLong();
    private final AtomicLong errors = new AtomicLong();
    private final AtomicLong unplaced = new AtomicLong();
    private final AtomicLong throttled = new AtomicLong();
    private volatile String lastError = "";
    private volatile Standing standing = new Standing(false, List.of());

    /** How it stands under one ontology: whether the index narrows it down, and what is wrong with it. */
    record Standing(boolean indexed, List<Problem> warnings) {}

    Subscription(String name, SubscriptionRecord record, boolean durable, long key, Q queue, User owner) {
        this(name, record, durable, key, queue, owner, false);
    }

    Subscription(String name, SubscriptionRecord record, boolean durable, long key, Q queue, User owner, boolean feed) {
        this.recipient = Recipient.of(owner, name);
        this.feed = feed;
        this.key = key;
        this.name = name;
        this.record = record;
        this.durable = durable;
        this.queue = queue;
        this.format = Format.named(record.format());
        this.mesh = QueueNames.meshOf(name);
        this.member = record.startsActive() || record.follows() || record.dropsExpired() ? new Member<>(this) : null;
    }

    /** Whether its events go by way of its node's {@link Tending}. */
    boolean isTended() {
        return member != null && (record.startsActive() || record.follows());
    }

    Want want() {
        return new Want(record.typeIri(), record.channel(), record.selector(), record.resolution(), durable, mesh);
    }

    SubscriptionRecord record() {
        return record;
    }

    /** Sets how it stands under the present ontology, and tells whether it has new warnings. */
    boolean stand(Standing now) {
        boolean news = !standing.warnings.equals(now.warnings);
        standing = now;
        return news && !now.warnings.isEmpty();
    }

    long matches() {
        return matches.get();
    }

    long errors() {
        return errors.get();
    }

    static boolean isUnplaced(String reason) {
        return reason.startsWith(UNPLACED);
    }

    String name() {
        return name;
    }

    void matched() {
        matches.incrementAndGet();
    }

    /** Counts an error, and returns how many there have been. */
    long failed(String reason) {
        lastError = reason;
        if (isUnplaced(reason)) {
            unplaced.incrementAndGet();
        } else if (reason.equals(Throttle.REASON)) {
            throttled.incrementAndGet();
        }
        return errors.incrementAndGet();
    }

    void failedElsewhere(Errors more) {
        lastError = more.last();
        unplaced.addAndGet(more.unplaced());
        throttled.addAndGet(more.throttled());
        errors.addAndGet(more.count());
    }

    Status.SubscriptionStatus status(long backlog, Load load, boolean withError) {
        Standing now = standing;
        return new Status.SubscriptionStatus(
                name,
                QueueNames.own(name),
                record.owner(),
                record.typeIri(),
                record.channel(),
                record.selector(),
                record.format(),
                durable,
                now.indexed,
                matches.get(),
                backlog,
                load,
                errors.get(),
                unplaced.get(),
                throttled.get(),
                member == null ? 0 : member.expired(),
                withError ? lastError : "",
                now.warnings.stream().map(Problem::toString).toList());
    }
}
