package org.ontobus.broker.grid;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the broker's cluster does for the grid. A link goes by the id of the node at its other end. Safe for any thread. */
public interface Wires {
    /** What has passed a link, or waits for it. Signals don't count. */
    record Traffic(long backlog, long backlogBytes, long sent, long received) {}

    UUID self();

    /** Names who takes the signals that come in. It is called on the links' threads. */
    void onSignal(Consumer<byte[]> receiver);

    /** Sends a signal ahead of all events, or returns false if too many wait. It may be lost, or come twice. */
    boolean signal(UUID link, byte[] bytes);

    boolean isConnected(UUID link);

    /** The links that are up, with the addresses of the node and its backup, where those are known. It tends them too, so it is asked often. */
    Map<UUID, List<Endpoint>> connected();

    /**
     * Finds out who listens there, and has the cluster link to it, unless it is shunned. It may take seconds.
     *
     * @return null if nothing answers
     * @throws RefusedException if that node turns this one away
     */
    @Nullable
    UUID introduce(Endpoint address);

    /** Where this node's own backup stands by, if it has one. */
    @Nullable
    Endpoint backup();

    /** A line for each host that has lately come as a node, and been turned away. */
    List<String> turnedAway();

    /** Ends the links with these nodes, and makes or takes none from now on. */
    void shun(Set<UUID> nodes);

    /** Of every link that has a queue. */
    Map<UUID, Traffic> traffic();
}
