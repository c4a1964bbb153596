package org.ontobus.broker.grid;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.ontobus.broker.storage.GridStore;

/**
 * Keeps the other nodes' postings. The durable ones are stored, and stay while their node is away: Artemis drops its remote
 * bindings then, and with them every event for a durable subscriber there. Used by the grid's thread, once that runs.
 */
final class Copies {
    /** After this, a silent node's subscribers are taken to be gone, but for the durable ones. */
    private static final long PATIENCE_NS = TimeUnit.MINUTES.toNanos(1);

    private final Roll roll;
    private final GridStore store;
    private final Signals signals;
    private final Map<UUID, Copy> copies = new ConcurrentHashMap<>();
    private final Map<String, Board.Reader<JsonNode>> readers = new HashMap<>();

    Copies(Roll roll, GridStore store, Signals signals) {
        this.roll = roll;
        this.store = store;
        this.signals = signals;
        signals.on(Copy.Page.class, (from, page) -> {
            signals.send(
                    from.id(), new Couriers.Receipt(page.serial(), of(from.id()).take(from.run, page)));
            roll.stir();
        });
    }

    void readWith(String kind, Board.Reader<JsonNode> reader) {
        readers.put(kind, reader);
    }

    void restore() {
        for (GridStore.Posting posting : store.postings()) {
            of(posting.node()).restored(posting.id());
            tell(posting.id(), (reader, key) -> reader.put(posting.node(), key, posting.value()));
        }
    }

    /** Adds what a third node has stored of one that is away. Whatever is outdated goes when that one is back. */
    void supplement(List<GridStore.Posting> postings) {
        for (GridStore.Posting posting : postings) {
            Peer peer = roll.meet(posting.node());
            if (peer != null && !of(peer.id()).isBegun(peer.run)) {
                of(peer.id()).put(posting.id(), true, posting.value());
            }
        }
    }

    boolean isWhole(Peer peer) {
        Copy copy = copies.get(peer.id());
        return copy != null && copy.isWhole(peer.run);
    }

    /** It rises only while some copy is on its way to being whole. Safe for any thread. */
    long steps() {
        return copies.values().stream().mapToLong(Copy::steps).sum();
    }

    void tick() {
        copies.forEach((node, copy) -> {
            Peer peer = roll.peer(node);
            if (peer == null) {
                copy.drop(true);
                copies.remove(node);
            } else if (copy.isBegun() && roll.now() - peer.heardNs > PATIENCE_NS) {
                copy.drop(false);
            } else if (peer.reachable && !copy.isBegun(peer.run)) {
                signals.send(node, new Couriers.Blank());
            }
        });
    }

    private Copy of(UUID node) {
        return copies.computeIfAbsent(
                node,
                unused -> new Copy(new Copy.Shelf() {
                    @Override
                    public void put(String id, boolean durable, JsonNode value) {
                        if (durable) {
                            store.save(new GridStore.Posting(node, id, value));
                        }
                        tell(id, (reader, key) -> reader.put(node, key, value));
                    }

                    @Override
                    public void remove(String id, boolean durable) {
                        tell(id, (reader, key) -> {
                            if (durable && roll.isRetired(node)) {
                                reader.orphaned(key);
                            }
                            reader.remove(node, key);
                        });
                        if (durable) {
                            store.delete(node, id);
                        }
                    }
                }));
    }

    /** A kind that only a later release knows is kept, and not read. */
    private void tell(String id, BiConsumer<Board.Reader<JsonNode>, String> what) {
        int space = id.indexOf(' ');
        Board.Reader<JsonNode> reader = readers.get(id.substring(0, space));
        if (reader != null) {
            what.accept(reader, id.substring(space + 1));
        }
    }
}
