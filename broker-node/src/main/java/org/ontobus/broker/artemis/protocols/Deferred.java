package org.ontobus.broker.artemis.protocols;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.channel.ChannelPipeline;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import org.apache.activemq.artemis.spi.core.protocol.ProtocolManager;
import org.jspecify.annotations.Nullable;

/** A protocol's manager, which is made only when a client that is not Artemis' own comes, so that it costs a node's start nothing. */
final class Deferred implements InvocationHandler {
    private static final byte[] CORE = "ARTEMIS".getBytes(UTF_8);

    private final Callable<ProtocolManager<?, ?>> maker;
    private final BiConsumer<ProtocolManager<?, ?>, ChannelPipeline> onHandlers;
    private @Nullable ProtocolManager<?, ?> manager;

    private Deferred(
            Callable<ProtocolManager<?, ?>> maker, BiConsumer<ProtocolManager<?, ?>, ChannelPipeline> onHandlers) {
        this.maker = maker;
        this.onHandlers = onHandlers;
    }

    /** {@code onHandlers} is run when the manager has added its handlers for a new connection. */
    static ProtocolManager<?, ?> of(
            Callable<ProtocolManager<?, ?>> maker, BiConsumer<ProtocolManager<?, ?>, ChannelPipeline> onHandlers) {
        return (ProtocolManager<?, ?>) Proxy.newProxyInstance(
                Deferred.class.getClassLoader(),
                new Class<?>[] {ProtocolManager.class},
                new Deferred(maker, onHandlers));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
        String name = method.getName();
        if (name.equals("websocketSubprotocolIdentifiers")) {
            return List.of();
        } else if (name.equals("isProtocol")
                && Arrays.equals((byte[]) arguments[0], 0, CORE.length, CORE, 0, CORE.length)) {
            return false;
        } else if ((name.equals("updateInterceptors") || name.equals("removeHandler")) && !isMade()) {
            return null;
        }
        try {
            Object result = method.invoke(manager(), arguments);
            if (name.equals("addChannelHandlers")) {
                onHandlers.accept(manager(), (ChannelPipeline) arguments[0]);
            }
            return result;
        } catch (InvocationTargetException e) {
            throw Objects.requireNonNullElse(e.getCause(), e);
        }
    }

    private synchronized boolean isMade() {
        return manager != null;
    }

    private synchronized ProtocolManager<?, ?> manager() throws Exception {
        if (manager == null) {
            manager = maker.call();
        }
        return manager;
    }
}
