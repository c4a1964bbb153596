package org.ontobus.manet;

import java.util.List;

/**
 * What a peer has published, and still holds.
 *
 * @param unsent the events that wait for company or for the radio
 * @param unconfirmed the durable events that wait for a receipt
 * @param unclaimed the durable events that nobody is known to want, and that wait for the first who does
 * @param awaited the names of the nodes whose receipts are missing, in order
 */
public record Backlog(int unsent, int unconfirmed, int unclaimed, List<String> awaited) {
    public boolean isEmpty() {
        return unsent == 0 && unconfirmed == 0 && unclaimed == 0;
    }
}
