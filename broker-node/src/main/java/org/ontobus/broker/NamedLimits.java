package org.ontobus.broker;

import java.util.Map;
import java.util.TreeMap;
import java.util.function.ObjIntConsumer;
import java.util.function.ObjLongConsumer;
import org.ontobus.broker.lifecycle.Capacity;
import org.ontobus.ontology.problems.Spelling;

/** Sets a node's limits by their configuration keys, so that the API need not show the records that hold them. */
final class NamedLimits {
    private static final Map<String, ObjLongConsumer<Node.Builder>> SETTERS = new TreeMap<>();

    static {
        counted("max-event-bytes", (to, n) -> to.limits = to.limits.withEventBytes(n));
        counted("max-event-depth", (to, n) -> to.limits = to.limits.withEventDepth(n));
        counted("max-filter-bytes", (to, n) -> to.limits = to.limits.withFilterBytes(n));
        counted("max-filter-depth", (to, n) -> to.limits = to.limits.withFilterDepth(n));
        counted("max-filter-work", (to, n) -> to.limits = to.limits.withFilterWork(n));
        counted("max-rejected", Node.Builder::rejectedCapacity);
        counted("max-late", Node.Builder::lateCapacity);
        counted("max-deliveries", (to, n) -> to.bounds = to.bounds.withDeliveries(n));
        counted("max-active", (to, n) -> to.capacity = new Capacity(n, to.capacity.bytes()));
        SETTERS.put("max-active-size", (to, n) -> to.capacity = new Capacity(to.capacity.events(), n));
        SETTERS.put("max-rule-state", (to, n) -> to.allowance = to.allowance.withState(n));
        SETTERS.put("max-rule-work", (to, n) -> to.allowance = to.allowance.withSteps(n));
        SETTERS.put("max-rule-log", (to, n) -> to.allowance = to.allowance.withLogBytes(n));
        SETTERS.put("page-after", (to, n) -> to.bounds = to.bounds.withPageAfter(n));
        SETTERS.put("max-subscription-backlog", (to, n) -> to.bounds = to.bounds.withSubscription(n));
        SETTERS.put("max-link-backlog", (to, n) -> to.bounds = to.bounds.withLink(n));
        SETTERS.put("max-rule-backlog", (to, n) -> to.bounds = to.bounds.withInbox(n));
        SETTERS.put("max-waiting-backlog", (to, n) -> to.bounds = to.bounds.withWaiting(n));
        SETTERS.put("min-free-disk", (to, n) -> to.bounds = to.bounds.withMinFreeDisk(n));
        SETTERS.put("max-query-store", (to, n) -> to.queries = to.queries.storing(n));
    }

    private NamedLimits() {}

    static void set(Node.Builder builder, String key, long value) {
        ObjLongConsumer<Node.Builder> setter = SETTERS.get(key);
        if (setter == null) {
            throw new IllegalArgumentException(
                    "there is no limit " + key + "; allowed: " + Spelling.nearest(key, SETTERS.keySet()));
        } else if (value < 1) {
            throw new IllegalArgumentException(key + " is " + value + ", but must be 1 or more");
        }
        setter.accept(builder, value);
    }

    private static void counted(String key, ObjIntConsumer<Node.Builder> setter) {
        SETTERS.put(key, (builder, value) -> {
            if (value > Integer.MAX_VALUE) {
                throw new IllegalArgumentException(key + " is " + value + ", but must be at most " + Integer.MAX_VALUE);
            }
            setter.accept(builder, (int) value);
        });
    }
}
