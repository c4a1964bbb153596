package org.ontobus.broker.artemis.embedding;

import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQExceptionType;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.postoffice.Binding;
import org.apache.activemq.artemis.core.postoffice.Bindings;
import org.apache.activemq.artemis.core.postoffice.BindingsFactory;
import org.apache.activemq.artemis.core.postoffice.QueueBinding;
import org.apache.activemq.artemis.core.postoffice.impl.PostOfficeImpl;
import org.apache.activemq.artemis.core.postoffice.impl.SimpleAddressManager;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.server.RoutingContext;
import org.apache.activemq.artemis.core.server.cluster.impl.MessageLoadBalancingType;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerBindingPlugin;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.artemis.addressing.Addresses;
import org.ontobus.ontology.engines.PrivateFields;

/**
 * The bindings of an event address. Artemis' own would test every subscription's filter on every message. These route a
 * published message nowhere, and {@code Publishing} sends normalized copies to the matches instead.
 */
public final class EventBindings implements Bindings {
    private final SimpleString name;
    private final Map<String, Binding> byName = new ConcurrentHashMap<>();
    private volatile MessageLoadBalancingType balancing = MessageLoadBalancingType.OFF;

    private EventBindings(SimpleString name) {
        this.name = name;
    }

    /** Puts these in, before the first binding is made. Artemis offers no way but reflection. */
    public static final class Installer implements ActiveMQServerBindingPlugin {
        private final ActiveMQServer server;
        private final java.lang.reflect.Field factory =
                PrivateFields.open(SimpleAddressManager.class, "bindingsFactory", BindingsFactory.class);
        private boolean installed;

        public Installer(ActiveMQServer server) {
            this.server = server;
        }

        @Override
        public synchronized void beforeAddBinding(Binding binding) throws ActiveMQException {
            if (installed) {
                return;
            }
            PostOfficeImpl postOffice = (PostOfficeImpl) server.getPostOffice();
            try {

                factory.set(postOffice.getAddressManager(), new Factory(postOffice));
                installed = true;
            } catch (IllegalAccessException e) {
                throw new ActiveMQException(factory + " was accessible", e, ActiveMQExceptionType.INTERNAL_ERROR);
            }
        }
    }

    private record Factory(BindingsFactory stock) implements BindingsFactory {
        @Override
        public Bindings createBindings(SimpleString address) throws Exception {
            return Addresses.isEvents(address) ? new EventBindings(address) : stock.createBindings(address);
        }

        @Override
        public boolean isAddressBound(SimpleString address) throws Exception {
            return stock.isAddressBound(address);
        }
    }

    @Override
    public void route(Message message, RoutingContext context) {
        context.clear().setReusable(false);
    }

    @Override
    public void addBinding(Binding binding) {
        byName.put(binding.getUniqueName().toString(), binding);
    }

    @Override
    public @Nullable Binding removeBindingByUniqueName(SimpleString uniqueName) {
        return byName.remove(uniqueName.toString());
    }

    @Override
    public @Nullable Binding getBinding(String uniqueName) {
        return byName.get(uniqueName);
    }

    @Override
    public Collection<Binding> getBindings() {
        return byName.values();
    }

    @Override
    public void forEach(BiConsumer<String, Binding> visitor) {
        byName.forEach(visitor);
    }

    @Override
    public int size() {
        return byName.size();
    }

    @Override
    public boolean hasLocalBinding() {
        return byName.values().stream().anyMatch(Binding::isLocal);
    }

    @Override
    public SimpleString getName() {
        return name;
    }

    @Override
    public void setMessageLoadBalancingType(MessageLoadBalancingType type) {
        balancing = type;
    }

    @Override
    public MessageLoadBalancingType getMessageLoadBalancingType() {
        return balancing;
    }

    @Override
    public boolean allowRedistribute() {
        return false;
    }

    @Override
    public @Nullable Message redistribute(Message message, Queue from, RoutingContext context) {
        return null;
    }

    @Override
    public void updated(QueueBinding binding) {
        // Nothing is cached here that a change to a queue could outdate.
    }

    @Override
    public void unproposed(SimpleString groupId) {
        byName.values().forEach(binding -> binding.unproposed(groupId));
    }
}
