package org.ontobus.subscription.conditions;

/** An error of one filter on one event. It can happen for every event, so it has no stack trace. */
public final class FilterFailure extends RuntimeException {
    public FilterFailure(String reason) {
        super(reason, null, false, false);
    }
}
