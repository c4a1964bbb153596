package org.ontobus.broker.querying;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import org.ontobus.broker.evolution.Breakage;
import org.ontobus.broker.evolution.Dependents;
import org.ontobus.broker.storage.SubscriptionRecord;
import org.ontobus.correlation.queries.language.Queries;
import org.ontobus.correlation.queries.tables.Table;
import org.ontobus.correlation.queries.talking.Directory;
import org.ontobus.correlation.queries.talking.Posting;
import org.ontobus.correlation.queries.talking.Timeline;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.evolution.OntologyDiff;
import org.ontobus.ontology.problems.Limits;

/**
 * Has the router keep the events that any node's queries must see. It does so at once when a posting comes, since a query is
 * added when all nodes have confirmed that. Safe for any thread.
 */
final class Feeds implements Dependents {
    private final BiFunction<String, SubscriptionRecord, Runnable> subscribe;
    private final Timeline timeline;
    private final Map<Directory.Claim, Runnable> ends = new ConcurrentHashMap<>();

    /** What the queries join to. */
    volatile Map<String, Table> tables = Map.of();

    Feeds(BiFunction<String, SubscriptionRecord, Runnable> subscribe, Timeline timeline) {
        this.subscribe = subscribe;
        this.timeline = timeline;
    }

    void add(Directory.Claim claim) {
        Posting posting = claim.posting();
        timeline.observe(posting.since());
        if (posting.removed()) {
            // Without waiting for its node to withdraw it, so that it holds up no change of schemas.
            ends.keySet().stream()
                    .filter(each -> each.posting().since() == posting.since()
                            && each.posting().id() == posting.id())
                    .forEach(this::remove);
        } else if (!ends.containsKey(claim)) {
            ends.put(
                    claim,
                    subscribe.apply(
                            "of the query " + posting.name(),
                            new SubscriptionRecord(
                                    "",
                                    posting.type(),
                                    "",
                                    posting.feed(),
                                    posting.resolution(),
                                    Format.JSONLD.toString())));
        }
    }

    void remove(Directory.Claim claim) {
        Runnable end = ends.remove(claim);
        if (end != null) {
            end.run();
        }
    }

    void removeExpired() {
        long now = timeline.now();
        ends.keySet().stream().filter(claim -> claim.posting().until() <= now).forEach(this::remove);
    }

    /** The feeds stand for what the queries test. This is for what they select. */
    @Override
    public List<Breakage> brokenBy(OntologyDiff diff) {
        Queries before = new Queries(diff.before(), Limits.WIDEST);
        Queries after = new Queries(diff.after(), Limits.WIDEST);
        return ends.keySet().stream()
                .map(Directory.Claim::posting)
                .flatMap(posting -> after
                        .objection(posting.text(), posting.type(), tables)
                        .filter(unused -> before.objection(posting.text(), posting.type(), tables)
                                .isEmpty())
                        .map(problem -> new Breakage("query", posting.name(), problem.toString(), true))
                        .stream())
                .distinct()
                .sorted(Comparator.comparing(Breakage::name))
                .toList();
    }
}
