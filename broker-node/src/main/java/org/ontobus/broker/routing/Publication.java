package org.ontobus.broker.routing;

import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.types.EventType;

/** A message that was sent to an event address. */
public interface Publication {
    /** The publisher of a message whose connection has no name. */
    String ANONYMOUS = "anonymous";

    String address();

    /** What tells the sender's connection from others, or empty if it is resent after a refusal. */
    String connection();

    /** The user, or else the client, that sent it. */
    String publisher();

    /** The user whose rights count. That is the publisher, unless a gateway sends it for a peer. */
    default String sender() {
        return publisher();
    }

    /** The mesh whose gateway has sent it, or null for any other client's. */
    default @Nullable String mesh() {
        return null;
    }

    /** A header or property by the name that selectors use, or null. */
    @Nullable
    Object property(String name);

    /** Reads the body, as text or as bytes, whichever it is. */
    EventReader.Result read(EventReader reader, EventType expected);
}
