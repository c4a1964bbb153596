package org.ontobus.manet.gateway;

import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ontobus.manet.host.Counters;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;

/** Sends the stored events over one connection. Each has a transaction, since only then is every refusal heard. */
final class Forwarder {
    /** How a node ends the reason for a refusal. */
    private static final Pattern CODE = Pattern.compile(" \\[([a-z-]+)](, code:\\w+)?$", Pattern.MULTILINE);

    private static final Set<String> FOR_NOW = Stream.of(
                    Code.SUBSCRIPTION_FULL, Code.LINK_FULL, Code.INBOX_FULL, Code.DISK_FULL, Code.UNAVAILABLE)
            .map(Code::toString)
            .collect(Collectors.toUnmodifiableSet());

    private final Sides sides;
    private final Counters counters;
    private final Session session;
    private final MessageProducer producer;

    enum Step {
        DONE,
        NONE_WAITS,
        /** The node is full, and the event stays. */
        HELD_UP
    }

    Forwarder(Connection connection, Sides sides) throws JMSException {
        this.sides = sides;
        counters = sides.runner().counters();
        session = connection.createSession(Session.SESSION_TRANSACTED);
        producer = session.createProducer(null);
    }

    Step forwardOne(Ontology ontology) throws JMSException {
        Upward.Waiting waiting = sides.runner().call(station -> sides.upward().next());
        if (waiting == null) {
            return Step.NONE_WAITS;
        }
        try {
            send(waiting.parcel(), ontology);
            counters.count("gateway.up");
        } catch (JMSException e) {
            Matcher code = CODE.matcher(String.valueOf(e.getMessage()));
            boolean refusal = code.find();
            if (!refusal && !(e instanceof InvalidDestinationException)) {
                throw e;
            }
            session.rollback();
            if (refusal && FOR_NOW.contains(code.group(1))) {
                counters.count("gateway.held-up");
                sides.runner().faults().warn("the node takes no events for now: " + code.group(1));
                return Step.HELD_UP;
            }
            counters.drop("refused-by-the-node");
            sides.runner()
                    .faults()
                    .warn("the node refuses an event of the mesh: "
                            + Problem.printable(String.valueOf(e.getMessage())));
        }
        sides.runner().execute(station -> sides.upward().settle(waiting));
        return Step.DONE;
    }

    private void send(Parcel parcel, Ontology ontology) throws JMSException {
        if (!Topics.isChannel(parcel.channel())) {
            throw new InvalidDestinationException("no topic can have its channel");
        }
        producer.send(
                session.createTopic(Topics.onChannel(Topics.ofType(parcel.type(), ontology), parcel.channel())),
                Messages.message(parcel, session, () -> counters.drop("property")),
                parcel.persistent() ? DeliveryMode.PERSISTENT : DeliveryMode.NON_PERSISTENT,
                parcel.priority(),
                parcel.expires() == 0 ? 0 : Math.max(1, parcel.expires() - System.currentTimeMillis()));
        session.commit();
    }
}
