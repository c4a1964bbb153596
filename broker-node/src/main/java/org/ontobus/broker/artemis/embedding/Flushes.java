package org.ontobus.broker.artemis.embedding;

import io.netty.handler.flush.FlushConsolidationHandler;
import org.apache.activemq.artemis.core.remoting.impl.netty.NettyConnection;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerConnectionPlugin;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;

/**
 * Artemis flushes a socket after every message that it delivers directly. This joins the flushes that are already
 * waiting into one system call, and holds nothing back for later ones, as Artemis' own {@code batchDelay} would.
 */
public final class Flushes implements ActiveMQServerConnectionPlugin {
    private static final int MOST_JOINED = 64;

    @Override
    public void afterCreateConnection(RemotingConnection connection) {
        if (connection.getTransportConnection() instanceof NettyConnection netty) {
            netty.getChannel().pipeline().addFirst(new FlushConsolidationHandler(MOST_JOINED, true));
        }
    }
}
