package org.ontobus.broker;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Consumer;
import org.ontobus.broker.grid.Endpoint;
import org.ontobus.broker.grid.Threads;
import org.ontobus.broker.storage.Card;
import org.ontobus.broker.storage.DataFolder;
import org.ontobus.ontology.syntax.Folders;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A node's side of a primary and backup pair. The two may start in any order and on any port, so they find each other
 * through their folder. A node with no backup has one too, since a backup may come.
 */
final class Pairing implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Pairing.class);
    private static final Duration LOOK = Duration.ofMillis(200);
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    private final DataFolder folder;
    private final Runnable onStandby;
    private final Runnable onNoticed;
    private final ScheduledExecutorService thread = Threads.single("pair");
    private Card card;
    private String announced = "";
    private boolean standing;
    private boolean noticed;
    private long waitingSinceNs;
    private boolean waiting;
    private boolean complained;

    /** {@code onNoticed} is run once the other, which serves and so has all its ports, knows of this one. */
    Pairing(DataFolder folder, Card own, Runnable onStandby, Runnable onNoticed) {
        this.folder = folder;
        this.card = own;
        this.onStandby = onStandby;
        this.onNoticed = onNoticed;
        Card earlier = folder.ownCard();
        if (earlier != null) {
            // Or the other would take this one to be serving already.
            leave(earlier.withPartner(""));
        }
    }

    /** What this node goes by. */
    Card card() {
        return card;
    }

    /** Waits until the primary has served once, and takes on its name and its place in the grid. */
    void followPrimary() throws InterruptedException {
        Card primary = folder.partnerCard();
        for (; primary == null; primary = folder.partnerCard()) {
            sayStandby();
            Thread.sleep(LOOK.toMillis());
        }
        card = new Card(primary.name(), primary.chain(), primary.registrar(), card.address(), "");
    }

    /** Called again and again while the other serves. It stands by once the clients know where to turn. */
    void await() {
        if (!waiting) {
            waiting = true;
            waitingSinceNs = System.nanoTime();
            leave(card);
        }
        if (!noticed) {
            Card other = folder.partnerCard();
            noticed = other != null && other.partner().equals(card.address());
            if (noticed) {
                onNoticed.run();
            }
            if (noticed || System.nanoTime() - waitingSinceNs > PATIENCE.toNanos()) {
                sayStandby();
            }
        }
    }

    void sayStandby() {
        if (!standing) {
            standing = true;
            onStandby.run();
        }
    }

    /** From now on, tells {@code announce} where the other stands by. */
    void serve(Consumer<Endpoint> announce) {
        leave(card);
        look(announce);
        Threads.repeat(thread, LOOK, () -> look(announce));
    }

    @Override
    public void close() {
        Threads.stop(thread);
    }

    private void look(Consumer<Endpoint> announce) {
        // A round after the announcement, which goes out on other threads.
        if (!card.partner().equals(announced)) {
            card = card.withPartner(announced);
            leave(card);
        }
        Card other = folder.partnerCard();
        if (other != null && !other.address().equals(announced) && folder.isPartnerRunning()) {
            announced = other.address();
            announce.accept(Endpoint.parse(announced));
        }
    }

    /** A full disk must not keep a node from starting, since its consumers make the room. */
    private void leave(Card value) {
        try {
            folder.leave(value);
        } catch (IOException e) {
            if (!complained) {
                complained = true;
                LOG.warn("this node's address cannot be left for the other of a pair: {}", Folders.reason(e));
            }
        }
    }
}
