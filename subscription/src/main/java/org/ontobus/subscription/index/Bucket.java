package org.ontobus.subscription.index;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.types.EventType;

/**
 * The clauses that share a type and some equalities, without those.
 *
 * <p>The first few stay in one list, so a rare value costs one lookup and one sweep. Later ones go on by a further
 * equality, or, with none left, into the tree for their ranges. No clause ever moves, so one thread may change a bucket
 * while others search it.
 */
final class Bucket implements Entry.Holder {
    private static final int FEW = 20;
    private static final Branch[] NO_BRANCHES = {};
    private static final BoxTree[] NO_TREES = {};

    private final @Nullable Branch parent;
    private final Object key;
    private volatile Rows few = Rows.NONE;
    private volatile Branch[] branches = NO_BRANCHES;
    private volatile BoxTree[] trees = NO_TREES;

    private static final class Branch {
        final Bucket owner;
        final Probe probe;
        final Map<Object, Bucket> byKey = new ConcurrentHashMap<>(2);

        Branch(Bucket owner, Probe probe) {
            this.owner = owner;
            this.probe = probe;
        }

        void search(Search search, int doubtSoFar) {
            Sample sample = search.sample(probe);
            int doubt = Math.max(doubtSoFar, sample.doubt);
            if (sample.unreadable) {
                byKey.values().forEach(bucket -> bucket.search(search, doubt));
                return;
            }
            Object only = sample.only();
            if (only != null) {
                search(only, search, doubt);
            } else if (sample.several().size() <= byKey.size()) {
                sample.several().forEach(key -> search(key, search, doubt));
            } else {
                byKey.keySet().stream().filter(sample.several()::contains).forEach(key -> search(key, search, doubt));
            }
            if (sample.mayLackValue()) {
                search(Sample.NO_VALUE, search, doubt);
            }
        }

        private void search(Object key, Search search, int doubt) {
            Bucket bucket = byKey.get(key);
            if (bucket != null) {
                bucket.search(search, doubt);
            }
        }
    }

    /** The bucket for all of a type. */
    Bucket(EventType type) {
        this(null, type);
    }

    private Bucket(@Nullable Branch parent, Object key) {
        this.parent = parent;
        this.key = key;
    }

    void search(Search search, int doubt) {
        few.searchAll(search, doubt);
        for (Branch branch : branches) {
            branch.search(search, doubt);
        }
        for (BoxTree tree : trees) {
            tree.search(search, doubt);
        }
    }

    /** Returns what now holds the clause. */
    Entry.Holder add(Clause clause, Function<Clause, Rows.Row> rows) {
        // Every event sweeps the top bucket's list, so nothing stays there.
        if (parent != null && few.size() < FEW) {
            few = few.with(List.of(rows.apply(clause)));
            return this;
        }
        Clause.Key next = mostSelective(clause);
        if (next != null) {
            Branch branch = branch(next.probe());
            return branch.byKey
                    .computeIfAbsent(next.value(), value -> new Bucket(branch, value))
                    .add(clause.without(next), rows);
        }
        Rows.Row row = rows.apply(clause);
        BoxTree tree = tree(row.form().ranges);
        tree.add(row);
        return tree;
    }

    @Override
    public void sweep() {
        List<Rows.Row> live = new ArrayList<>();
        few.collectLive(live);
        few = Rows.NONE.with(live);
        prune();
    }

    void drop(BoxTree tree) {
        trees = without(trees, tree);
        prune();
    }

    boolean isEmpty() {
        return few.size() == 0 && branches.length == 0 && trees.length == 0;
    }

    private void prune() {
        if (parent != null && isEmpty() && parent.byKey.remove(key, this) && parent.byKey.isEmpty()) {
            parent.owner.branches = without(parent.owner.branches, parent);
            parent.owner.prune();
        }
    }

    /**
     * The equality whose probe has the most keys here. A probe with no branch yet gets one once the best bucket is
     * crowded, or one with few values that came first would keep all the rest.
     */
    private Clause.@Nullable Key mostSelective(Clause clause) {
        Clause.Key best = null;
        Clause.Key untried = null;
        Branch widest = null;
        for (Clause.Key test : clause.keys()) {
            Branch branch = test.equal() ? existing(test.probe()) : null;
            if (branch != null && (widest == null || branch.byKey.size() > widest.byKey.size())) {
                widest = branch;
                best = test;
            } else if (branch == null && test.equal()) {
                untried = test;
            }
        }
        Bucket target = best == null || widest == null ? null : widest.byKey.get(best.value());
        return untried != null && (best == null || (target != null && target.few.size() >= FEW && parent == null))
                ? untried
                : best;
    }

    private @Nullable Branch existing(Probe probe) {
        for (Branch branch : branches) {
            if (branch.probe.equals(probe)) {
                return branch;
            }
        }
        return null;
    }

    private Branch branch(Probe probe) {
        Branch branch = existing(probe);
        if (branch == null) {
            branch = new Branch(this, probe);
            branches = with(branches, branch);
        }
        return branch;
    }

    private BoxTree tree(Probe[] axes) {
        for (BoxTree tree : trees) {
            if (Arrays.equals(tree.axes, axes)) {
                return tree;
            }
        }
        BoxTree tree = new BoxTree(axes, this);
        trees = with(trees, tree);
        return tree;
    }

    private static <E> E[] with(E[] items, E added) {
        E[] longer = Arrays.copyOf(items, items.length + 1);
        longer[items.length] = added;
        return longer;
    }

    private static <E> E[] without(E[] items, E removed) {
        List<E> rest = new ArrayList<>(Arrays.asList(items));
        rest.remove(removed);
        return rest.toArray(Arrays.copyOf(items, 0));
    }
}
