package org.ontobus.broker.routing;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.ontobus.broker.access.Clearance;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.access.User;
import org.ontobus.broker.status.Listing;
import org.ontobus.broker.status.Status;
import org.ontobus.broker.status.Totals;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/** The live subscriptions, to be found by the names that people know, and listed. Safe for any thread. */
record Roster<Q>(Map<String, Subscription<Q>> byName, Queues<Q> queues) {
    /** A subscription with the count that it is sorted by, which must not move during the sort. */
    private record Ranked<Q>(Subscription<Q> subscription, long count) {}

    /** By its queue's name, or by the name that its owner gave it, with or without the client's id. */
    Subscription<Q> find(String name, User viewer, Ontology ontology) {
        String none = "the node has no such subscription";
        Set<String> names =
                named("", viewer, ontology).stream().map(Subscription::name).collect(Collectors.toSet());
        Subscription<Q> found = byName.get(QueueNames.find(name, names, none));
        if (found == null) {
            throw new RefusedException(Problem.of(Code.UNKNOWN_NAME, none).withFound(name));
        }
        return found;
    }

    /** A user sees its own, and those to the types that it administers. */
    Collection<Subscription<Q>> named(String part, User viewer, Ontology ontology) {
        return viewer.mayAll(Right.ADMINISTER)
                ? named(part)
                : named(part).stream()
                        .filter(each -> isOwn(each, viewer) || covers(viewer, Right.ADMINISTER, each, ontology))
                        .toList();
    }

    private Collection<Subscription<Q>> named(String part) {
        return part.isEmpty()
                ? byName.values()
                : byName.values().stream()
                        .filter(each -> each.name().contains(part)
                                || QueueNames.plain(each.name()).contains(part))
                        .toList();
    }

    List<Status.SubscriptionStatus> list(
            Collection<Subscription<Q>> subscriptions, Listing listing, Ontology ontology) {
        if (listing.limit() == 0) {
            return List.of();
        }
        return subscriptions.stream()
                .map(each -> new Ranked<>(each, count(each, listing.order())))
                .sorted(Comparator.<Ranked<Q>>comparingLong(each -> -each.count)
                        .thenComparing(each -> each.subscription.name()))
                .limit(listing.limit())
                .map(each -> each.subscription.status(
                        queues.backlog(each.subscription.queue),
                        queues.load(each.subscription.queue),
                        // An error may quote an event.
                        isOwn(each.subscription, listing.viewer())
                                || covers(listing.viewer(), Right.SUBSCRIBE, each.subscription, ontology)))
                .toList();
    }

    private static boolean isOwn(Subscription<?> subscription, User user) {
        return subscription.record().owner().equals(user.name()) && !user.equals(User.NOBODY);
    }

    private static boolean covers(User user, Right right, Subscription<?> subscription, Ontology ontology) {
        return Clearance.mayCompute(user, right, List.of(subscription.record().typeIri()), ontology);
    }

    Totals totals() {
        Totals all = Totals.NONE;
        for (Subscription<Q> each : byName.values()) {
            all = all.plus(each.status(queues.backlog(each.queue), queues.load(each.queue), false));
        }
        return all;
    }

    private long count(Subscription<Q> subscription, Listing.Order order) {
        return switch (order) {
            case NAME -> 0;
            case MATCHES -> subscription.matches();
            case ERRORS -> subscription.errors();
            case BACKLOG -> queues.backlog(subscription.queue);
        };
    }
}
