package org.ontobus.benchmarks.endtoend;

import java.nio.file.Path;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.remoting.impl.netty.NettyAcceptor;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.server.impl.ActiveMQServerImpl;
import org.ontobus.benchmarks.harness.Resources;
import org.ontobus.broker.Node;

/** A broker and the way its subscribers filter. */
enum Contestant {
    /** The ceiling: one subscriber gets everything. */
    ARTEMIS_UNFILTERED,
    /** Selectors on the content of the event. */
    ONTOBUS,
    /** Selectors on message properties, into which the publisher copies the values. */
    ARTEMIS_SELECTORS;

    /** A broker that listens on a free loopback port. */
    record Running(String url, AutoCloseable broker) {}

    boolean filters() {
        return this != ARTEMIS_UNFILTERED;
    }

    boolean needsProperties() {
        return this == ARTEMIS_SELECTORS;
    }

    Running start(Path data) throws Exception {
        return this == ONTOBUS ? startNode(data) : startArtemis(data);
    }

    private static Running startNode(Path data) {
        Node node = Node.builder(data)
                .schemas(Resources.schemas(Contestant.class, "order.xsd"))
                .port(0)
                .httpPort(0)
                .start();
        return new Running(node.url(), node);
    }

    /** Journal, security, JMX and acceptor are as in a node; the rest is Artemis' default. */
    private static Running startArtemis(Path data) throws Exception {
        ActiveMQServer server = new ActiveMQServerImpl(new ConfigurationImpl()
                .setPersistenceEnabled(true)
                .setJournalType(JournalType.NIO)
                .setJournalDirectory(data.resolve("journal").toString())
                .setBindingsDirectory(data.resolve("bindings").toString())
                .setPagingDirectory(data.resolve("paging").toString())
                .setLargeMessagesDirectory(data.resolve("large-messages").toString())
                .setMaxDiskUsage(-1)
                .setSecurityEnabled(false)
                .setJMXManagementEnabled(false));
        server.start();
        NettyAcceptor acceptor = (NettyAcceptor)
                server.getRemotingService().createAcceptor("clients", "tcp://127.0.0.1:0?protocols=CORE");
        acceptor.start();
        return new Running("tcp://127.0.0.1:" + acceptor.getActualPort(), server::stop);
    }
}
