package org.ontobus.broker.artemis.clustering;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.client.ClusterTopologyListener;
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
    private final ClusterTopologyListener linker = new Linker();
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
        connection.removeClusterTopologyListener(connection);
        connection.addClusterTopologyListener(linker);
        doorkeeper.install(this::learn);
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
        connection.removeClusterTopologyListener(linker);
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
        Bridge bridge = bridge(link);
        return bridge != null && bridge.isConnected();
    }

    @Override
    public Map<UUID, List<Endpoint>> connected() {
        whereabouts.correctOwn();
        Map<UUID, List<Endpoint>> found = new HashMap<>();
        for (String id : connection.getRecords().keySet()) {
            UUID node = UUID.fromString(id);
            TopologyMember member = connection.getTopology().getMember(id);
            label(node);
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
        learn(member);
        Optional.ofNullable(connection.getTopology().getMember(member.getNodeId()))
                .ifPresent(this::link);
        UUID node = UUID.fromString(member.getNodeId());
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

    private @Nullable Bridge bridge(UUID node) {
        MessageFlowRecord record = connection.getRecords().get(node.toString());
        return record == null ? null : record.getBridge();
    }

    private void watch(UUID node) {
        Bridge bridge = bridge(node);
        if (bridge != null && !closed) {
            watchdog.look(node, bridge);
        }
    }

    private void learn(TopologyMemberImpl member) {
        if (isWanted(UUID.fromString(member.getNodeId()))) {
            whereabouts.learn(member);
        }
    }

    private synchronized void link(TopologyMember member) {
        UUID node = UUID.fromString(member.getNodeId());
        if (isWanted(node)) {
            connection.nodeUP(member, false);
            label(node);
        }
    }

    /** A bridge is turned away until it says whom it is bound for. */
    private void label(UUID node) {
        Bridge bridge = bridge(node);
        if (bridge != null) {
            bridge.getConfiguration().setClientId(Doorkeeper.boundFor(node));
        }
    }

    private boolean isWanted(UUID node) {
        return !closed && !node.equals(self) && !doorkeeper.shuns(node);
    }

    /** Stands in for the cluster connection's own listener, so that a new bridge is labelled before it has connected. */
    private final class Linker implements ClusterTopologyListener {
        @Override
        public void nodeUP(TopologyMember member, boolean last) {
            link(member);
        }

        @Override
        public void nodeDown(long stamp, String node) {}
    }
}
