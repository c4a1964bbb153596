package org.ontobus.broker.querying;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.ontobus.broker.grid.Board;
import org.ontobus.broker.grid.Grid;
import org.ontobus.broker.grid.Peer;
import org.ontobus.correlation.queries.talking.Company;
import org.ontobus.correlation.queries.talking.Directory;
import org.ontobus.correlation.queries.talking.Note;
import org.ontobus.correlation.queries.talking.Posting;
import org.ontobus.correlation.queries.talking.Withdrawals;

/** The grid, for the queries' thread. What that sends or posts waits here until its transaction is stored. */
final class GridCompany implements Company {
    private final Grid grid;
    private final Feeds feeds;
    private final Errands errands;
    private final Board.Column<Posting> column;
    private final List<Runnable> held = new ArrayList<>();

    private final Withdrawals withdrawals = new Withdrawals(this);

    /** The others' postings, by node and key. */
    private final Map<List<Object>, Directory.Claim> theirs = new ConcurrentHashMap<>();

    /** Has the queries' thread do things. */
    interface Errands {
        /** It is dropped if too many wait. */
        void hear(UUID from, Note note);

        void enter(Directory.Claim claim);

        void run(Runnable work);
    }

    /** Only before the grid is started. */
    GridCompany(Grid grid, Feeds feeds, Errands errands) {
        this.grid = grid;
        this.feeds = feeds;
        this.errands = errands;
        column = grid.board().column("query", Posting.class, new Theirs());
        for (Class<?> kind : Note.class.getPermittedSubclasses()) {
            grid.listen(kind.asSubclass(Note.class), errands::hear);
        }
    }

    Collection<Directory.Claim> claims() {
        return theirs.values();
    }

    /** After a commit. */
    void release() {
        held.forEach(Runnable::run);
        held.clear();
    }

    /** After a rollback. */
    void discard() {
        held.clear();
    }

    @Override
    public UUID self() {
        return grid.roll().self().id();
    }

    @Override
    public String nameOf(UUID node) {
        return grid.roll().nameOf(node);
    }

    @Override
    public List<UUID> others() {
        return grid.roll().peers().stream().map(Peer::id).toList();
    }

    @Override
    public List<UUID> neighbours() {
        return others().stream()
                .filter(node -> grid.roll().way(node).equals(node))
                .toList();
    }

    @Override
    public boolean isReachable(UUID node) {
        return grid.roll().isReachable(node);
    }

    @Override
    public long elapsed() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
    }

    @Override
    public void send(UUID to, Note note) {
        held.add(() -> grid.tell(to, note));
    }

    @Override
    public void post(Posting posting) {
        held.add(() -> {
            feeds.add(new Directory.Claim(self(), posting));
            column.post(posting.key(), posting, true);
        });
    }

    @Override
    public void withdraw(Posting posting) {
        held.add(() -> {
            column.withdraw(posting.key());
            feeds.remove(new Directory.Claim(self(), posting));
        });
    }

    @Override
    public void whenCovered(Runnable done) {
        held.add(() -> grid.board().whenCovered(() -> errands.run(done)));
    }

    /** A retired node's queries stay in the directory until another node has taken them over. */
    private final class Theirs implements Board.Reader<Posting> {
        @Override
        public void put(UUID node, String key, Posting posting) {
            Directory.Claim claim = new Directory.Claim(node, posting);
            theirs.put(List.of(node, key), claim);
            errands.enter(claim);
            feeds.add(claim);
            // The queries' thread may just have struck out an earlier posting of the same.
            errands.run(() -> {
                withdrawals.cancel(claim);
                theirs.put(List.of(node, key), claim);
                feeds.add(claim);
            });
        }

        @Override
        public void remove(UUID node, String key) {
            Directory.Claim claim = theirs.get(List.of(node, key));
            if (claim != null && !grid.roll().isRetired(node)) {
                errands.run(() -> withdrawals.add(claim));
            }
        }
    }

    /** Lets go of the withdrawn claims that no longer count. */
    void forgetWithdrawn(Directory directory) {
        withdrawals.takeDue(directory).forEach(claim -> forget(claim, directory));
    }

    /** The same for those of retired nodes. */
    void forgetOutranked(Directory directory) {
        theirs.forEach((key, claim) -> {
            if (grid.roll().isRetired(claim.node())
                    && !claim.equals(directory.live(claim.posting().name()))) {
                forget(claim, directory);
            }
        });
    }

    private void forget(Directory.Claim claim, Directory directory) {
        theirs.remove(List.of(claim.node(), claim.posting().key()));
        feeds.remove(claim);
        directory.change(claim, false);
    }
}
