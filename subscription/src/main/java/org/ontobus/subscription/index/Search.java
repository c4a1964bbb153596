package org.ontobus.subscription.index;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.subscription.conditions.FilterFailure;

/** One event's way through the index. Used by one thread. */
public final class Search<T> {
    final Candidate candidate;
    private final BiConsumer<T, String> failures;
    private final List<T> matches = new ArrayList<>();
    private @Nullable Set<Registration<T>> tried;

    public Search(Candidate candidate, BiConsumer<T, String> failures) {
        this.candidate = candidate;
        this.failures = failures;
    }

    public List<T> matches() {
        return matches;
    }

    void consider(Registration<T> registration) {
        if (registration.isRemoved()) {
            return;
        }
        if (registration.hasSeveralEntries()) {
            tried = tried == null ? new HashSet<>() : tried;
            if (!tried.add(registration)) {
                return;
            }
        }
        candidate.begin();
        try {
            if (registration.condition.holds(candidate.event().root(), candidate)) {
                matches.add(registration.subscription);
            }
        } catch (FilterFailure failure) {
            failures.accept(registration.subscription, String.valueOf(failure.getMessage()));
        }
    }
}
