package org.ontobus.broker.http.serving;

import static java.util.Objects.requireNonNull;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.http.Dispatcher;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;

/** The HTTP port. One thread moves all bytes, and routes run on others. */
public final class WebServer implements AutoCloseable {
    private static final int MOST_CONNECTIONS = 10_000;

    /** Room for a filter of the largest usual size, all in escapes. */
    private static final int MOST_LINE_BYTES = 128 << 10;

    private static final int MOST_HEADER_BYTES = 64 << 10;

    private final EventLoopGroup loop = new NioEventLoopGroup(1, new DefaultThreadFactory("ontobus-http-io"));
    private final ChannelGroup connections = new DefaultChannelGroup(loop.next(), true);
    private final Workers workers = new Workers();
    private final Channel port;
    private volatile @Nullable Dispatcher dispatcher;

    /**
     * Takes the port. Clients wait until {@link #serve} is called.
     *
     * @throws RefusedException if it cannot be had
     */
    public WebServer(String host, int number, @Nullable SSLContext tls) {
        ChannelFuture bound = new ServerBootstrap()
                .group(loop)
                .channel(NioServerSocketChannel.class)
                .option(ChannelOption.AUTO_READ, false)
                .childHandler(new ChannelInitializer<Channel>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        accept(channel, tls);
                    }
                })
                .bind(new InetSocketAddress(host, number))
                .awaitUninterruptibly();
        port = bound.channel();
        if (!bound.isSuccess()) {
            close();
            throw new RefusedException(
                    Code.UNAVAILABLE,
                    "cannot listen on HTTP port " + number + " of " + host + ": "
                            + Objects.requireNonNullElse(bound.cause().getMessage(), "the host is not known")
                            + "; choose another http-port or http-host");
        }
    }

    public void serve(Dispatcher value) {
        dispatcher = value;
        port.config().setAutoRead(true);
    }

    public int port() {
        return ((InetSocketAddress) port.localAddress()).getPort();
    }

    /** Lets the requests that are under way finish, since interrupting a thread that writes would close the journal's file. */
    @Override
    public void close() {
        if (port.isOpen()) {
            port.close().awaitUninterruptibly();
        }
        workers.finishRequests();
        connections.close().awaitUninterruptibly();
        // Connections hand their flows over to be closed only after that future is done.
        loop.submit(() -> {}).awaitUninterruptibly();
        loop.shutdownGracefully(0, 0, TimeUnit.SECONDS).awaitUninterruptibly();
        workers.finishFlows();
    }

    private void accept(Channel channel, @Nullable SSLContext tls) {
        if (connections.size() >= MOST_CONNECTIONS) {
            channel.close().addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
            return;
        }
        connections.add(channel);
        if (tls != null) {
            SSLEngine engine = tls.createSSLEngine();
            engine.setUseClientMode(false);
            channel.pipeline().addLast(new SslHandler(engine));
        }
        channel.pipeline()
                .addLast(new HttpServerCodec(new HttpDecoderConfig()
                        .setMaxInitialLineLength(MOST_LINE_BYTES)
                        .setMaxHeaderSize(MOST_HEADER_BYTES)))
                .addLast(new Conversation(channel, requireNonNull(dispatcher), workers));
    }
}
