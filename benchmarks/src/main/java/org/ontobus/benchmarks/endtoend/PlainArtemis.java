package org.ontobus.benchmarks.endtoend;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.activemq.artemis.core.config.ClusterConnectionConfiguration;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.server.cluster.Bridge;
import org.apache.activemq.artemis.core.server.cluster.ClusterConnection;
import org.apache.activemq.artemis.core.server.impl.ActiveMQServerImpl;

/** Artemis as it comes. Journal, security, JMX and acceptor are as in a node; the rest is its default. */
final class PlainArtemis {
    /** Or the client would spread its connections over the cluster. */
    private static final String STAY = "?useTopologyForLoadBalancing=false";

    private PlainArtemis() {}

    static Contestant.Running alone(Path data) throws Exception {
        String url = freeUrl();
        ActiveMQServer server = new ActiveMQServerImpl(settings(data, url));
        server.start();
        return new Contestant.Running(url, url, List.of(server::stop));
    }

    /** Two brokers that forward on demand, with duplicate detection. Returns once they are linked. */
    static Contestant.Running cluster(Path data) throws Exception {
        String one = freeUrl();
        ActiveMQServer first = member(data.resolve("a"), one, freeUrl());
        String other = freeUrl();
        ActiveMQServer second = member(data.resolve("b"), other, one);
        ClusterConnection connection = first.getClusterManager().getClusterConnection("cluster");
        while (Stream.of(connection.getBridges()).noneMatch(Bridge::isConnected)) {
            Thread.sleep(100);
        }
        return new Contestant.Running(one + STAY, other + STAY, List.of(first::stop, second::stop));
    }

    private static ActiveMQServer member(Path data, String url, String peer) throws Exception {
        ActiveMQServer server = new ActiveMQServerImpl(settings(data, url)
                .addConnectorConfiguration("own", url)
                .addConnectorConfiguration("peer", peer)
                .addClusterConfiguration(new ClusterConnectionConfiguration()
                        .setName("cluster")
                        .setAddress("events")
                        .setConnectorName("own")
                        .setStaticConnectors(List.of("peer"))));
        server.start();
        return server;
    }

    private static Configuration settings(Path data, String url) throws Exception {
        return new ConfigurationImpl()
                .setPersistenceEnabled(true)
                .setJournalType(JournalType.NIO)
                .setJournalDirectory(data.resolve("journal").toString())
                .setBindingsDirectory(data.resolve("bindings").toString())
                .setPagingDirectory(data.resolve("paging").toString())
                .setLargeMessagesDirectory(data.resolve("large-messages").toString())
                .setMaxDiskUsage(-1)
                .setSecurityEnabled(false)
                .setJMXManagementEnabled(false)
                .addAcceptorConfiguration("clients", url + "?protocols=CORE");
    }

    private static String freeUrl() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return "tcp://127.0.0.1:" + socket.getLocalPort();
        }
    }
}
