package org.ontobus.broker.routing;

import org.ontobus.ontology.work.Throttle;

/** What a subscription has missed through errors, as its status counts them. */
public record Errors(long count, long unplaced, long throttled, String last) {
    public static Errors of(String reason) {
        return new Errors(1, Subscription.isUnplaced(reason) ? 1 : 0, reason.equals(Throttle.REASON) ? 1 : 0, reason);
    }

    Errors plus(Errors later) {
        return new Errors(count + later.count, unplaced + later.unplaced, throttled + later.throttled, later.last);
    }
}
