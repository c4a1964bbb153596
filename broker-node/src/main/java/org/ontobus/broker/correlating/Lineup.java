package org.ontobus.broker.correlating;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.ontobus.broker.storage.Member;
import org.ontobus.broker.storage.RuleBook;
import org.ontobus.correlation.rules.Rule;
import org.ontobus.correlation.running.Arrival;
import org.ontobus.ontology.events.Event;

/**
 * The rules of the grid, as one node is to run them.
 *
 * @param book the number of the rule book that has them
 * @param self that node
 * @param everywhere by name, wherever they run
 */
public record Lineup(long book, UUID self, Map<String, Deployed> everywhere) {
    public static final Lineup EMPTY = new Lineup(0, new UUID(0, 0), Map.of());

    /** A rule, the number of the book with which it started empty, and where it runs. */
    public record Deployed(Rule rule, long number, RuleBook.Placement placement, Partition partition) {
        public Deployed(Rule rule, long number, RuleBook.Placement placement) {
            this(rule, number, placement, new Partition(placement));
        }
    }

    /** Those that run on this node, by name. */
    List<Deployed> here() {
        return everywhere.values().stream()
                .filter(this::runsHere)
                .sorted(Comparator.comparing(deployed -> deployed.rule.name()))
                .toList();
    }

    /** Whether a rule runs here, in this deployment. */
    boolean has(String name, long number) {
        Deployed deployed = everywhere.get(name);
        return deployed != null && deployed.number == number && runsHere(deployed);
    }

    List<Member> homes(String rule, Event event, boolean onlyProgress) {
        Deployed deployed = everywhere.get(rule);
        return deployed == null ? List.of() : deployed.partition.homes(event, onlyProgress);
    }

    /** Without the parts that were read for an earlier deployment, whose rows may differ though its text does not. */
    Arrival fit(Parcel parcel) {
        if (parcel.book() >= book) {
            return parcel.arrival();
        }
        return new Arrival(parcel.arrival().parts().stream()
                .filter(part ->
                        everywhere.containsKey(part.rule()) && everywhere.get(part.rule()).number <= parcel.book())
                .toList());
    }

    private boolean runsHere(Deployed deployed) {
        return deployed.placement.homes().stream().anyMatch(home -> home.id().equals(self));
    }
}
