package org.ontobus.broker.webhooks;

import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoop;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.ssl.SslHandler;
import java.net.InetSocketAddress;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.rules.Durations;

/**
 * One webhook's connection, which carries one request at a time and is kept between them. It follows no redirect and uses no proxy.
 * The JDK's client would not do, since it cannot be told which address to connect to.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A call ends when its connection does, whatever has failed.
final class Line {
    private static final int IDLE_SECONDS = 30;
    private static final int MOST_ANSWER_BYTES = 64 << 10;

    private final EventLoop loop;
    private final @Nullable SSLContext trust;

    // Only the loop touches these.
    private @Nullable Channel channel;
    private @Nullable Destination connected;
    private @Nullable Future<?> idle;

    /** How a call ended. The status is 0 if no answer came. */
    record Outcome(int status, String retryAfter, String failure) {}

    /** With no {@code trust}, the JVM's holds. */
    Line(EventLoop loop, @Nullable SSLContext trust) {
        this.loop = loop;
        this.trust = trust;
    }

    CompletableFuture<Outcome> post(
            Destination url,
            List<InetSocketAddress> addresses,
            Map<String, String> headers,
            byte[] body,
            Duration timeout) {
        Call call = new Call(url, addresses, headers, body);
        loop.execute(() -> call.begin(timeout));
        return call.outcome;
    }

    void close() {
        loop.execute(this::hangUp);
    }

    private void hangUp() {
        if (channel != null) {
            channel.close();
            channel = null;
        }
    }

    private SslHandler tls(Destination url) throws NoSuchAlgorithmException {
        SSLEngine engine = (trust == null ? SSLContext.getDefault() : trust).createSSLEngine(url.host(), url.port());
        engine.setUseClientMode(true);
        SSLParameters parameters = engine.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        engine.setSSLParameters(parameters);
        return new SslHandler(engine);
    }

    private final class Call {
        final CompletableFuture<Outcome> outcome = new CompletableFuture<>();
        private final Destination url;
        private final List<InetSocketAddress> addresses;
        private final Map<String, String> headers;
        private final byte[] body;
        private @Nullable HttpResponse answer;

        Call(Destination url, List<InetSocketAddress> addresses, Map<String, String> headers, byte[] body) {
            this.url = url;
            this.addresses = addresses;
            this.headers = headers;
            this.body = body;
        }

        void begin(Duration timeout) {
            if (idle != null) {
                idle.cancel(false);
            }
            Future<?> deadline = loop.schedule(
                    () -> end(false, "no answer came within " + Durations.write(timeout)),
                    timeout.toMillis(),
                    TimeUnit.MILLISECONDS);
            outcome.thenRun(() -> deadline.cancel(false));
            if (channel != null && channel.isActive() && url.equals(connected)) {
                // The other side may close a kept connection just now, which is no failure of the webhook's.
                send(channel, failure -> connect(0));
            } else {
                connect(0);
            }
        }

        private void connect(int index) {
            hangUp();
            ChannelFuture connecting = new Bootstrap()
                    .group(loop)
                    .channel(NioSocketChannel.class)
                    .disableResolver()
                    .handler(new ChannelInitializer<Channel>() {
                        @Override
                        protected void initChannel(Channel made) throws NoSuchAlgorithmException {
                            if (url.tls()) {
                                made.pipeline().addLast(tls(url));
                            }
                            made.pipeline().addLast(new HttpClientCodec()).addLast(new Reader(failure -> {}));
                        }
                    })
                    .connect(addresses.get(index));
            channel = connecting.channel();
            connected = url;
            connecting.addListener(done -> {
                if (outcome.isDone()) {
                    connecting.channel().close();
                } else if (done.isSuccess()) {
                    send(connecting.channel(), failure -> end(false, failure));
                } else if (index + 1 < addresses.size()) {
                    connect(index + 1);
                } else {
                    end(false, "no connection: " + reason(done.cause()));
                }
            });
        }

        private void send(Channel open, Consumer<String> onLoss) {
            FullHttpRequest request = new DefaultFullHttpRequest(
                    HttpVersion.HTTP_1_1, HttpMethod.POST, url.target(), Unpooled.wrappedBuffer(body));
            request.headers().set("Host", url.authority()).set("Content-Length", body.length);
            headers.forEach(request.headers()::set);
            open.pipeline().replace(Reader.class, "reader", new Reader(onLoss));
            open.writeAndFlush(request).addListener(ChannelFutureListener.FIRE_EXCEPTION_ON_FAILURE);
        }

        /** A status is an answer, whatever becomes of the body. */
        private void end(boolean reusable, String failure) {
            if (outcome.isDone()) {
                return;
            }
            if (reusable) {
                idle = loop.schedule(Line.this::hangUp, IDLE_SECONDS, TimeUnit.SECONDS);
            }
            outcome.complete(
                    answer == null
                            ? new Outcome(0, "", failure)
                            : new Outcome(
                                    answer.status().code(), answer.headers().get("Retry-After", ""), ""));
            if (!reusable) {
                hangUp();
            }
        }

        private final class Reader extends SimpleChannelInboundHandler<HttpObject> {
            private final Consumer<String> onLoss;
            private boolean lost;
            private long bytes;

            Reader(Consumer<String> onLoss) {
                this.onLoss = onLoss;
            }

            @Override
            protected void channelRead0(ChannelHandlerContext context, HttpObject part) {
                if (outcome.isDone() || part.decoderResult().isFailure()) {
                    lose(context, "the answer is not HTTP");
                } else if (part instanceof HttpResponse head && head.status().code() >= 200) {
                    answer = head;
                } else if (part instanceof HttpContent content && answer != null) {
                    bytes += content.content().readableBytes();
                    if (part instanceof LastHttpContent || bytes > MOST_ANSWER_BYTES) {
                        end(part instanceof LastHttpContent && HttpUtil.isKeepAlive(answer), "");
                    }
                }
            }

            @Override
            public void channelInactive(ChannelHandlerContext context) {
                lose(context, "the connection was closed without an answer");
            }

            @Override
            public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
                lose(context, "the connection failed: " + reason(cause));
            }

            private void lose(ChannelHandlerContext context, String failure) {
                if (!lost) {
                    lost = true;
                    context.close();
                    if (answer != null) {
                        end(false, "");
                    } else if (!outcome.isDone()) {
                        onLoss.accept(failure);
                    }
                }
            }
        }
    }

    /** A server that speaks no TLS would have all that it said quoted. */
    private static String reason(Throwable failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        return Objects.requireNonNullElse(root.getMessage(), root.getClass().getSimpleName())
                .replaceFirst("(?s)(SSL/TLS record):.*", "$1");
    }
}
