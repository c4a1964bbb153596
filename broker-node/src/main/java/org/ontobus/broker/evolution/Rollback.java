package org.ontobus.broker.evolution;

/**
 * A return to an earlier revision.
 *
 * @param to its number, or 0 to undo the latest push that is not yet undone
 * @param owner who asks
 * @param force whether to return even if a subscription then stops working
 * @param anyOwner whether to return even if that changes what others own
 */
public record Rollback(int to, String owner, boolean force, boolean anyOwner) {}
