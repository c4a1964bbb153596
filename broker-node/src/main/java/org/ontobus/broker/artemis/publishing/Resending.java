package org.ontobus.broker.artemis.publishing;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Set;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.MessageReference;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.utils.collections.LinkedListIterator;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.access.User;
import org.ontobus.broker.artemis.addressing.Addresses;
import org.ontobus.broker.artemis.delivering.Screening;
import org.ontobus.broker.artemis.messages.Incoming;
import org.ontobus.broker.artemis.messages.Outgoing;
import org.ontobus.broker.artemis.storing.Among;
import org.ontobus.broker.hermes.Hermes;
import org.ontobus.broker.routing.Router;
import org.ontobus.broker.status.Resend;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.RefusedException;

/**
 * Publishes refused messages again, oldest first. Artemis moves them back to their topics, where {@link Publishing} meets
 * them, so leaving the queue and being delivered are one transaction.
 */
public final class Resending {
    private static final int BATCH = 100;

    private final ActiveMQServer server;
    private final Router<?> router;
    private final Limits limits;

    /** Messages that follow each other on the queue, and go to one topic. */
    private record Batch(String topic, Set<Long> ids) {}

    public Resending(ActiveMQServer server, Router<?> router, Limits limits) {
        this.server = server;
        this.router = router;
        this.limits = limits;
    }

    public synchronized Resend.Outcome resend(Resend wanted, User user) {
        Queue rejected = server.locateQueue(Addresses.REJECTED);
        List<Batch> batches = new ArrayList<>();
        List<Resend.Refused> refused = new ArrayList<>();
        rejected.flushExecutor();
        try (LinkedListIterator<MessageReference> references = rejected.browserIterator()) {
            while (references.hasNext()) {
                Message message = references.next().getMessage();
                Incoming incoming = Incoming.kept(message, limits);
                if (wanted.selects(
                                message.getMessageID(),
                                Objects.toString(message.getStringProperty(Outgoing.ERROR_CODE), ""),
                                incoming.address(),
                                incoming.publisher())
                        && Screening.mayHaveRejected(user, Right.SUBSCRIBE, message, router.ontology())
                        && Screening.mayHaveRejected(user, Right.ADMINISTER, message, router.ontology())) {
                    try {
                        router.check(incoming);
                        batchFor(incoming.address(), batches).ids.add(message.getMessageID());
                    } catch (RefusedException e) {
                        // A subscription or a type that comes late may well be unwanted by now.
                        if (incoming.asText().filter(Hermes::isControl).isEmpty()) {
                            refused.add(new Resend.Refused(
                                    Objects.toString(incoming.property("JMSMessageID"), ""),
                                    incoming.address(),
                                    incoming.publisher(),
                                    e.problems()));
                        }
                    }
                }
            }
        } catch (NoSuchElementException takenMeanwhile) {
            // A consumer has taken the last one between hasNext and next.
        }
        int resent = 0;
        for (Batch batch : batches) {
            resent += wanted.dryRun() ? batch.ids.size() : move(rejected, batch);
        }
        return new Resend.Outcome(resent, refused);
    }

    private static Batch batchFor(String topic, List<Batch> batches) {
        Batch last = batches.isEmpty() ? null : batches.get(batches.size() - 1);
        if (last == null || !last.topic.equals(topic) || last.ids.size() == BATCH) {
            last = new Batch(topic, new HashSet<>());
            batches.add(last);
        }
        return last;
    }

    private int move(Queue rejected, Batch batch) {
        try {
            int moved = rejected.moveReferences(BATCH, new Among(batch.ids), SimpleString.of(batch.topic), false, null);
            server.getStorageManager().waitOnOperations();
            return moved;
        } catch (Exception e) {
            throw new RefusedException(
                    Code.UNAVAILABLE, "the messages to " + batch.topic + " could not be resent: " + e.getMessage());
        }
    }
}
