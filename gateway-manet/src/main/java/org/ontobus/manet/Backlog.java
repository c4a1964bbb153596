package org.ontobus.manet;

/**
 * What a peer has published, and still holds.
 *
 * @param unsent the events that wait for company or for the radio
 * @param unconfirmed the durable events that wait for a subscriber or for its receipt
 */
public record Backlog(int unsent, int unconfirmed) {
    public boolean isEmpty() {
        return unsent == 0 && unconfirmed == 0;
    }
}
