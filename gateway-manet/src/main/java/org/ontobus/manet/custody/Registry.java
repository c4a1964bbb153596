package org.ontobus.manet.custody;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.wire.Packer;

/** The registrations that a node knows, with its own, on its shelf and in a log of changes. */
final class Registry {
    static final int MAX_NAMES = 1024;
    private static final int MAX_BYTES = 1 << 20;
    private static final String SHELVED = "custody/registration/";

    private final Self self;
    private final Map<String, Registration> byName = new HashMap<>();
    private final NavigableMap<Long, Registration> log = new TreeMap<>();
    private final List<Listener> listeners = new ArrayList<>();
    private long changes;
    private int bytes;

    interface Listener {
        /** A name that was not known had no wants, and one whose lease has ended has none. */
        void changed(String name, List<Want> before, List<Want> after);
    }

    Registry(Self self) {
        this.self = self;
        self.load(SHELVED, (name, record) -> enter(Registration.read(record)));
    }

    void onChange(Listener listener) {
        listeners.add(listener);
    }

    @Nullable
    Registration get(String name) {
        return byName.get(name);
    }

    Collection<Registration> all() {
        return log.values();
    }

    Collection<Registration> after(long position) {
        return log.tailMap(position, false).values();
    }

    boolean isGateway(String name) {
        Registration registration = byName.get(name);
        return registration != null && registration.gateway();
    }

    boolean knowsAGateway() {
        return log.values().stream()
                .anyMatch(each -> each.gateway() && !each.name().equals(self.name));
    }

    /** Takes it, if it is news and there is room. */
    void offer(Registration registration) {
        String name = registration.name();
        Registration known = byName.get(name);
        if (known != null && known.version >= registration.version) {
            return;
        } else if (registration.untilMs <= self.millis()) {
            self.host.counters().drop("lapsed-registration");
            return;
        }
        boolean full = known == null
                ? byName.size() >= MAX_NAMES - 1 || bytes + registration.size > MAX_BYTES
                : bytes - known.size + registration.size > MAX_BYTES;
        if (full && !name.equals(self.name)) {
            self.host.counters().drop("too-many-registrations");
            return;
        }
        if (known != null) {
            leave(known);
        }
        enter(registration);
        Packer record = new Packer();
        registration.write(record);
        self.host.shelf().put(SHELVED + name, record.toBytes());
        listeners.forEach(
                listener -> listener.changed(name, known == null ? List.of() : known.wants, registration.wants));
    }

    void removeLapsed() {
        for (Registration each : List.copyOf(log.values())) {
            if (each.untilMs <= self.millis()) {
                leave(each);
                self.host.shelf().remove(SHELVED + each.name());
                if (!each.wants.isEmpty()) {
                    self.host.counters().drop("lapsed-registration");
                }
                listeners.forEach(listener -> listener.changed(each.name(), each.wants, List.of()));
            }
        }
    }

    private void enter(Registration registration) {
        registration.position = ++changes;
        log.put(registration.position, registration);
        byName.put(registration.name(), registration);
        bytes += registration.size;
    }

    private void leave(Registration registration) {
        log.remove(registration.position);
        byName.remove(registration.name());
        bytes -= registration.size;
    }
}
