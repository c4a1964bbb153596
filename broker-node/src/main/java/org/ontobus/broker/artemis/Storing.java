package org.ontobus.broker.artemis;

import java.util.concurrent.Callable;

/** Turns what Artemis throws as it stores the work of rules or queries into an unchecked exception. */
final class Storing {
    interface Action {
        void run() throws Exception;
    }

    private Storing() {}

    static void run(Action action) {
        call(() -> {
            action.run();
            return true;
        });
    }

    static <T> T call(Callable<T> work) {
        try {
            return work.call();
        } catch (Exception e) {
            throw new IllegalStateException("the broker could not store the work: " + e, e);
        }
    }
}
