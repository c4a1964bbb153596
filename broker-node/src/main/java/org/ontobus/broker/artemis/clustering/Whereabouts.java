package org.ontobus.broker.artemis.clustering;

import org.apache.activemq.artemis.api.core.Pair;
import org.apache.activemq.artemis.api.core.TransportConfiguration;
import org.apache.activemq.artemis.core.client.impl.TopologyMemberImpl;
import org.apache.activemq.artemis.core.server.cluster.impl.ClusterConnectionImpl;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.grid.Endpoint;

/**
 * Keeps the topology right about where this node and its backup are. A bridge that finds a node at its backup's address
 * announces the old addresses as the latest news. That reaches the node itself, which would believe it, and send every
 * other bridge, and its clients, to the dead address for good. Safe for any thread.
 */
final class Whereabouts {
    private final ClusterConnectionImpl connection;
    private final Network network;
    private volatile @Nullable Endpoint backup;

    Whereabouts(ClusterConnectionImpl connection, Network network) {
        this.connection = connection;
        this.network = network;
    }

    @Nullable
    Endpoint backup() {
        return backup;
    }

    void announceBackup(Endpoint address) {
        if (!address.equals(network.advertised())) {
            backup = address;
            correct();
        }
    }

    /** To be called often. It answers a wrong entry with one that is later, whatever the clock of its source said. */
    synchronized void correct() {
        TopologyMemberImpl entry = connection.getTopology().getMember(connection.getNodeID());
        Endpoint standby = backup;
        if (entry == null
                || (isAt(entry.getPrimary(), network.advertised())
                        && (standby == null || isAt(entry.getBackup(), standby)))) {
            return;
        }
        connection.nodeAnnounced(
                Math.max(System.currentTimeMillis(), entry.getUniqueEventID() + 1),
                entry.getNodeId(),
                null,
                null,
                new Pair<>(connection.getConnector(), standby == null ? null : network.connector(standby)),
                false);
    }

    private static boolean isAt(@Nullable TransportConfiguration connector, Endpoint address) {
        return connector != null && Network.address(connector).equals(address);
    }
}
