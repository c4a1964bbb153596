package org.ontobus.cli.manet;

import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ontobus.cli.shell.Terminal;

/** Shows a node's counters on standard error: when asked by SIGUSR1, at a period, and when it is closed. */
final class CounterReports implements AutoCloseable {
    private final Terminal terminal;
    private final Supplier<Map<String, Long>> counters;
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();

    @SuppressWarnings("FutureReturnValueIgnored") // Closing ends it.
    CounterReports(Terminal terminal, Supplier<Map<String, Long>> counters, @Nullable Duration period) {
        this.terminal = terminal;
        this.counters = counters;
        if (period != null) {
            timer.scheduleWithFixedDelay(this::show, period.toMillis(), period.toMillis(), TimeUnit.MILLISECONDS);
        }
        onSignal("USR1", this::show);
    }

    @Override
    public synchronized void close() {
        if (!timer.isShutdown()) {
            show();
            timer.shutdownNow();
        }
    }

    private synchronized void show() {
        if (!timer.isShutdown()) {
            Map<String, Long> now = counters.get();
            terminal.err().println(line("counted:", now, false) + "\n" + line("dropped:", now, true));
        }
    }

    private static String line(String heading, Map<String, Long> counters, boolean drops) {
        StringJoiner line = new StringJoiner(" ", heading + " ", "").setEmptyValue(heading + " nothing");
        counters.forEach((name, count) -> {
            if (name.startsWith("dropped.") == drops) {
                line.add(name.replaceFirst("^dropped\\.", "") + "=" + count);
            }
        });
        return line.toString();
    }

    /** By reflection, since the JDK's one way to take a signal is a class that the compiler always warns of. */
    private static void onSignal(String name, Runnable action) {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            Object proxy = Proxy.newProxyInstance(
                    handler.getClassLoader(), new Class<?>[] {handler}, (self, method, arguments) -> {
                        if (method.getDeclaringClass() == Object.class) {
                            return method.invoke(action, arguments);
                        }
                        action.run();
                        return null;
                    });
            signal.getMethod("handle", signal, handler)
                    .invoke(null, signal.getConstructor(String.class).newInstance(name), proxy);
        } catch (ReflectiveOperationException e) {
            // This system has no such signal, and the period is left.
        }
    }
}
