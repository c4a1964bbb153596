package org.ontobus.subscription.index;

import java.util.List;
import org.ontobus.ontology.types.EventType;
import org.ontobus.subscription.conditions.Condition;

/** One subscription in the index, with an entry for each of its clauses. */
public final class Registration<T> {
    final T subscription;
    final Condition condition;
    private final EventType type;
    private final List<Entry<T>> entries;
    private volatile boolean removed;

    /** One clause of a subscription. Equal only to itself. */
    static final class Entry<T> {
        final Registration<T> owner;
        final Clause clause;

        Entry(Registration<T> owner, Clause clause) {
            this.owner = owner;
            this.clause = clause;
        }
    }

    public Registration(T subscription, EventType type, Condition condition) {
        this.subscription = subscription;
        this.type = type;
        this.condition = condition;
        this.entries = Clause.of(condition).stream()
                .map(clause -> new Entry<>(this, clause))
                .toList();
    }

    public EventType type() {
        return type;
    }

    public void addTo(Bucket<T> bucket) {
        entries.forEach(entry -> bucket.add(entry, 0));
    }

    public void removeFrom(Bucket<T> bucket) {
        removed = true;
        entries.forEach(entry -> bucket.remove(entry, 0));
    }

    boolean isRemoved() {
        return removed;
    }

    boolean hasSeveralEntries() {
        return entries.size() > 1;
    }
}
