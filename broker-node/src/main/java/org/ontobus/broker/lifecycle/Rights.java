package org.ontobus.broker.lifecycle;

/** Decides who may supersede or cancel an event: its publisher, or an administrator. */
public final class Rights {
    /** The publisher of what an operator has the node publish. No client can have this name. */
    public static final String OPERATOR = "ontobus:operator";

    private Rights() {}

    static boolean mayEnd(String publisher, Vitals event) {
        return publisher.equals(event.publisher()) || publisher.equals(OPERATOR);
    }
}
