package org.ontobus.correlation.queries.talking;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.UUID;
import org.ontobus.correlation.queries.sharing.Signature;
import org.ontobus.correlation.queries.tables.Table;

/** What the queries' part of one node says to that of another. Each can be lost or come twice without harm. */
public sealed interface Note {
    /**
     * Asks who runs a similar query.
     *
     * @param asked the nodes that have had it from a node on its way, and need not have it again
     */
    record Question(UUID id, UUID origin, Signature signature, int ttl, List<UUID> asked) implements Note {}

    /**
     * Goes straight to the origin.
     *
     * @param passedTo the nodes that it has passed the question on to, whose answers are still to come
     */
    record Answer(UUID id, boolean willing, boolean similar, List<UUID> passedTo) implements Note {}

    /**
     * Queries that the receiver is to run.
     *
     * @param cursors how far they have read each node's stream
     * @param state all that is stored for them, by key
     * @param baselines the last values that their changes compare with
     */
    record Handing(
            UUID id,
            List<Posting> postings,
            Map<UUID, Long> cursors,
            long clock,
            Map<String, byte[]> state,
            Map<String, byte[]> baselines)
            implements Note {}

    /** The rows that a node has made for a query which another has taken over since. */
    record Leftovers(UUID id, Posting posting, Map<String, byte[]> rows) implements Note {}

    /** The answer to either. The refusal is empty if it is taken. */
    record Taking(UUID id, String refusal) implements Note {}

    /** How far all the sender's queries have read each stream, and stored what came of it. */
    record Progress(long edition, Map<UUID, Long> cursors) implements Note {}

    /**
     * Asks for more of a node's stream. It is answered when there is more.
     *
     * @param relaying whether the sender keeps that stream for others
     * @param insists whether it will not be referred to another node
     */
    record Pull(UUID source, long after, long edition, boolean relaying, boolean insists) implements Note {}

    /**
     * A stretch of a stream.
     *
     * @param events those that the puller's queries of that edition want, by their times
     * @param whole whether none was left out
     * @param relay whether the puller is to keep the stream for others
     * @param more whether the stream goes on already
     */
    record Batch(
            UUID source,
            long after,
            long upTo,
            SortedMap<Long, byte[]> events,
            long edition,
            boolean whole,
            boolean relay,
            boolean more)
            implements Note {}

    /** Sends a puller to one of these nodes, or with none, back to the source. */
    record Referral(UUID source, List<UUID> relays) implements Note {}

    /** It waits its turn like any work, so its round trip tells how busy a node is. */
    record Ping(UUID source, long sent) implements Note {}

    record Pong(UUID source, long sent) implements Note {}

    /** The version of each table that the sender has. */
    record Shelved(Map<String, Long> versions) implements Note {}

    record TableWanted(String name) implements Note {}

    /** A table, as it is stored too. With no columns, it says that the table is removed. */
    record TableCopy(String name, long version, Table table) implements Note {}
}
