package org.ontobus.broker.artemis.publishing;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.activemq.artemis.api.core.Message;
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
import org.ontobus.broker.status.Rejections;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Limits;

/** Reads {@code ontobus.rejected} for an operator. Only the bodies of the messages that it lists are looked at. */
public record RejectedBrowser(ActiveMQServer server, Limits limits, Supplier<Ontology> ontology) implements Rejections {
    private static final int MOST_CHARS = 32 << 10;

    /** A longer body is in a file, and is not read for each look at the list. */
    private static final long MOST_BYTES_READ = 256 << 10;

    @Override
    public Excerpt list(User user, int skip, int limit) {
        Queue rejected = server.locateQueue(Addresses.REJECTED);
        List<Message> readable = new ArrayList<>();
        rejected.flushExecutor();
        try (LinkedListIterator<MessageReference> references = rejected.browserIterator()) {
            while (references.hasNext()) {
                Message message = references.next().getMessage();
                if (Screening.mayHaveRejected(user, Right.SUBSCRIBE, message, ontology.get())) {
                    readable.add(message);
                }
            }
        } catch (NoSuchElementException takenMeanwhile) {
            // A consumer has taken the last one between hasNext and next.
        }
        // The queue goes by priority first.
        readable.sort(Comparator.comparingLong(Message::getMessageID).reversed());
        return new Excerpt(
                readable.size(),
                readable.stream().skip(skip).limit(limit).map(this::describe).toList());
    }

    private Rejection describe(Message message) {
        Incoming incoming = Incoming.kept(message, limits);
        String text = message.getWholeMessageSize() > MOST_BYTES_READ
                ? ""
                : incoming.asText().orElse("");
        return new Rejection(
                Long.toString(message.getMessageID()),
                message.getTimestamp() == 0
                        ? ""
                        : Instant.ofEpochMilli(message.getTimestamp()).toString(),
                incoming.address(),
                incoming.publisher(),
                Objects.toString(message.getStringProperty(Outgoing.ERROR_CODE), ""),
                Objects.toString(message.getStringProperty("ob_error"), ""),
                text.substring(0, Math.min(text.length(), MOST_CHARS)),
                !text.isEmpty() && text.length() <= MOST_CHARS);
    }
}
