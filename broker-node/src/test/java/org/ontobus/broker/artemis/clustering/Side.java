package org.ontobus.broker.artemis.clustering;

import java.nio.file.Path;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.server.impl.ActiveMQServerImpl;
import org.ontobus.broker.Ports;
import org.ontobus.broker.grid.Endpoint;

/** A real broker with only the cluster fitted, for one end of a link. */
final class Side {
    final Endpoint address;
    final Network network;
    final ActiveMQServer server;
    final Cluster cluster;

    Side(Path folder) throws Exception {
        address = new Endpoint("127.0.0.1", Ports.free());
        network = new Network(address, address, "", null, false);
        Configuration settings = new ConfigurationImpl()
                .setJournalType(JournalType.NIO)
                .setJournalFileSize(1 << 20)
                .setGlobalMaxSize(1 << 20)
                .setMaxDiskUsage(-1)
                .setSecurityEnabled(false)
                .setJMXManagementEnabled(false)
                .addAcceptorConfiguration("nodes", "tcp://" + address + "?protocols=CORE");
        settings.setBrokerInstance(folder.toFile());
        network.configure(settings);
        server = new ActiveMQServerImpl(settings);
        server.start();
        cluster = new Cluster(server, network, new Doorkeeper(server, network), message -> new byte[0]);
    }

    void stop() throws Exception {
        cluster.close();
        server.stop();
    }
}
