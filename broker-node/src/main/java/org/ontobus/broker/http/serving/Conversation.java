package org.ontobus.broker.http.serving;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.DefaultLastHttpContent;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.handler.codec.http.TooLongHttpLineException;
import io.netty.util.ReferenceCountUtil;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.http.Answer;
import org.ontobus.broker.http.Dispatcher;
import org.ontobus.broker.http.Flow;
import org.ontobus.broker.http.Head;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One connection, which takes its requests one at a time. Only its event loop calls it.
 *
 * <pre>
 * HEAD     → WORKING   a head has come, and is being judged
 * WORKING  → BODY      it is let in
 * BODY     → WORKING   the body is whole, and the route runs
 * WORKING, BODY → SKIPPING   it is turned away; many clients read no answer until they have sent all
 * WORKING, SKIPPING → SENDING → HEAD
 * WORKING  → FLOWING   the answer is a stream, with which the connection ends
 * </pre>
 */
@SuppressWarnings(
        "FutureReturnValueIgnored") // A write that fails closes the connection, and nothing else is to be done.
final class Conversation extends ChannelInboundHandlerAdapter {
    private static final Logger LOG = LoggerFactory.getLogger(Conversation.class);

    /** For a whole head, for each further {@link #PROGRESS_BYTES} of a body, and for all of one that is skipped. */
    private static final int PATIENCE_SECONDS = 60;

    private static final int PROGRESS_BYTES = 16 << 10;
    private static final int SENDING_SECONDS = 600;
    private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern(
                    "EEE, dd MMM yyyy HH:mm:ss 'GMT'", Locale.US)
            .withZone(ZoneOffset.UTC);

    private enum State {
        HEAD,
        WORKING,
        BODY,
        SKIPPING,
        SENDING,
        FLOWING
    }

    private final Channel channel;
    private final Dispatcher dispatcher;
    private final Workers workers;

    /** What one read has brought beyond that which is being worked on. */
    private final Deque<HttpObject> early = new ArrayDeque<>();

    private State state = State.HEAD;
    private @Nullable Future<?> deadline;
    private @Nullable HttpRequest request;
    private Dispatcher.@Nullable Admitted admitted;
    private ExecutorService threads;
    private ByteArrayOutputStream body = new ByteArrayOutputStream();
    private @Nullable ChannelFuture refusal;
    private @Nullable Outflow outflow;

    Conversation(Channel channel, Dispatcher dispatcher, Workers workers) {
        this.channel = channel;
        this.dispatcher = dispatcher;
        this.workers = workers;
        threads = workers.requests;
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        enter(State.HEAD);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (state == State.FLOWING || !channel.isActive() || !(message instanceof HttpObject part)) {
            ReferenceCountUtil.release(message);
            return;
        }
        early.add(part);
        advance();
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        if (outflow != null && channel.isWritable()) {
            outflow.wake();
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        allow(0);
        dropBody();
        early.forEach(ReferenceCountUtil::release);
        early.clear();
        if (outflow != null) {
            outflow.end();
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        // A client that leaves, or fails at TLS, is no fault of the node's.
        if (!(cause instanceof IOException || cause instanceof DecoderException)) {
            LOG.error("an HTTP connection failed", cause);
        }
        channel.close();
    }

    private boolean isReading() {
        return state == State.HEAD || state == State.BODY || state == State.SKIPPING;
    }

    private void enter(State next) {
        state = next;
        channel.config().setAutoRead(isReading() || next == State.FLOWING);
        allow(isReading() ? PATIENCE_SECONDS : next == State.SENDING ? SENDING_SECONDS : 0);
    }

    /** Zero is for ever. */
    private void allow(int seconds) {
        if (deadline != null) {
            deadline.cancel(false);
        }
        deadline = seconds == 0 || !channel.isActive()
                ? null
                : channel.eventLoop().schedule(() -> channel.close(), seconds, TimeUnit.SECONDS);
    }

    private void advance() {
        while (isReading() && !early.isEmpty()) {
            HttpObject part = early.remove();
            try {
                if (part.decoderResult().isFailure()) {
                    garbled(part.decoderResult().cause());
                } else if (part instanceof HttpRequest head) {
                    begin(head);
                } else if (state == State.BODY) {
                    gather((HttpContent) part);
                } else if (state == State.SKIPPING && part instanceof LastHttpContent) {
                    finish(requireNonNull(refusal));
                }
            } finally {
                ReferenceCountUtil.release(part);
            }
        }
    }

    private void garbled(Throwable cause) {
        request = null;
        finish(send(
                cause instanceof TooLongHttpLineException
                        ? Answer.problem(414, "The URL is too long.")
                        : cause instanceof TooLongHttpHeaderException
                                ? Answer.problem(431, "The headers are too long.")
                                : Answer.problem(400, "This is not HTTP/1.1.")));
    }

    private void begin(HttpRequest asked) {
        request = asked;
        Map<String, String> headers = new HashMap<>();
        asked.headers()
                .forEach(header -> headers.merge(
                        header.getKey().toLowerCase(Locale.ROOT), header.getValue(), (one, next) -> one + ", " + next));
        // Netty reads each byte as a character, and some clients leave UTF-8 unescaped.
        String target = new String(asked.uri().getBytes(StandardCharsets.ISO_8859_1), UTF_8);
        String from = channel.remoteAddress() instanceof InetSocketAddress client ? client.getHostString() : "";
        Head head = new Head(asked.method().name(), target, headers, from);
        threads = dispatcher.isProbe(head) ? workers.probes : workers.requests;
        if (!work(() -> dispatcher.admit(head), verdict -> judged(asked, verdict), unused -> {})) {
            turnAway(busy());
        }
    }

    private void judged(HttpRequest asked, Dispatcher.Verdict verdict) {
        if (!(verdict instanceof Dispatcher.Admitted byRoute)) {
            turnAway(((Dispatcher.TurnedAway) verdict).answer());
            return;
        }
        Dispatcher.Admitted admission = byRoute.within(Workers.ROOM_BYTES, "the room for requests on this heap");
        if (HttpUtil.getContentLength(asked, 0L) > admission.mostBytes()) {
            turnAway(admission.tooLarge());
        } else {
            admitted = admission;
            if (HttpUtil.is100ContinueExpected(asked)) {
                HttpUtil.set100ContinueExpected(asked, false);

                channel.writeAndFlush(new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.CONTINUE));
            }
            enter(State.BODY);
        }
    }

    private void gather(HttpContent part) {
        Dispatcher.Admitted admission = requireNonNull(admitted);
        int size = part.content().readableBytes();
        boolean fits = size <= admission.mostBytes() - body.size();
        if (!fits || !workers.room.tryAcquire(size)) {
            turnAway(fits ? busy() : admission.tooLarge());
            if (part instanceof LastHttpContent) {
                finish(requireNonNull(refusal));
            }
            return;
        }
        if (body.size() / PROGRESS_BYTES != (body.size() + size) / PROGRESS_BYTES) {
            allow(PATIENCE_SECONDS);
        }
        body.writeBytes(ByteBufUtil.getBytes(part.content()));
        if (part instanceof LastHttpContent) {
            run(admission, body.toByteArray());
        }
    }

    private void run(Dispatcher.Admitted admission, byte[] whole) {
        body = new ByteArrayOutputStream();
        Supplier<Answer> action = () -> {
            try {
                return admission.action().apply(whole);
            } finally {
                workers.room.release(whole.length);
            }
        };
        if (!work(action, this::answer, this::abandon)) {
            workers.room.release(whole.length);
            finish(send(busy()));
        }
    }

    /** False if too much is waiting already. A result that finds the client gone goes to {@code otherwise}. */
    private <T> boolean work(Supplier<T> task, Consumer<T> then, Consumer<T> otherwise) {
        enter(State.WORKING);
        try {
            CompletableFuture.supplyAsync(task, threads)
                    .thenAcceptAsync(
                            result -> {
                                (channel.isActive() ? then : otherwise).accept(result);
                                advance();
                            },
                            channel.eventLoop())
                    .exceptionally(failure -> {
                        channel.pipeline().fireExceptionCaught(failure);
                        return null;
                    });
            return true;
        } catch (RejectedExecutionException e) {
            return false;
        }
    }

    private void answer(Answer answer) {
        Flow flow = answer.flow();
        ChannelFuture sent = send(answer);
        if (flow == null) {
            finish(sent);
        } else if (requireNonNull(request).method().equals(HttpMethod.HEAD)) {
            abandon(answer);
            request = null;
            finish(sent);
        } else {
            enter(State.FLOWING);
            outflow = new Outflow(channel, flow, workers.flows);
            outflow.wake();
        }
    }

    private void abandon(Answer answer) {
        Flow flow = answer.flow();
        if (flow != null) {
            workers.flows.execute(flow::close);
        }
    }

    private void turnAway(Answer answer) {
        dropBody();
        if (HttpUtil.is100ContinueExpected(requireNonNull(request))) {
            // Whether the body still comes cannot be known.
            request = null;
            finish(send(answer));
        } else {
            refusal = send(answer);
            enter(State.SKIPPING);
        }
    }

    private void dropBody() {
        workers.room.release(body.size());
        body = new ByteArrayOutputStream();
    }

    private boolean staysOpen() {
        return request != null && HttpUtil.isKeepAlive(request);
    }

    /** The next request is read only once the client has taken this answer. */
    private void finish(ChannelFuture sent) {
        enter(State.SENDING);
        sent.addListener(done -> channel.eventLoop().execute(() -> {
            if (done.isSuccess() && staysOpen()) {
                enter(State.HEAD);
                advance();
            } else {
                channel.close();
            }
        }));
    }

    private ChannelFuture send(Answer answer) {
        HttpResponse head = new DefaultHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.valueOf(answer.status()));
        head.headers()
                .set("Date", DATE.format(Instant.now()))
                .set("X-Content-Type-Options", "nosniff")
                .set("Cache-Control", "no-store")
                .set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'");
        answer.headers().forEach(head.headers()::set);
        boolean whole = answer.flow() == null;
        if (!whole) {
            // Without chunks, the stream ends with the connection.
            HttpUtil.setTransferEncodingChunked(
                    head, requireNonNull(request).protocolVersion().isKeepAliveDefault());
        } else if (answer.status() != HttpResponseStatus.NOT_MODIFIED.code()) {
            head.headers().set("Content-Length", answer.body().length);
        }
        head.headers().set("Connection", whole && staysOpen() ? "keep-alive" : "close");
        channel.write(head);
        ByteBuf content = Unpooled.wrappedBuffer(answer.body());
        return channel.writeAndFlush(whole ? new DefaultLastHttpContent(content) : new DefaultHttpContent(content));
    }

    private static Answer busy() {
        return Answer.problem(503, "The node has too many requests at once.").with("Retry-After", "1");
    }
}
