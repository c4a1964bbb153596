package org.ontobus.broker.artemis.clustering;

import org.apache.activemq.artemis.api.core.Pair;
import org.apache.activemq.artemis.api.core.TransportConfiguration;
import org.apache.activemq.artemis.core.client.impl.TopologyMemberImpl;
import org.apache.activemq.artemis.core.server.cluster.impl.ClusterConnectionImpl;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.grid.Endpoint;

/**
 * Makes what a node says of its own addresses prevail in the topology. Artemis believes the latest stamp, by anybody's
 * clock, and a bridge that finds a node at its backup's address announces the old addresses with a new stamp. A bridge
 * tries only the first address, so it would stay away for good. Safe for any thread.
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

    /** Even if the entry has it already, since Artemis fills in a backup from old news without telling the clients. */
    synchronized void announceBackup(Endpoint address) {
        if (!address.equals(network.advertised())) {
            backup = address;
            outbid(connection.getNodeID(), own());
        }
    }

    /** To be called often, since wrong news of this node reaches it too, and it would pass that on as its own word. */
    synchronized void correctOwn() {
        insist(connection.getNodeID(), own());
    }

    /** Takes another node's own word. It gets a new stamp only if it must, since each new one goes round the whole grid. */
    synchronized void learn(TopologyMemberImpl member) {
        Pair<TransportConfiguration, TransportConfiguration> pair =
                Network.map(member.getConnector(), network::connector);
        connection.nodeAnnounced(member.getUniqueEventID(), member.getNodeId(), null, null, pair, false);
        insist(member.getNodeId(), pair);
    }

    private Pair<TransportConfiguration, TransportConfiguration> own() {
        Endpoint standby = backup;
        return new Pair<>(connection.getConnector(), standby == null ? null : network.connector(standby));
    }

    private void insist(String node, Pair<TransportConfiguration, TransportConfiguration> pair) {
        TopologyMemberImpl entry = connection.getTopology().getMember(node);
        if (entry == null || differs(entry.getPrimary(), pair.getA()) || differs(entry.getBackup(), pair.getB())) {
            outbid(node, pair);
        }
    }

    private void outbid(String node, Pair<TransportConfiguration, TransportConfiguration> pair) {
        TopologyMemberImpl entry = connection.getTopology().getMember(node);
        long stamp = Math.max(System.currentTimeMillis(), entry == null ? 0 : entry.getUniqueEventID() + 1);
        connection.nodeAnnounced(stamp, node, null, null, pair, false);
    }

    /** No news takes an address away, so one that is not known is no difference. */
    private static boolean differs(@Nullable TransportConfiguration held, @Nullable TransportConfiguration known) {
        return known != null && (held == null || !Network.address(held).equals(Network.address(known)));
    }
}
