package org.ontobus.correlation.queries.talking;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The postings of all nodes, this one's too. Used by one thread. */
public final class Directory {
    private static final Comparator<Claim> RANK =
            Comparator.comparing(Claim::posting, Posting.RANK).thenComparing(Claim::node);

    private final Map<String, List<Claim>> byName = new HashMap<>();
    private final Map<UUID, Long> editions = new HashMap<>();
    private final Map<UUID, Integer> hosted = new HashMap<>();
    private final List<Listener> listeners = new ArrayList<>();

    public record Claim(UUID node, Posting posting) {}

    /** Hears of each claim that comes or goes. */
    public interface Listener {
        void changed(Claim claim, boolean present);
    }

    public void listen(Listener listener) {
        listeners.add(listener);
    }

    /** The one that counts, which may say that the query is removed. */
    public @Nullable Claim winner(String name) {
        List<Claim> claims = claims(name);
        return claims.isEmpty() ? null : Collections.max(claims, RANK);
    }

    /** Where the query of this name runs, if there is one. */
    public @Nullable Claim live(String name) {
        Claim winner = winner(name);
        return winner == null || winner.posting.removed() ? null : winner;
    }

    /** Of all queries. */
    public Stream<Claim> live() {
        return byName.keySet().stream().map(this::live).filter(Objects::nonNull);
    }

    public List<Claim> claims(String name) {
        return byName.getOrDefault(name, List.of());
    }

    public Stream<Claim> claims() {
        return byName.values().stream().flatMap(List::stream);
    }

    /** Whether a claim would count, if it were made. */
    public boolean wouldWin(Claim claim) {
        Claim winner = winner(claim.posting.name());
        return winner == null || RANK.compare(claim, winner) >= 0;
    }

    /** How many names have a claim. */
    public int size() {
        return byName.size();
    }

    /** The nodes that run some query. */
    public Set<UUID> hosts() {
        return Collections.unmodifiableSet(hosted.keySet());
    }

    /** A digest of the queries that a node claims, by which two nodes see that they mean the same ones. */
    public long edition(UUID node) {
        return editions.getOrDefault(node, 0L);
    }

    /** Enters a claim, or strikes it out. */
    public void change(Claim claim, boolean present) {
        String name = claim.posting.name();
        List<Claim> claims = new ArrayList<>(claims(name));
        if (claims.contains(claim) == present) {
            return;
        }
        countHost(name, -1);
        if (present) {
            claims.add(claim);
        } else {
            claims.remove(claim);
        }
        byName.compute(name, (unused, before) -> claims.isEmpty() ? null : List.copyOf(claims));
        countHost(name, 1);
        if (!claim.posting.removed()) {
            editions.merge(
                    claim.node, (present ? 1 : -1) * claim.posting.id() * (2 * claim.posting.term() + 1), Long::sum);
        }
        listeners.forEach(listener -> listener.changed(claim, present));
    }

    private void countHost(String name, int change) {
        Claim live = live(name);
        if (live != null) {
            hosted.merge(live.node, change, (count, more) -> count + more == 0 ? null : count + more);
        }
    }
}
