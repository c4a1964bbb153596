package org.ontobus.broker.artemis.addressing;

import org.apache.activemq.artemis.core.postoffice.QueueBinding;
import org.ontobus.broker.hermes.ReplyTo;
import org.ontobus.broker.sharing.Part;

/** Where a subscription's events go. */
public sealed interface Target {
    /** The queue of a JMS subscription. */
    record Bound(QueueBinding queue) implements Target {}

    /** The destination that a Hermes subscriber has named. */
    record Reply(ReplyTo destination) implements Target {}

    /** This node's stream, from which the queries of all nodes read. */
    record Feed() implements Target {}

    /** A subscription on another node. */
    record Remote(Part part) implements Target {}
}
