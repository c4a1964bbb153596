package org.ontobus.broker.artemis.clustering;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import javax.net.ssl.SSLContext;
import org.apache.activemq.artemis.api.core.Pair;
import org.apache.activemq.artemis.api.core.TransportConfiguration;
import org.apache.activemq.artemis.core.config.ClusterConnectionConfiguration;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.remoting.impl.invm.InVMAcceptorFactory;
import org.apache.activemq.artemis.core.remoting.impl.invm.InVMConnectorFactory;
import org.apache.activemq.artemis.core.remoting.impl.netty.NettyAcceptorFactory;
import org.apache.activemq.artemis.core.remoting.impl.netty.NettyConnectorFactory;
import org.apache.activemq.artemis.core.remoting.impl.netty.TransportConstants;
import org.apache.activemq.artemis.core.server.cluster.impl.MessageLoadBalancingType;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.grid.Endpoint;
import org.ontobus.ontology.events.Digest;

/**
 * Where a node listens, and how it proves itself to the others.
 *
 * @param bound the address that it binds
 * @param advertised the address at which other nodes reach it
 * @param secret what all nodes of its grid share, or empty
 * @param tls its key and whom it trusts, or null for plain TCP
 * @param chain whether it keeps its neighbours from each other
 */
public record Network(
        Endpoint bound,
        Endpoint advertised,
        String secret,
        @Nullable SSLContext tls,
        boolean chain) {
    static final String CLUSTER = "ontobus";
    static final String USER = "ontobus-grid";

    private static final int RETRY_MS = 250;
    private static final int CHECK_MS = 5_000;
    private static final int SILENCE_MS = 20_000;

    /** Far from the small numbers that an application gives its own in-process brokers. */
    private static final AtomicInteger IN_VM_IDS = new AtomicInteger(1 << 30);

    /** Adds the cluster connection. It has no bindings to pass on: the nodes post their subscriptions themselves. */
    public void configure(Configuration settings) {
        Map<String, Object> own = Map.of("serverId", IN_VM_IDS.incrementAndGet());
        settings.setClusterUser(USER)
                .setClusterPassword(password())
                .addAcceptorConfiguration(
                        new TransportConfiguration(InVMAcceptorFactory.class.getName(), clustered(own), "own"))
                .addConnectorConfiguration(
                        "own", new TransportConfiguration(InVMConnectorFactory.class.getName(), new HashMap<>(own)))
                .addConnectorConfiguration("advertised", TlsConnectors.own(connector(advertised), tls))
                .addClusterConfiguration(new ClusterConnectionConfiguration()
                        .setName(CLUSTER)
                        .setConnectorName("advertised")
                        // Without a static connector it makes no bridges at all. The peers are introduced to it.
                        .setStaticConnectors(List.of("own"))
                        .setTopologyScannerAttempts(0)
                        .setAddress(Link.ADDRESSES)
                        .setMaxHops(0)
                        .setMessageLoadBalancingType(MessageLoadBalancingType.OFF)
                        .setDuplicateDetection(true)
                        .setRetryInterval(RETRY_MS)
                        .setMaxRetryInterval(RETRY_MS)
                        .setClientFailureCheckPeriod(CHECK_MS)
                        .setConnectionTTL(SILENCE_MS)
                        .setCallTimeout(SILENCE_MS));
        // Removing the address that a link sends to would remove its record of duplicates too.
        settings.addAddressSetting(Link.ADDRESSES + ".#", new AddressSettings().setAutoDeleteAddresses(false));
    }

    /** The port for clients and other nodes. */
    public TransportConfiguration acceptor() {
        Map<String, Object> parameters = parameters(bound, tls != null);
        parameters.put(TransportConstants.PROTOCOLS_PROP_NAME, "CORE,AMQP,MQTT,STOMP");
        return new TransportConfiguration(
                NettyAcceptorFactory.class.getName(), clustered(TlsContexts.with(parameters, tls)), "clients");
    }

    /** Keeps the secret out of logs. */
    @Override
    public String toString() {
        return "Network[" + bound + "]";
    }

    /** The secret itself never leaves the node. */
    String password() {
        return new Digest().add(USER).add(secret).hex(64);
    }

    /** For the topology, which goes to all nodes. So it holds no key, password or path. */
    TransportConfiguration connector(Endpoint address) {
        return new TransportConfiguration(
                (tls == null ? NettyConnectorFactory.class : TlsConnectors.class).getName(),
                connecting(address, tls != null));
    }

    /** The same as a stock client can use it, with its JVM's trust. */
    TransportConfiguration clientConnector(Endpoint address) {
        Map<String, Object> parameters = connecting(address, tls != null);
        parameters.put(TransportConstants.USE_DEFAULT_SSL_CONTEXT_PROP_NAME, "true");
        return new TransportConfiguration(NettyConnectorFactory.class.getName(), parameters);
    }

    /** For a connection of this node's own, outside the cluster. */
    static TransportConfiguration directConnector(Endpoint address, @Nullable SSLContext tls) {
        return new TransportConfiguration(
                NettyConnectorFactory.class.getName(), TlsContexts.with(connecting(address, tls != null), tls));
    }

    /** A node's and its backup's connectors, made anew from their addresses. */
    static Pair<TransportConfiguration, TransportConfiguration> map(
            Pair<TransportConfiguration, TransportConfiguration> pair,
            Function<Endpoint, TransportConfiguration> make) {
        return new Pair<>(
                pair.getA() == null ? null : make.apply(address(pair.getA())),
                pair.getB() == null ? null : make.apply(address(pair.getB())));
    }

    static Endpoint address(TransportConfiguration connector) {
        Map<String, Object> parameters = connector.getParams();
        return new Endpoint(
                String.valueOf(parameters.get(TransportConstants.HOST_PROP_NAME)),
                Integer.parseInt(String.valueOf(parameters.get(TransportConstants.PORT_PROP_NAME))));
    }

    /** Artemis would guess an acceptor's cluster by the class of its connector. */
    private static Map<String, Object> clustered(Map<String, Object> parameters) {
        Map<String, Object> all = new HashMap<>(parameters);
        all.put(TransportConstants.CLUSTER_CONNECTION, CLUSTER);
        return all;
    }

    private static Map<String, Object> connecting(Endpoint address, boolean secure) {
        Map<String, Object> parameters = parameters(address, secure);
        parameters.put(TransportConstants.NETTY_CONNECT_TIMEOUT, "3000");
        if (secure) {
            parameters.put(TransportConstants.VERIFY_HOST_PROP_NAME, "true");
        }
        return parameters;
    }

    private static Map<String, Object> parameters(Endpoint address, boolean secure) {
        Map<String, Object> parameters = new HashMap<>();
        parameters.put(TransportConstants.HOST_PROP_NAME, address.host());
        parameters.put(TransportConstants.PORT_PROP_NAME, Integer.toString(address.port()));
        if (secure) {
            parameters.put(TransportConstants.SSL_ENABLED_PROP_NAME, "true");
        }
        return parameters;
    }
}
