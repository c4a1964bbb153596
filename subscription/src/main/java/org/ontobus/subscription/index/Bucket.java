package org.ontobus.subscription.index;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.ontobus.subscription.index.Registration.Entry;

/**
 * The entries that share a type and their first few equalities.
 *
 * <p>The first entries stay in a short list, so a rare value costs one small object. Later ones go on by their next
 * equality, or, with none left, into the forest for their ranges. No entry ever moves, so one thread may change a
 * bucket while others search it.
 */
public final class Bucket<T> {
    private static final int FEW = 4;

    private volatile List<Entry<T>> few = List.of();
    private volatile List<Branch<T>> branches = List.of();
    private volatile List<BoxForest<T>> forests = List.of();

    private record Branch<T>(Probe probe, Map<Object, Bucket<T>> byKey) {}

    public void search(Search<T> search) {
        for (Entry<T> entry : few) {
            search.consider(entry.owner);
        }
        for (Branch<T> branch : branches) {
            List<Object> keys = branch.probe.keys(search.candidate);
            if (keys.contains(Double.NaN)) {
                // The value is an error for these filters, and each must hear of it.
                branch.byKey.values().forEach(bucket -> bucket.search(search));
                continue;
            }
            for (Object key : keys) {
                Bucket<T> bucket = branch.byKey.get(key);
                if (bucket != null) {
                    bucket.search(search);
                }
            }
        }
        for (BoxForest<T> forest : forests) {
            forest.search(search);
        }
    }

    void add(Entry<T> entry, int depth) {
        List<Clause.Equality> equalities = entry.clause.equalities();
        if (few.size() < FEW) {
            few = with(few, entry);
        } else if (depth < equalities.size()) {
            Clause.Equality next = equalities.get(depth);
            branch(next.probe())
                    .byKey
                    .computeIfAbsent(next.key(), unused -> new Bucket<>())
                    .add(entry, depth + 1);
        } else {
            forest(entry).add(entry);
        }
    }

    void remove(Entry<T> entry, int depth) {
        List<Clause.Equality> equalities = entry.clause.equalities();
        if (few.contains(entry)) {
            few = without(few, entry);
        } else if (depth < equalities.size()) {
            Clause.Equality next = equalities.get(depth);
            Branch<T> branch = branch(next.probe());
            Bucket<T> bucket = requireNonNull(branch.byKey.get(next.key()));
            bucket.remove(entry, depth + 1);
            if (bucket.few.isEmpty() && bucket.branches.isEmpty() && bucket.forests.isEmpty()) {
                branch.byKey.remove(next.key());
            }
            branches = branch.byKey.isEmpty() ? without(branches, branch) : branches;
        } else {
            BoxForest<T> forest = forest(entry);
            forests = forest.removeOne() == 0 ? without(forests, forest) : forests;
        }
    }

    private Branch<T> branch(Probe probe) {
        return branches.stream()
                .filter(branch -> branch.probe.equals(probe))
                .findFirst()
                .orElseGet(() -> {
                    Branch<T> branch = new Branch<>(probe, new ConcurrentHashMap<>(2));
                    branches = with(branches, branch);
                    return branch;
                });
    }

    private BoxForest<T> forest(Entry<T> entry) {
        List<Probe> axes =
                entry.clause.ranges().stream().map(Clause.Range::probe).toList();
        return forests.stream()
                .filter(forest -> forest.axes.equals(axes))
                .findFirst()
                .orElseGet(() -> {
                    BoxForest<T> forest = new BoxForest<>(axes);
                    forests = with(forests, forest);
                    return forest;
                });
    }

    private static <E> List<E> with(List<E> list, E added) {
        return List.copyOf(Stream.concat(list.stream(), Stream.of(added)).toList());
    }

    private static <E> List<E> without(List<E> list, E removed) {
        List<E> rest = new ArrayList<>(list);
        rest.remove(removed);
        return List.copyOf(rest);
    }
}
