package org.ontobus.manet.udp;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.ontobus.manet.host.Counters;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts every fault, and logs each kind once. Safe for any thread. */
public final class Faults {
    private static final Logger LOG = LoggerFactory.getLogger(Faults.class);
    private static final int MAX_KINDS = 200;

    private final Counters counters;
    private final Set<String> logged = ConcurrentHashMap.newKeySet();

    Faults(Counters counters) {
        this.counters = counters;
    }

    /** Runs the work, and tells whether it ended well. {@code what} names it in the log. */
    public boolean guard(String what, Runnable work) {
        try {
            work.run();
            return true;
        } catch (RuntimeException | Error e) {
            counters.count("faults");
            String place = Stream.of(e.getStackTrace())
                    .findFirst()
                    .map(Object::toString)
                    .orElse("");
            if (isNew(what + e.getClass() + place)) {
                LOG.error("{} failed in {}; its repeats are only counted", what, place, e);
            }
            return false;
        }
    }

    /** Logs it, unless it has been logged. */
    public void warn(String message) {
        if (isNew(message)) {
            LOG.warn("{}", message);
        }
    }

    private boolean isNew(String kind) {
        return logged.size() < MAX_KINDS && logged.add(kind);
    }
}
