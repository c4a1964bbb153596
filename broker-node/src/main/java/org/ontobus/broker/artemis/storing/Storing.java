package org.ontobus.broker.artemis.storing;

import java.util.concurrent.Callable;

/** Turns what Artemis throws as it stores the work of rules or queries into an unchecked exception. */
public final class Storing {
    public interface Action {
        void run() throws Exception;
    }

    private Storing() {}

    public static void run(Action action) {
        call(() -> {
            action.run();
            return true;
        });
    }

    public static <T> T call(Callable<T> work) {
        try {
            return work.call();
        } catch (Exception e) {
            throw new IllegalStateException("the broker could not store the work: " + e, e);
        }
    }
}
