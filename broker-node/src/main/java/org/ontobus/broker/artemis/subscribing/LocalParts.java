package org.ontobus.broker.artemis.subscribing;

import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.postoffice.Binding;
import org.apache.activemq.artemis.core.postoffice.QueueBinding;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerBindingPlugin;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.ontobus.broker.artemis.addressing.Addresses;
import org.ontobus.broker.artemis.addressing.Target;
import org.ontobus.broker.artemis.bounding.Backlogs;
import org.ontobus.broker.artemis.bounding.Targets;
import org.ontobus.broker.hermes.Subscribers;
import org.ontobus.broker.pressure.Precedents;
import org.ontobus.broker.pressure.Upkeep;
import org.ontobus.broker.routing.Subscriptions;
import org.ontobus.broker.status.Limit;
import org.ontobus.broker.storage.LimitStore;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/** Purges, removes and limits this node's parts of subscriptions. Safe for any thread. */
public final class LocalParts implements Upkeep.Parts, ActiveMQServerBindingPlugin {
    private final ActiveMQServer server;
    private final Subscriptions<Target> subscriptions;
    private final Subscribers<Target> subscribers;
    private final Backlogs backlogs;
    private final Precedents precedents;

    public LocalParts(
            ActiveMQServer server,
            Subscriptions<Target> subscriptions,
            Subscribers<Target> subscribers,
            Backlogs backlogs,
            Precedents precedents) {
        this.server = server;
        this.subscriptions = subscriptions;
        this.subscribers = subscribers;
        this.backlogs = backlogs;
        this.precedents = precedents;
    }

    /** Brings back the stored limits, and drops those whose subscription has ended. */
    public void restore(LimitStore store) {
        Map<String, Limit> limits = store.load();
        if (!limits.isEmpty()) {
            subscriptions.forEachQueue(target -> {
                Queue queue = Targets.queue(server, target);
                Limit limit =
                        queue == null ? null : limits.remove(queue.getName().toString());
                if (queue != null && limit != null) {
                    backlogs.restore(target, queue, limit);
                    post(queue, limit);
                }
            });
            limits.keySet().forEach(store::delete);
        }
    }

    @Override
    public long purge(String name) {
        Queue queue = queue(name);
        return storing(queue::deleteAllReferences);
    }

    /** A Hermes subscriber's destination is its own, and keeps what it has. */
    @Override
    public long remove(String name) {
        if (target(name) instanceof Target.Reply reply) {
            subscribers.remove(reply.destination(), name);
            return 0;
        }
        Queue queue = queue(name);
        return storing(() -> {
                    long count = queue.getMessageCount();
                    server.destroyQueue(queue.getName(), null, false, true);
                    return count;
                })
                .longValue();
    }

    @Override
    public synchronized long limit(String name, Limit limit) {
        Queue queue = queue(name);
        backlogs.set(target(name), queue, limit);
        post(queue, limit);
        return queue.getMessageCount();
    }

    @Override
    public void afterAddBinding(Binding binding) {
        if (binding instanceof QueueBinding bound && Addresses.isEvents(binding.getAddress())) {
            subscriptions
                    .keyOf(binding.getUniqueName().toString())
                    .ifPresent(key -> precedents.of(key).ifPresent(limit -> {
                        backlogs.set(new Target.Bound(bound), bound.getQueue(), limit);
                        post(bound.getQueue(), limit);
                    }));
        }
    }

    @Override
    public void beforeRemoveBinding(SimpleString name, Transaction transaction, boolean deleteData) {
        subscriptions.keyOf(name.toString()).ifPresent(key -> precedents.set(key, Limit.USUAL, false));
    }

    private void post(Queue queue, Limit limit) {
        subscriptions.keyOf(queue.getName().toString()).ifPresent(key -> precedents.set(key, limit, queue.isDurable()));
    }

    private Target target(String name) {
        OptionalLong key = subscriptions.keyOf(name);
        Target target = key.isEmpty() ? null : subscriptions.queueOf(key.getAsLong());
        if (target == null) {
            throw new RefusedException(
                    Problem.of(Code.UNKNOWN_NAME, "the subscription has ended").withFound(name));
        }
        return target;
    }

    private Queue queue(String name) {
        Queue queue = Targets.queue(server, target(name));
        if (queue == null) {
            throw new RefusedException(
                    Problem.of(Code.UNSUPPORTED, "this Hermes subscription sends to no queue, and so has no backlog")
                            .withFound(name));
        }
        return queue;
    }

    private <T> T storing(Callable<T> work) {
        try {
            T result = work.call();
            server.getStorageManager().waitOnOperations();
            return result;
        } catch (Exception e) {
            throw new RefusedException(Code.UNAVAILABLE, "the broker could not do it: " + e.getMessage());
        }
    }
}
