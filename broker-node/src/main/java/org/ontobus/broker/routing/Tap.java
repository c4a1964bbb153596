package org.ontobus.broker.routing;

import java.util.List;
import java.util.UUID;
import org.ontobus.ontology.Ontology;
import org.ontobus.subscription.conditions.Candidate;

/** What wants events beside the subscriptions. Called on the publishers' threads. */
public interface Tap {
    /**
     * What to keep of an event that was read under this ontology, for each node that wants it.
     *
     * @param derived whether a rule of this node has made it, so that the others here have it already
     */
    List<Share> take(Ontology ontology, Candidate candidate, String publisher, boolean derived);

    /** All that it may take. */
    List<Want> wants(Ontology ontology);

    /** The IRIs of the types that a rule takes; none if there is no such rule. */
    default List<String> inputsOf(String rule) {
        return List.of();
    }

    /** What the rules of one node want of an event. {@code groups} has a hash for each incident that it is likely to join. */
    @SuppressWarnings("ArrayRecordComponent")
    record Share(UUID node, byte[] bytes, List<Integer> groups) {}

    /** An event that is wanted, with the media type that it was published in. */
    record Taken(Stamp stamp, String mediaType, List<Share> shares) {}
}
