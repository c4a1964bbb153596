package org.ontobus.correlation.queries.placing;

import java.util.Locale;

/** How a node chooses among others that could serve it. */
public enum Policy {
    RANDOM,
    ROUND_ROBIN,
    /** A lottery in which a node's tickets fall as its round trip grows. */
    ADAPTIVE_L;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
