package org.ontobus.manet.routing;

import java.util.Locale;

/** How events are spread. All nodes of a mesh must agree; the last two are there to be compared with. */
public enum Protocol {
    /** To those who want their type and content. */
    ECCO,
    /** To those who want their type. */
    ODMRP,
    /** To everyone, with every node relaying each once. */
    FLOOD;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
