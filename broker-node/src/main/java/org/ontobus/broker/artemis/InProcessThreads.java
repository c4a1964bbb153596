package org.ontobus.broker.artemis;

import java.util.HashSet;
import java.util.Set;
import org.apache.activemq.artemis.core.remoting.impl.invm.InVMConnector;
import org.apache.activemq.artemis.core.remoting.impl.invm.InVMRegistry;

/**
 * Artemis keeps one pool for all connections within the process, whose idle threads would hold the JVM up for a minute after
 * the last node. Safe for any thread.
 */
final class InProcessThreads {
    private static final Set<Broker> USERS = new HashSet<>();

    private InProcessThreads() {}

    static synchronized void retain(Broker user) {
        USERS.add(user);
    }

    /** Ends the pool unless another node, or a broker of the application's own, may still need it. */
    @SuppressWarnings("LockOnNonEnclosingClassLiteral")
    static synchronized void release(Broker user) {
        // Whoever connects takes the pool under this lock, and so gets a new one afterwards.
        synchronized (InVMConnector.class) {
            if (USERS.remove(user) && USERS.isEmpty() && InVMRegistry.instance.size() == 0) {
                InVMConnector.resetThreadPool();
            }
        }
    }
}
