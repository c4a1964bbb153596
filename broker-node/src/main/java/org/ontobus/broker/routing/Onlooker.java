package org.ontobus.broker.routing;

import java.time.Duration;
import java.time.InstantSource;
import java.util.Collection;
import org.ontobus.broker.access.Logins;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.access.User;
import org.ontobus.broker.explaining.Explanation;
import org.ontobus.broker.explaining.Question;
import org.ontobus.broker.status.GridStatus;
import org.ontobus.broker.status.LifecycleStatus;
import org.ontobus.broker.status.Listing;
import org.ontobus.broker.status.PressureStatus;
import org.ontobus.broker.status.RulesStatus;
import org.ontobus.broker.status.Status;
import org.ontobus.broker.status.Totals;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.RandomIds;
import org.ontobus.ontology.events.RepeatWindow;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.RefusedException;

/**
 * Answers questions about a router, and changes nothing in it.
 *
 * @param <Q> the broker's handle on a queue
 */
public final class Onlooker<Q> {
    private final Routing routing;
    private final Admission admission;
    private final Subscriptions<Q> subscriptions;
    private final Tally tally;
    private final RepeatWindow repeats;

    Onlooker(Routing routing, Admission admission, Subscriptions<Q> subscriptions, Tally tally, RepeatWindow repeats) {
        this.routing = routing;
        this.admission = admission;
        this.subscriptions = subscriptions;
        this.tally = tally;
        this.repeats = repeats;
    }

    /** One with no subscriptions, which admits every publisher and takes nothing for a repeat: for explaining without a node. */
    public static Onlooker<?> offline(Ontology ontology, Limits limits) {
        return new Router<>(
                        new Routing(
                                ontology, limits, Duration.ZERO, InstantSource.system(), RandomIds::next, Logins.OPEN),
                        (publication, types, events) -> {},
                        new Queues<>() {
                            @Override
                            public long backlog(Object queue) {
                                return 0;
                            }

                            @Override
                            public Readiness readiness(Object queue) {
                                return Readiness.IDLE_HERE;
                            }
                        })
                .onlooker();
    }

    /**
     * Shows how documents would fare. The user learns nothing of others' subscriptions, nor of events that were published.
     * Throws a {@link RefusedException} if the question is wrong.
     */
    public Explanation explain(Question question, User user) {
        Plan<Q> current = subscriptions.plan();
        boolean described = question.subscription().isEmpty();
        if (!described && !(question.type() + question.channel() + question.selector()).isEmpty()) {
            throw new RefusedException(Code.MALFORMED, "a live subscription has its own type, channel and selector");
        }
        Inquiry<?> inquiry = described
                ? new Inquiry<>(current, routing, question, Inquiry.described(current, question, user))
                : new Inquiry<>(
                        current,
                        routing,
                        question,
                        Inquiry.live(
                                current, subscriptions.roster.find(question.subscription(), user, current.ontology)));
        return inquiry.answer(
                user, admission, (event, channel) -> user.may(Right.SUBSCRIBE, event) && isRepeat(event, channel));
    }

    public Status status(String node, boolean healthy, long rejectedDropped, Listing listing) {
        Collection<Subscription<Q>> selected =
                subscriptions.roster.named(listing.name(), listing.viewer(), subscriptions.ontology());
        return new Status(
                node,
                healthy,
                subscriptions.ontology().version(),
                tally.counts(rejectedDropped, repeats.forgottenEarly()),
                subscriptions.size(),
                selected.size(),
                subscriptions.roster.list(selected, listing, subscriptions.ontology()),
                RulesStatus.NONE,
                GridStatus.NONE,
                PressureStatus.NONE,
                LifecycleStatus.NONE);
    }

    public Totals totals() {
        return subscriptions.roster.totals();
    }

    private boolean isRepeat(Event event, String channel) {
        return event.isKeyed()
                && !routing.repeatWindow().isZero()
                && repeats.contains(Router.digest(event, channel), event.arrival());
    }
}
