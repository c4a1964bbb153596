package org.ontobus.broker.artemis.protocols;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ParameterisedAddress;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.protocol.amqp.proton.AMQPConnectionContext;
import org.apache.activemq.artemis.protocol.amqp.proton.AmqpSupport;
import org.apache.activemq.artemis.protocol.amqp.proton.handler.EventHandler;
import org.apache.qpid.proton.amqp.DescribedType;
import org.apache.qpid.proton.amqp.Symbol;
import org.apache.qpid.proton.amqp.messaging.Source;
import org.apache.qpid.proton.amqp.transport.AmqpError;
import org.apache.qpid.proton.amqp.transport.ErrorCondition;
import org.apache.qpid.proton.engine.Link;
import org.apache.qpid.proton.engine.Sender;

/** Opens one AMQP connection's links from the event addresses, and refuses those by which brokers write into each other's queues. */
record AmqpLinks(AMQPConnectionContext connection, Protocols.Events events) implements EventHandler {

    /** Artemis has this link's attach already, and runs what is left under that key in place of its own opening. */
    @Override
    public void onInit(Link link) {
        if (isOfBroker(link)) {
            instead(link, () -> refuse(link, AmqpError.NOT_ALLOWED, "a node takes no part in mirroring or federation"));
        } else if (link instanceof Sender sender
                && link.getRemoteSource() instanceof Source source
                && source.getAddress() != null) {
            String address = ParameterisedAddress.extractAddress(source.getAddress());
            if (events.owns(SimpleString.of(address)) && !address.contains("::")) {
                instead(link, () -> subscribe(sender, source, address));
            }
        }
    }

    private void subscribe(Sender link, Source source, String address) {
        if (AmqpSupport.verifySourceCapability(source, AmqpSupport.QUEUE_CAPABILITY)) {
            refuse(link, AmqpError.NOT_ALLOWED, address + " is a topic, and cannot be used as a queue");
            return;
        }
        @SuppressWarnings("unchecked")
        Map<Symbol, Object> filters = source.getFilter();
        Map<Symbol, Object> honoured = new HashMap<>();
        String selector = "";
        Map.Entry<Symbol, DescribedType> given = AmqpSupport.findFilter(filters, AmqpSupport.JMS_SELECTOR_FILTER_IDS);
        if (given != null) {
            selector = Objects.toString(given.getValue().getDescribed(), "");
            honoured.put(given.getKey(), given.getValue());
        }
        Map.Entry<Symbol, DescribedType> noLocal = AmqpSupport.findFilter(filters, AmqpSupport.NO_LOCAL_FILTER_IDS);
        if (noLocal != null) {
            selector = Errand.notFrom(selector, connection.getRemoteContainer());
            honoured.put(noLocal.getKey(), noLocal.getValue());
        }
        List<ActiveMQException> refusals = new ArrayList<>();
        Errand.begin((unused, refusal) -> {
                    refusals.add(refusal);
                    return refusal;
                })
                .selectors
                .put(address, selector);
        source.setFilter(null);
        link.setSource(source);
        link.setTarget(link.getRemoteTarget());
        try {
            connection.getSessionExtension(link.getSession()).addSender(link);
        } catch (Exception e) {
            // Artemis would close the whole connection.
            refusals.add(e instanceof ActiveMQException known ? known : new ActiveMQException(e.toString()));
        } finally {
            Errand.end();
        }
        if (refusals.isEmpty()) {
            source.setFilter(honoured.isEmpty() ? null : honoured);
        } else {
            refuse(
                    link,
                    condition(refusals.get(0)),
                    String.valueOf(refusals.get(0).getMessage()));
        }
    }

    private static Symbol condition(ActiveMQException refusal) {
        return switch (refusal.getType()) {
            case QUEUE_DOES_NOT_EXIST -> AmqpError.NOT_FOUND;
            case INVALID_FILTER_EXPRESSION -> AmqpError.INVALID_FIELD;
            case SECURITY_EXCEPTION -> AmqpError.UNAUTHORIZED_ACCESS;
            default -> AmqpError.INTERNAL_ERROR;
        };
    }

    private void refuse(Link link, Symbol condition, String reason) {
        link.setSource(null);
        link.setTarget(null);
        link.setCondition(new ErrorCondition(condition, reason));
        link.close();
        connection.flush();
    }

    private static void instead(Link link, Runnable opening) {
        link.attachments().set(AmqpSupport.AMQP_LINK_INITIALIZER_KEY, Runnable.class, opening);
    }

    private static boolean isOfBroker(Link link) {
        Symbol[] desired = Objects.requireNonNullElse(link.getRemoteDesiredCapabilities(), new Symbol[0]);
        return Stream.of(desired).anyMatch(each -> each.toString().startsWith("AMQ_FEDERATION"))
                || (link.getRemoteTarget() instanceof org.apache.qpid.proton.amqp.messaging.Target target
                        && String.valueOf(target.getAddress()).startsWith("$ACTIVEMQ_ARTEMIS_MIRROR"));
    }
}
