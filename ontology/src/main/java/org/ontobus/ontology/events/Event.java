package org.ontobus.ontology.events;

import java.time.Instant;
import java.util.List;
import org.apache.jena.graph.Graph;
import org.jetbrains.annotations.ApiStatus;
import org.ontobus.ontology.types.EventType;

/**
 * One normalized event.
 *
 * @param id its identity, which is its subject IRI
 * @param types its type, then all the other types that it has
 * @param sourceType the IRI of the type that its source named
 * @param root its content
 * @param start when it happened or began, or else when it arrived
 * @param end when it ended, which for most events is {@code start}
 * @param arrival when it was read
 */
public record Event(
        String id,
        List<EventType> types,
        String sourceType,
        @ApiStatus.Internal Field root,
        Instant start,
        Instant end,
        Instant arrival) {
    /** What an identity that is derived from a key starts with. */
    @ApiStatus.Internal
    public static final String KEYED = "urn:ontobus:event:";

    public EventType type() {
        return types.get(0);
    }

    /** Whether the same document gives it the same identity again: it has a key, or was made from an event with one. */
    @ApiStatus.Internal
    public boolean isKeyed() {
        return type().key() != null || id.startsWith(KEYED) || Provenance.hasKeyedSource(this);
    }

    @ApiStatus.Internal
    public Event withTypes(List<EventType> all) {
        return new Event(id, all, sourceType, root, start, end, arrival);
    }

    /** The event as a read-only Jena graph. */
    public Graph graph() {
        return new EventGraph(this);
    }
}
