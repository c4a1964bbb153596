package org.ontobus.broker.routing;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.ontobus.broker.status.Status;
import org.ontobus.broker.storage.SubscriptionRecord;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.problems.Problem;

/** A live subscription: its record, its queue, and how it has fared. Equal only to itself. */
final class Subscription<Q> {
    final Q queue;
    final Format format;
    private final String name;
    private final SubscriptionRecord record;
    private final boolean durable;

    private final AtomicLong matches = new AtomicLong();
    private final AtomicLong errors = new AtomicLong();
    private volatile String lastError = "";
    private volatile List<Problem> warnings = List.of();

    Subscription(String name, SubscriptionRecord record, boolean durable, Q queue) {
        this.name = name;
        this.record = record;
        this.durable = durable;
        this.queue = queue;
        this.format = Format.named(record.format());
    }

    SubscriptionRecord record() {
        return record;
    }

    /** Sets what is wrong with it under the present ontology, and tells whether that is news. */
    boolean warn(List<Problem> problems) {
        boolean news = !warnings.equals(problems);
        warnings = problems;
        return news && !problems.isEmpty();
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
        return errors.incrementAndGet();
    }

    Status.SubscriptionStatus status() {
        return new Status.SubscriptionStatus(
                name,
                record.owner(),
                record.typeIri(),
                record.channel(),
                record.selector(),
                record.format(),
                durable,
                matches.get(),
                errors.get(),
                lastError,
                warnings.stream().map(Problem::toString).toList());
    }
}
