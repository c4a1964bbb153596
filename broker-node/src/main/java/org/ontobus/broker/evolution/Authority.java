package org.ontobus.broker.evolution;

import java.util.function.Function;

/** Decides where a change of schemas or rules is made: on this node if it is alone, and else on the grid's registrar. */
public interface Authority {
    /**
     * Returns the way to ask for one kind of change. Requests and answers may travel as JSON.
     *
     * @param make makes the change, on the node that may
     */
    <Q, A> Function<Q, A> ordering(String kind, Class<Q> requests, Class<A> answers, Function<Q, A> make);

    /**
     * Waits a few seconds at most for the changes that this node is known to lack.
     *
     * @param inquire whether to ask the registrar for any that it has not yet heard of
     * @return whether it is sure to have all that were made before the call
     */
    boolean catchUp(boolean inquire);
}
