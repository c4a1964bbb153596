package org.ontobus.broker.routing;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.Ontology;

/** Routes events that the node's rules have derived under one ontology. They are never repeats. */
public interface Outlet<Q> {
    Ontology ontology();

    /** {@code mediaType} is that of the event's original, and {@code properties} are those of its message. */
    Router.Outcome<Q> route(Stamp stamp, String mediaType, Function<String, @Nullable Object> properties);

    /** The same, for the subscriptions alone. */
    Router.Outcome<Q> offer(Stamp stamp, String mediaType, Function<String, @Nullable Object> properties);
}
