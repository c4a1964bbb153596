package org.ontobus.correlation.queries.streaming;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;

/**
 * An event of a stream, once it is read.
 *
 * @param stamps its {@code ob_} properties
 * @param mark what its copies have in common, if it may enter the grid at several nodes; else empty
 */
public record Sighting(Event event, String channel, Function<String, @Nullable Object> stamps, String mark) {
    /** Reads the bytes that a stream has for an event. */
    public interface Opener {
        /** Throws a {@link RefusedException} if the ontology lacks its type. */
        Sighting open(byte[] bytes, Ontology ontology);
    }
}
