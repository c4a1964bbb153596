package org.ontobus.broker.status;

import java.util.stream.Stream;
import org.ontobus.broker.access.User;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/**
 * Which subscriptions a {@link Status} lists.
 *
 * @param name only those whose name has this text in it
 * @param order by name, or else those with the most of something first
 * @param limit how many at most
 * @param viewer only those that this user may see
 */
public record Listing(String name, Order order, int limit, User viewer) {
    public static final Listing ALL = new Listing("", Order.NAME, Integer.MAX_VALUE);
    public static final Listing NONE = new Listing("", Order.NAME, 0);

    public Listing(String name, Order order, int limit) {
        this(name, order, limit, User.ANYONE);
    }

    /** What to sort by. */
    public enum Order {
        NAME,
        MATCHES,
        ERRORS,
        BACKLOG;

        /** The order with this name, in any case. */
        public static Order named(String name) {
            return Stream.of(values())
                    .filter(order -> order.name().equalsIgnoreCase(name))
                    .findFirst()
                    .orElseThrow(() -> new RefusedException(Problem.of(Code.MALFORMED, "there is no such order")
                            .withFound(name)
                            .withAllowed("name, matches, errors, backlog")));
        }
    }
}
