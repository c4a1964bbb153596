package org.ontobus.correlation.queries.hosting;

import java.time.Duration;
import java.util.Locale;
import org.ontobus.correlation.queries.placing.Policy;
import org.ontobus.correlation.queries.placing.Relief;
import org.ontobus.correlation.queries.placing.Search;
import org.ontobus.ontology.problems.Footprint;

/**
 * How a node deals with queries.
 *
 * @param policy how it chooses among buddies and relays
 * @param takeOverAfter how long a node may be out of touch before its queries move
 * @param storeBytes how much its queries may keep between them
 */
public record Conduct(
        Help help, Search.Reach reach, Policy policy, Duration takeOverAfter, Relief.Terms relief, long storeBytes) {
    public static final Conduct USUAL = new Conduct(
            Help.BUDDY,
            Search.Reach.USUAL,
            Policy.ADAPTIVE_L,
            Duration.ofSeconds(15),
            Relief.Terms.USUAL,
            Footprint.ofStore(64 << 20));

    /** Where a query runs that is like none of the node's own. */
    public enum Help {
        /** Where it is added. */
        SELF,
        /** On a node that runs a similar one, if any does. */
        BUDDY,
        /** On any other node, as do all others. The node takes on none of theirs. */
        WEAK;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Conduct with(Help value) {
        return new Conduct(value, reach, policy, takeOverAfter, relief, storeBytes);
    }

    public Conduct with(Relief.Terms value) {
        return new Conduct(help, reach, policy, takeOverAfter, value, storeBytes);
    }

    public Conduct storing(long bytes) {
        return new Conduct(help, reach, policy, takeOverAfter, relief, bytes);
    }

    public Conduct takingOverAfter(Duration value) {
        return new Conduct(help, reach, policy, value, relief, storeBytes);
    }
}
