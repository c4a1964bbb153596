package org.ontobus.subscription.index;

/**
 * How far an event is from the plain case, in which each path leads to at most one readable value. A clause tolerates
 * some doubt: up to that its tests are the filter's answer, and beyond it the filter itself is asked.
 */
final class Doubt {
    /** What a clause tolerates that says less than its filter. */
    static final int NEVER = -1;

    static final int NONE = 0;

    /** A step leads to several fields, so two tests may have been met in different blocks. */
    static final int REPEATED = 1;

    /** A value is an error, or a name is both an element's and an attribute's. */
    static final int UNCLEAR = 2;

    private Doubt() {}
}
