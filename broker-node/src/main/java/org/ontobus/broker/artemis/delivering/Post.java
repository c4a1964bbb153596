package org.ontobus.broker.artemis.delivering;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.activemq.artemis.core.message.impl.CoreMessage;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.artemis.storing.Inbox;
import org.ontobus.broker.lifecycle.Entry;
import org.ontobus.broker.lifecycle.Letter;

/** Takes letters to the {@code Sorter} of this node or another. Safe for any thread. */
public record Post(Inbox letters, Shipping shipping) {
    private static final byte USUAL_PRIORITY = 4;

    public void send(UUID node, Letter letter, boolean durable, @Nullable Transaction transaction) throws Exception {
        if (node.equals(shipping.self())) {
            put(letters, letter, durable, transaction);
        } else {
            shipping.ship(
                    List.of(piece(node, letter, null)),
                    new CoreMessage().setDurable(durable).setPriority(USUAL_PRIORITY),
                    transaction);
        }
    }

    static Piece piece(UUID node, Letter letter, @Nullable String mark) {
        return new Piece(Piece.Kind.LETTER, Map.of(node, List.of()), letter.write(), mark);
    }

    public static void put(Inbox queue, Letter letter, boolean durable, @Nullable Transaction transaction)
            throws Exception {
        queue.put(Inbox.mail(letter.write(), Entry.NO_BODY), durable, transaction);
    }
}
