package org.ontobus.broker.artemis.delivering;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.artemis.addressing.Target;
import org.ontobus.broker.artemis.clustering.Arrivals;
import org.ontobus.broker.artemis.messages.Outgoing;
import org.ontobus.broker.artemis.storing.Bodies;
import org.ontobus.broker.artemis.storing.Inbox;
import org.ontobus.broker.routing.Subscriptions;
import org.ontobus.broker.sharing.Interests;
import org.ontobus.broker.sharing.Part;

/** Delivers what a link has brought for this node, and passes the rest on. Nothing is read or matched again. Safe for any thread. */
public record Landing(
        Subscriptions<Target> subscriptions,
        Interests<Target> interests,
        Outgoing outgoing,
        Dispatch dispatch,
        Inbox inbox,
        Shipping shipping,
        SecondCopies copies,
        Lives lives,
        UnaryOperator<byte[]> restamp)
        implements Arrivals.Receiver {
    @Override
    public void take(Message message, @Nullable Transaction transaction) throws Exception {
        List<Piece> onward = new ArrayList<>();
        for (Piece piece : Piece.read(Bodies.read(message))) {
            if (piece.kind() == Piece.Kind.LETTER) {
                lives.land(piece, message.isDurable(), transaction);
                onward.add(piece);
                continue;
            }
            if (piece.kind() == Piece.Kind.RULES) {
                if (piece.to().containsKey(shipping.self()) && copies.isFirst(piece.mark(), transaction)) {
                    inbox.put(Inbox.restamped(piece.bytes(), restamp), message.isDurable(), transaction);
                }
                onward.add(piece);
                continue;
            }
            List<Long> keys = new ArrayList<>();
            Map<UUID, List<Long>> further = new HashMap<>();
            boolean second = piece.to().containsKey(shipping.self()) && !copies.isFirst(piece.mark(), transaction);
            piece.to().forEach((node, wanting) -> {
                if (second && node.equals(shipping.self())) {
                    return;
                }
                if (node.equals(shipping.self()) || shipping.isRetired(node)) {
                    keys.addAll(wanting);
                } else {
                    further.put(node, wanting);
                }
            });
            onward.add(new Piece(Piece.Kind.DELIVERY, further, piece.bytes(), piece.mark()));
            dispatch.deliver(
                    targets(keys, piece, onward), to -> outgoing.unpacked(piece.bytes(), to), transaction, false);
        }
        shipping.ship(onward, message, transaction);
    }

    /** The part of a subscription on another node that is fittest to take an event. */
    public Optional<Part> otherPart(long key) {
        return interests.parts(key).stream()
                .filter(part -> !shipping.isRetired(part.node()))
                .min(Comparator.comparing(Part::readiness));
    }

    /** An event for a part that has ended, or whose node is retired, goes on to another part, if there is one. */
    private List<Target> targets(List<Long> keys, Piece piece, List<Piece> onward) {
        List<Target> targets = new ArrayList<>(keys.size());
        for (long key : keys) {
            Target target = subscriptions.arrive(key);
            if (target != null) {
                targets.add(target);
            } else {
                otherPart(key)
                        .ifPresentOrElse(
                                part -> onward.add(Piece.forPart(part, piece.bytes())), shipping.unwanted::increment);
            }
        }
        return targets;
    }
}
