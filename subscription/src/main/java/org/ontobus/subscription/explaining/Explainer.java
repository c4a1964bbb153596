package org.ontobus.subscription.explaining;

import java.util.ArrayList;
import java.util.List;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.subscription.Filter;
import org.ontobus.subscription.SubscriptionIndex;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.subscription.conditions.OnChannel;
import org.ontobus.subscription.sql.Sql;
import org.ontobus.subscription.sql.SqlParser;

/** Shows how one subscription's filter fares on events, condition by condition. Used by one thread. */
public final class Explainer {
    private final Filter filter;
    private final String channel;
    private final List<Sql> terms;
    private final Limits limits;
    private final SelectorChecks checks;

    public Explainer(Ontology ontology, Limits limits, Filter filter) {
        String selector = filter.selector();
        this.filter = filter;
        this.channel = filter.channel();
        this.terms = selector.isBlank() ? List.of() : SelectorChecks.terms(SqlParser.parse(selector, Limits.WIDEST));
        this.limits = limits;
        this.checks = new SelectorChecks(ontology, filter);
    }

    /**
     * The whole filter, whose parts are the type, the channel and each term of the selector. Its outcome is the index's
     * answer, and not put together from theirs.
     *
     * @param index holds the filter, under the key {@code subscription}
     */
    public <T> Check explain(Candidate candidate, SubscriptionIndex<T> index, T subscription) {
        List<String> met = new ArrayList<>();
        boolean matches = index.match(candidate, (failed, reason) -> {
                    if (failed.equals(subscription)) {
                        met.add(reason);
                    }
                })
                .contains(subscription);
        Check.Outcome outcome = matches || met.isEmpty() ? Check.Outcome.of(matches) : Check.Outcome.ERROR;
        Event event = candidate.event();
        boolean typed = event.types().contains(filter.type());
        List<Check> parts = new ArrayList<>();
        parts.add(new Check(
                "type " + filter.type().name(),
                Check.Outcome.of(typed),
                typed
                        ? List.of()
                        : List.of("the event's type is " + event.type().name()),
                List.of()));
        if (typed) {
            Scene scene = new Scene(candidate, limits);
            if (!channel.isEmpty()) {
                Check tried = scene.check("channel " + channel, OnChannel.of(channel), scene.root);
                String actual = candidate.channel().isEmpty()
                        ? "the event has no channel"
                        : "the event's channel is " + candidate.channel();
                parts.add(new Check(tried.text(), tried.outcome(), List.of(actual), List.of()));
            }
            parts.addAll(scene.each(terms, term -> checks.explain(term, scene), met));
        }
        return new Check("the filter as a whole", outcome, met, parts);
    }
}
