package org.ontobus.broker.sharing;

import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.ontobus.broker.access.Mixtures;
import org.ontobus.broker.grid.Board;
import org.ontobus.broker.storage.MixtureStore;

/** Has each node store and post all the {@link Mixtures} that it hears of, so that they outlast the node that met them. */
public final class MixtureRelay {
    private MixtureRelay() {}

    /** Before the grid is started. */
    public static void join(Mixtures mixtures, MixtureStore store, Board board) {
        Board.Column<String> column = board.column("mixture", String.class, new Board.Reader<>() {
            @Override
            public void put(UUID node, String key, String mixture) {
                mixtures.add(mixture);
            }

            @Override
            public void remove(UUID node, String key) {}
        });
        store.load().forEach(mixtures::add);
        mixtures.keepBy(mixture -> {
            column.post(store.save(mixture), mixture, false);
            CompletableFuture<Boolean> heard = new CompletableFuture<>();
            board.whenCovered(() -> heard.complete(true));
            return heard;
        });
    }
}
