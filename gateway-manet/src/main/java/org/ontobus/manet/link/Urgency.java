package org.ontobus.manet.link;

/** Which frames go first when the radio is behind. */
public enum Urgency {
    /** What a neighbour waits for before it tries again. */
    ANSWER,
    CONTROL,
    DATA
}
