package org.ontobus.broker.artemis.delivering;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.LongAdder;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.artemis.clustering.Links;
import org.ontobus.broker.grid.Roll;

/** Puts pieces on the links that lead to their nodes. Safe for any thread. */
public final class Shipping {
    /** Events for a subscription that has ended, or a node that is retired. */
    public final LongAdder unwanted = new LongAdder();

    private final Links links;
    private final Roll roll;

    public Shipping(Links links, Roll roll) {
        this.links = links;
        this.roll = roll;
    }

    public UUID self() {
        return roll.self().id();
    }

    boolean isRetired(UUID node) {
        return roll.isRetired(node);
    }

    UUID way(UUID node) {
        return roll.way(node);
    }

    /** One message for each link, as persistent and as urgent as {@code like}. Pieces for this node are passed over. */
    void ship(List<Piece> pieces, Message like, @Nullable Transaction transaction) throws Exception {
        Map<UUID, List<Piece>> byLink = new HashMap<>();
        for (Piece piece : pieces) {
            Map<UUID, Map<UUID, List<Long>>> shares = new HashMap<>();
            piece.to().forEach((node, keys) -> {
                if (roll.isRetired(node)) {
                    unwanted.increment();
                } else if (!node.equals(self())) {
                    shares.computeIfAbsent(way(node), unused -> new HashMap<>()).put(node, keys);
                }
            });
            shares.forEach((link, to) -> byLink.computeIfAbsent(link, unused -> new ArrayList<>())
                    .add(new Piece(piece.kind(), to, piece.bytes(), piece.mark())));
        }
        for (Map.Entry<UUID, List<Piece>> load : byLink.entrySet()) {
            links.to(load.getKey())
                    .put(Piece.size(load.getValue()), body -> Piece.write(load.getValue(), body), like, transaction);
        }
    }
}
