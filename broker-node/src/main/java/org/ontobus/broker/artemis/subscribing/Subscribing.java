package org.ontobus.broker.artemis.subscribing;

import java.util.EnumSet;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQExceptionType;
import org.apache.activemq.artemis.api.core.ActiveMQSecurityException;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.postoffice.Binding;
import org.apache.activemq.artemis.core.postoffice.QueueBinding;
import org.apache.activemq.artemis.core.security.SecurityAuth;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerBindingPlugin;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerQueuePlugin;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.artemis.addressing.Addresses;
import org.ontobus.broker.artemis.addressing.Selectors;
import org.ontobus.broker.artemis.addressing.Target;
import org.ontobus.broker.artemis.messages.Incoming;
import org.ontobus.broker.routing.Subscriptions;
import org.ontobus.broker.storage.SubscriptionRecord;
import org.ontobus.broker.storage.SubscriptionStore;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the index, and the stored records, in step with the queues on event addresses. */
public final class Subscribing implements ActiveMQServerQueuePlugin, ActiveMQServerBindingPlugin {
    private static final Logger LOG = LoggerFactory.getLogger(Subscribing.class);

    private final Subscriptions<Target> subscriptions;
    private final SubscriptionStore store;

    /** Artemis makes one queue at a time, under its post office's lock, so one request at most is between the two hooks. */
    private Subscriptions.@Nullable Request pending;

    private String pendingName = "";

    public Subscribing(Subscriptions<Target> subscriptions, SubscriptionStore store) {
        this.subscriptions = subscriptions;
        this.store = store;
    }

    /** Indexes the queues that the journal held, and drops the records whose queue a crash kept from being made. */
    public void restore(Stream<Binding> bindings) {
        Map<String, SubscriptionRecord> records = store.load();
        bindings.forEach(binding -> {
            if (binding instanceof QueueBinding queue && Addresses.isEvents(queue.getAddress())) {
                String name = queue.getUniqueName().toString();
                SubscriptionRecord record = records.remove(name);
                if (record != null) {
                    subscriptions.restore(name, record, new Target.Bound(queue));
                } else {
                    LOG.warn("the queue {} has no subscription record, and gets no events", Problem.printable(name));
                }
            }
        });
        records.keySet().forEach(store::delete);
    }

    @Override
    public synchronized void beforeCreateQueue(QueueConfiguration queue) throws ActiveMQException {
        pending = null;
        if (!Addresses.isEvents(queue.getAddress())) {
            return;
        }
        if (queue.getRoutingType() == RoutingType.ANYCAST) {
            throw new ActiveMQException(
                    ActiveMQExceptionType.ILLEGAL_STATE,
                    queue.getAddress() + " is a topic, and cannot be used as a queue");
        }
        try {
            Subscriptions.Request request = subscriptions.request(
                    queue.getAddress().toString(),
                    Objects.toString(Selectors.unwrap(queue.getFilterString()), ""),
                    Objects.toString(queue.getUser(), Incoming.ANONYMOUS));
            if (queue.isDurable()) {
                store.save(queue.getName().toString(), request.record());
            }
            pending = request;
            pendingName = queue.getName().toString();
        } catch (RefusedException e) {
            throw refusal(e);
        } catch (RuntimeException | Error e) {
            // Artemis would swallow this and make the queue, which would then never get an event.
            LOG.error("a subscription could not be compiled", e);
            throw refusal(new RefusedException(Code.INTERNAL, "the subscription could not be compiled: " + e));
        }
    }

    @Override
    public synchronized void afterAddBinding(Binding binding) {
        if (pending != null && binding instanceof QueueBinding queue && Addresses.isEvents(queue.getAddress())) {
            subscriptions.add(
                    queue.getUniqueName().toString(), pending, queue.getQueue().isDurable(), new Target.Bound(queue));
            pending = null;
        }
    }

    @Override
    public void afterRemoveBinding(Binding binding, Transaction transaction, boolean deleteData) {
        if (Addresses.isEvents(binding.getAddress())) {
            subscriptions.remove(binding.getUniqueName().toString());
        }
    }

    /** Only now is the queue gone from the journal; sooner, a crash could leave it there without its record. */
    @Override
    public void afterDestroyQueue(
            Queue queue,
            SimpleString address,
            SecurityAuth session,
            boolean checkConsumerCount,
            boolean removeConsumers,
            boolean autoDeleteAddress) {
        if (queue.isDurable() && Addresses.isEvents(address)) {
            deleteUnlessRemade(queue.getName().toString());
        }
    }

    private synchronized void deleteUnlessRemade(String name) {
        if (!subscriptions.has(name) && (pending == null || !name.equals(pendingName))) {
            store.delete(name);
        }
    }

    /** JMS clients turn these into {@code InvalidDestinationException} and {@code InvalidSelectorException}. */
    private static ActiveMQException refusal(RefusedException e) {
        if (e.code() == Code.FORBIDDEN) {
            return new ActiveMQSecurityException(e.getMessage());
        }
        boolean topic = EnumSet.of(Code.UNKNOWN_TYPE, Code.AMBIGUOUS_TYPE, Code.BAD_TOPIC)
                .contains(e.code());
        return (topic ? ActiveMQExceptionType.QUEUE_DOES_NOT_EXIST : ActiveMQExceptionType.INVALID_FILTER_EXPRESSION)
                .createException(e.getMessage());
    }
}
