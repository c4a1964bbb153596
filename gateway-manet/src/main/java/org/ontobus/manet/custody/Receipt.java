package org.ontobus.manet.custody;

/**
 * Tells a publisher that one addressee is done with an event.
 *
 * @param taken true if its application or its store has the event; false if it does not want it any more, or is a gateway
 *     and another has it
 */
public record Receipt(String eventId, String name, boolean taken) {}
