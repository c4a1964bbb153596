package org.ontobus.cli.shell;

/** Until it is closed, makes SIGTERM and Ctrl-C run a clean stop and end the process with status 0, as asked for. */
public final class OnSignal implements AutoCloseable {
    private final Thread hook;

    public OnSignal(Runnable stop) {
        hook = new Thread(() -> {
            stop.run();
            Runtime.getRuntime().halt(Exit.DONE);
        });
        Runtime.getRuntime().addShutdownHook(hook);
    }

    @Override
    public void close() {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException stopping) {
            // The signal has come, and the hook is about to end the process.
        }
    }
}
