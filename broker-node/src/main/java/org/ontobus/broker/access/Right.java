package org.ontobus.broker.access;

import java.util.Locale;

/** What a user may do with the events of a type. None includes another. */
public enum Right {
    PUBLISH,
    /** To get the events in any way, and to learn anything about them. */
    SUBSCRIBE,
    /** To change or remove what concerns the type, whoever has made it. */
    ADMINISTER,
    /** To carry the events between a mesh and the grid, with the identities and publishers that they have there. */
    GATEWAY;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
