package org.ontobus.correlation.queries.sharing;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The groups of similar queries on one node. A query joins the group whose first query it is most like. Used by one thread.
 *
 * @param <M> what a query is known by
 */
public final class Groups<M> {
    /** The same sources give a third, so tests and columns together must be a quarter alike. */
    private static final double SIMILAR = 0.5;

    private final Map<Set<String>, List<Group<M>>> bySources = new HashMap<>();
    private int founded;

    /** Equal only to itself. */
    public static final class Group<M> {
        private final int number;
        private final Signature signature;
        private final Set<M> members = new LinkedHashSet<>(2);

        private Group(int number, Signature signature) {
            this.number = number;
            this.signature = signature;
        }

        public int number() {
            return number;
        }

        /** That of the query which began it. */
        public Signature signature() {
            return signature;
        }

        public Set<M> members() {
            return Collections.unmodifiableSet(members);
        }
    }

    /** The group that such a query would join. */
    public @Nullable Group<M> find(Signature signature) {
        Group<M> best = null;
        double highest = Math.nextDown(SIMILAR);
        for (Group<M> group : bySources.getOrDefault(signature.sources(), List.of())) {
            double similarity = signature.querySim(group.signature);
            if (similarity > highest) {
                highest = similarity;
                best = group;
            }
        }
        return best;
    }

    public Group<M> join(M member, Signature signature) {
        Group<M> group = find(signature);
        if (group == null) {
            group = new Group<>(++founded, signature);
            bySources
                    .computeIfAbsent(signature.sources(), unused -> new ArrayList<>())
                    .add(group);
        }
        group.members.add(member);
        return group;
    }

    public void leave(M member, Group<M> group) {
        if (group.members.remove(member) && group.members.isEmpty()) {
            bySources.computeIfPresent(group.signature.sources(), (unused, groups) -> {
                groups.remove(group);
                return groups.isEmpty() ? null : groups;
            });
        }
    }

    public List<Group<M>> all() {
        return bySources.values().stream().flatMap(List::stream).toList();
    }
}
