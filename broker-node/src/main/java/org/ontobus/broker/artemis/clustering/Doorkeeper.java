package org.ontobus.broker.artemis.clustering;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQExceptionType;
import org.apache.activemq.artemis.api.core.ActiveMQIllegalStateException;
import org.apache.activemq.artemis.api.core.Interceptor;
import org.apache.activemq.artemis.core.client.impl.TopologyMemberImpl;
import org.apache.activemq.artemis.core.protocol.core.Channel;
import org.apache.activemq.artemis.core.protocol.core.CoreRemotingConnection;
import org.apache.activemq.artemis.core.protocol.core.Packet;
import org.apache.activemq.artemis.core.protocol.core.impl.ChannelImpl;
import org.apache.activemq.artemis.core.protocol.core.impl.wireformat.ActiveMQExceptionMessage;
import org.apache.activemq.artemis.core.protocol.core.impl.wireformat.ClusterConnectMessage;
import org.apache.activemq.artemis.core.protocol.core.impl.wireformat.ClusterConnectReplyMessage;
import org.apache.activemq.artemis.core.protocol.core.impl.wireformat.ClusterTopologyChangeMessage;
import org.apache.activemq.artemis.core.protocol.core.impl.wireformat.ClusterTopologyChangeMessage_V2;
import org.apache.activemq.artemis.core.protocol.core.impl.wireformat.CreateSessionMessage;
import org.apache.activemq.artemis.core.protocol.core.impl.wireformat.CreateSessionMessage_V2;
import org.apache.activemq.artemis.core.protocol.core.impl.wireformat.NodeAnnounceMessage;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerConnectionPlugin;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;
import org.jspecify.annotations.Nullable;

/**
 * Checks who comes as a node, and decides who learns of the other nodes. A stock client would spread its connections over
 * all that it learns of, and find its durable subscription missing. The neighbours of a chain's node would link up.
 */
public final class Doorkeeper implements ActiveMQServerConnectionPlugin {
    /** What a retired node is told, and knows its state by. */
    static final String RETIRED = "this node is retired";

    private static final String BOUND_FOR = "ontobus-link-to-";
    private static final int MOST_HOSTS = 16;
    private static final int TOO_EARLY_MS = 300;
    private static final long LATELY_NS = TimeUnit.SECONDS.toNanos(30);

    private final ActiveMQServer server;
    private final Network network;
    private final Set<Object> ofNodes = ConcurrentHashMap.newKeySet();
    /** When each host last came with a wrong secret. */
    private final Map<String, Long> strangers = new TreeMap<>();

    private volatile Set<UUID> shunned = Set.of();
    private volatile boolean open;

    public Doorkeeper(ActiveMQServer server, Network network) {
        this.server = server;
        this.network = network;
    }

    /** Lets clients in from now on. */
    public void open() {
        open = true;
    }

    /** Throws if a session may not be made. */
    public void check(@Nullable String user, @Nullable String password, @Nullable RemotingConnection connection)
            throws ActiveMQException {
        check(user, password, connection == null ? null : connection.getClientID(), connection);
    }

    /** What a bridge calls itself, so that another node that has come to its target's address takes none of its events. */
    static String boundFor(UUID node) {
        return BOUND_FOR + node;
    }

    /** No refusal is a security exception: at one of those, the other node's Artemis would leave the cluster for good. */
    private void check(
            @Nullable String user,
            @Nullable String password,
            @Nullable String id,
            @Nullable RemotingConnection connection)
            throws ActiveMQException {
        if (!Network.USER.equals(user)) {
            if (!open) {
                // A client that is failing over tries again after this one.
                throw new ActiveMQException(
                        ActiveMQExceptionType.SESSION_CREATION_REJECTED, "the node is still joining its grid");
            }
        } else if (!isPassword(password)) {
            noteStranger(connection);
            throw new ActiveMQIllegalStateException("the nodes have different secrets");
        } else if (shunned.stream().anyMatch(node -> node.toString().equals(id))) {
            throw new ActiveMQIllegalStateException(RETIRED);
        } else if (id != null && id.startsWith(BOUND_FOR) && !id.equals(BOUND_FOR + server.getNodeID())) {
            throw new ActiveMQIllegalStateException("another node has this address now");
        }
    }

    @Override
    public void afterDestroyConnection(RemotingConnection connection) {
        ofNodes.remove(connection.getID());
    }

    /** {@code onWord} hears what a node that connects says of its own addresses, and must not block. */
    void install(Consumer<TopologyMemberImpl> onWord) {
        server.registerBrokerPlugin(this);
        server.getRemotingService().addIncomingInterceptor(new Incoming(onWord));
        server.getRemotingService().addOutgoingInterceptor(new Outgoing());
    }

    void shun(Set<UUID> nodes) {
        shunned = nodes;
    }

    boolean shuns(UUID node) {
        return shunned.contains(node);
    }

    List<String> turnedAway() {
        synchronized (strangers) {
            strangers.values().removeIf(lastNs -> System.nanoTime() - lastNs > LATELY_NS);
            return strangers.keySet().stream()
                    .map(host -> "a node on " + host + " is turned away: the nodes have different secrets")
                    .toList();
        }
    }

    private void noteStranger(@Nullable RemotingConnection connection) {
        String host = connection == null
                ? ""
                : String.valueOf(connection.getRemoteAddress()).replaceAll("^.*/|:\\d+$", "");
        synchronized (strangers) {
            strangers.put(
                    strangers.size() < MOST_HOSTS || strangers.containsKey(host) ? host : "yet another host",
                    System.nanoTime());
        }
    }

    /** Whether it is the user name that nodes give. */
    public static boolean isNodes(@Nullable String user) {
        return Network.USER.equals(user);
    }

    public boolean isPassword(@Nullable String password) {
        return password != null
                && MessageDigest.isEqual(
                        password.getBytes(UTF_8), network.password().getBytes(UTF_8));
    }

    private static Channel channel(RemotingConnection connection, ChannelImpl.CHANNEL_ID id) {
        return ((CoreRemotingConnection) connection).getChannel(id.id, -1);
    }

    /** With its own security off, Artemis lets anyone announce a node. */
    private final class Incoming implements Interceptor {
        private final Consumer<TopologyMemberImpl> onWord;

        Incoming(Consumer<TopologyMemberImpl> onWord) {
            this.onWord = onWord;
        }

        @Override
        public boolean intercept(Packet packet, RemotingConnection connection) {
            if (packet instanceof CreateSessionMessage create) {
                try {
                    String id = create instanceof CreateSessionMessage_V2 named ? named.getClientID() : null;
                    check(create.getUsername(), create.getPassword(), id, connection);
                    // A connection's first session may be unable to carry an id. A bridge makes two before it sends.
                    if (id == null && create instanceof CreateSessionMessage_V2 && isNodes(create.getUsername())) {
                        throw new ActiveMQIllegalStateException("the link has not yet said whom it is bound for");
                    }
                } catch (ActiveMQException refusal) {
                    // Artemis would log each try as an error. A client tries again at once, which would slow the
                    // joining.
                    Runnable answer = () -> channel(connection, ChannelImpl.CHANNEL_ID.SESSION)
                            .send(new ActiveMQExceptionMessage(refusal));
                    if (refusal.getType() == ActiveMQExceptionType.SESSION_CREATION_REJECTED) {
                        var unused = server.getScheduledPool().schedule(answer, TOO_EARLY_MS, TimeUnit.MILLISECONDS);
                    } else {
                        answer.run();
                    }
                    return false;
                }
            } else if (packet instanceof ClusterConnectMessage connect) {
                if (!isPassword(connect.getClusterPassword())) {
                    channel(connection, ChannelImpl.CHANNEL_ID.CLUSTER).send(new ClusterConnectReplyMessage(false));
                    return false;
                }
                ofNodes.add(connection.getID());
            } else if (packet instanceof NodeAnnounceMessage word) {
                if (ofNodes.contains(connection.getID()) && !word.isBackup()) {
                    TopologyMemberImpl member = new TopologyMemberImpl(
                            word.getNodeID(), null, null, word.getConnector(), word.getBackupConnector());
                    member.setUniqueEventID(word.getCurrentEventID());
                    onWord.accept(member);
                }
                return false;
            }
            return true;
        }
    }

    private final class Outgoing implements Interceptor {
        @Override
        public boolean intercept(Packet packet, RemotingConnection connection) {
            if (!(packet instanceof ClusterTopologyChangeMessage change)) {
                return true;
            }
            String self = server.getNodeID().toString();
            boolean toNode = ofNodes.contains(connection.getID());
            boolean ofSelf = self.equals(change.getNodeID());
            if (ofSelf
                    ? change.isExit() || toNode || !TlsConnectors.isNamedIn(change.getPair())
                    : !change.isExit() && toNode && !network.chain()) {
                return true;
            }
            TopologyMemberImpl own = server.getClusterManager()
                    .getClusterConnection(Network.CLUSTER)
                    .getTopology()
                    .getMember(self);
            // A client waits for the last of the list.
            if ((ofSelf || change.isLast()) && own != null) {
                channel(connection, ChannelImpl.CHANNEL_ID.PING)
                        .send(new ClusterTopologyChangeMessage_V2(
                                own.getUniqueEventID(),
                                self,
                                own.getBackupGroupName(),
                                toNode || network.tls() == null
                                        ? own.getConnector()
                                        : Network.map(own.getConnector(), network::clientConnector),
                                change.isLast()));
            }
            return false;
        }
    }
}
