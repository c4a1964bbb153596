package org.ontobus.broker.artemis.clustering;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.Pair;
import org.apache.activemq.artemis.api.core.TransportConfiguration;
import org.apache.activemq.artemis.api.core.client.TopologyMember;
import org.apache.activemq.artemis.core.client.impl.TopologyMemberImpl;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.cluster.Bridge;
import org.apache.activemq.artemis.core.server.cluster.MessageFlowRecord;
import org.apache.activemq.artemis.core.server.cluster.impl.BridgeImpl;
import org.apache.activemq.artemis.core.server.cluster.impl.ClusterConnectionImpl;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.grid.Endpoint;
import org.ontobus.broker.grid.Wires;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Artemis' cluster connection, as the grid's wires. Safe for any thread. */
public final class Cluster implements Wires {

    private static final Logger LOG = LoggerFactory.getLogger(Cluster.class);
    private static final int PARTING_MS = 2_000;

    private final Network network;
    private final Doorkeeper doorkeeper;
    private final ClusterConnectionImpl connection;
    private final Links links;
    private final Arrivals arrivals;
    private final Watchdog watchdog;
    private final Whereabouts whereabouts;
    private final UUID self;
    private volatile boolean closed;

    /** {@code bodies} reads a message's body, however large. */
    public Cluster(ActiveMQServer server, Network network, Doorkeeper doorkeeper, Function<Message, byte[]> bodies) {
        this.network = network;
        this.doorkeeper = doorkeeper;
        connection = (ClusterConnectionImpl) server.getClusterManager().getClusterConnection(Network.CLUSTER);
        self = UUID.fromString(server.getNodeID().toString());
        links = new Links(server, connection);
        arrivals = new Arrivals(links, bodies);
        watchdog = new Watchdog(System::nanoTime, server.getThreadPool());
        whereabouts = new Whereabouts(connection, network);
        doorkeeper.install();
        server.registerBrokerPlugin(new LinkGuard(
                connection.getSfQueueName(""), server.getConfiguration().getManagementNotificationAddress()));
        server.registerBrokerPlugin(links);
        server.registerBrokerPlugin(arrivals);
    }

    public Links links() {
        return links;
    }

    public Arrivals arrivals() {
        return arrivals;
    }

    /** Tells the clients and the other nodes where to turn when this one is gone. */
    public void announceBackup(Endpoint address) {
        whereabouts.announceBackup(address);
    }

    /**
     * Ends the links, before the broker stops. Artemis would take itself apart under a bridge that is still being made or
     * stopped, and log what that one then fails on.
     */
    public void close() {
        synchronized (this) {
            closed = true;
        }
        connection.removeClusterTopologyListener(connection);
        connection.flushExecutor();
        List<MessageFlowRecord> records = List.copyOf(connection.getRecords().values());
        CountDownLatch stopped = new CountDownLatch(records.size());
        try {
            connection.stop();
            for (MessageFlowRecord record : records) {
                ((BridgeImpl) record.getBridge()).getExecutor().execute(stopped::countDown);
            }
            // A node that hangs is not waited for.
            boolean unused = stopped.await(PARTING_MS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (Exception e) {
            LOG.error("the links did not stop cleanly", e);
        }
    }

    @Override
    public UUID self() {
        return self;
    }

    @Override
    public void onSignal(Consumer<byte[]> receiver) {
        arrivals.onSignal(receiver);
    }

    @Override
    public boolean signal(UUID link, byte[] bytes) {
        return links.to(link).signal(bytes);
    }

    @Override
    public boolean isConnected(UUID link) {
        MessageFlowRecord record = connection.getRecords().get(link.toString());
        Bridge bridge = record == null ? null : record.getBridge();
        return bridge != null && bridge.isConnected();
    }

    @Override
    public Map<UUID, List<Endpoint>> connected() {
        whereabouts.correct();
        Map<UUID, List<Endpoint>> found = new HashMap<>();
        for (String id : connection.getRecords().keySet()) {
            UUID node = UUID.fromString(id);
            TopologyMember member = connection.getTopology().getMember(id);
            MessageFlowRecord record = connection.getRecords().get(id);
            if (record != null && record.getBridge() != null) {
                record.getBridge().getConfiguration().setClientId(Doorkeeper.boundFor(node));
            }
            if (doorkeeper.shuns(node)) {
                connection.removeRecord(id);
            } else if (isConnected(node)) {
                watch(node);
                found.put(
                        node,
                        member == null
                                ? List.of()
                                : Stream.of(member.getPrimary(), member.getBackup())
                                        .filter(Objects::nonNull)
                                        .map(Network::address)
                                        .distinct()
                                        .toList());
            }
        }
        return found;
    }

    @Override
    public @Nullable UUID introduce(Endpoint address) {
        TopologyMemberImpl member = Knock.at(address, network, self);
        if (member == null) {
            return null;
        }
        UUID node = announce(member);
        watch(node);
        return node;
    }

    @Override
    public @Nullable Endpoint backup() {
        return whereabouts.backup();
    }

    @Override
    public List<String> turnedAway() {
        return doorkeeper.turnedAway();
    }

    @Override
    public void shun(Set<UUID> nodes) {
        doorkeeper.shun(nodes);
    }

    @Override
    public Map<UUID, Traffic> traffic() {
        Map<UUID, Traffic> traffic = new HashMap<>();
        links.all().forEach((node, link) -> traffic.put(node, link.traffic()));
        return traffic;
    }

    private void watch(UUID node) {
        MessageFlowRecord record = connection.getRecords().get(node.toString());
        Bridge bridge = record == null ? null : record.getBridge();
        if (bridge != null && !closed) {
            watchdog.look(node, bridge);
        }
    }

    /** With the present time, since the topology passes over news that is older than a node's last departure. */
    private synchronized UUID announce(TopologyMemberImpl member) {
        UUID node = UUID.fromString(member.getNodeId());
        if (!closed && !node.equals(self) && !doorkeeper.shuns(node)) {
            Pair<TransportConfiguration, TransportConfiguration> pair =
                    Network.map(member.getConnector(), network::connector);
            connection.nodeAnnounced(
                    Math.max(System.currentTimeMillis(), member.getUniqueEventID()),
                    member.getNodeId(),
                    null,
                    null,
                    pair,
                    false);
            connection.nodeUP(new TopologyMemberImpl(member.getNodeId(), null, null, pair.getA(), pair.getB()), false);
        }
        return node;
    }
}
