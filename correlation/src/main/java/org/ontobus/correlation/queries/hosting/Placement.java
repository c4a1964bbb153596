package org.ontobus.correlation.queries.hosting;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.queries.placing.Chooser;
import org.ontobus.correlation.queries.placing.Search;
import org.ontobus.correlation.queries.sharing.Groups;
import org.ontobus.correlation.queries.sharing.Signature;
import org.ontobus.correlation.queries.talking.Company;

/** Finds the nodes that this node's queries should go to, and answers the searches of others. */
final class Placement {
    final Search search;

    private final Lodgers lodgers;
    private final Handovers handovers;
    private final Conduct.Help help;
    private CompletableFuture<String> shedding = CompletableFuture.completedFuture("");

    Placement(
            Company company,
            Conduct conduct,
            Lodgers lodgers,
            Handovers handovers,
            Chooser chooser,
            Supplier<UUID> ids) {
        this.lodgers = lodgers;
        this.handovers = handovers;
        help = conduct.help();
        search = new Search(
                company,
                conduct.reach(),
                chooser,
                ids,
                signature -> help == Conduct.Help.WEAK
                        ? Search.Stance.DECLINES
                        : lodgers.groups.find(signature) == null
                                ? Search.Stance.WOULD_START_IT
                                : Search.Stance.RUNS_A_SIMILAR_ONE);
    }

    /** A new query has started here. It stays if it has joined a group, or if no buddy takes it. */
    CompletableFuture<String> place(Lodger lodger, Signature signature) {
        boolean alone = lodger.group != null && lodger.group.members().size() == 1;
        return help == Conduct.Help.WEAK || (help == Conduct.Help.BUDDY && alone)
                ? seek(List.of(lodger), signature, help == Conduct.Help.WEAK)
                : CompletableFuture.completedFuture("");
    }

    /** Hands off every query, group by group, to this node or to any. Gives the reason why some have stayed, or else empty text. */
    CompletableFuture<String> handOffAll(@Nullable UUID to) {
        if (to != null) {
            return handovers.give(List.copyOf(lodgers.byName.values()), to);
        }
        // One that has been suspended since it came is in no group.
        CompletableFuture<String> refusal = CompletableFuture.completedFuture(lodgers.byName.values().stream()
                .filter(lodger -> lodger.group == null)
                .map(lodger -> lodger.name() + " is suspended")
                .findFirst()
                .orElse(""));
        for (Groups.Group<Lodger> group : lodgers.groups.all()) {
            // One after another, so that a group can follow a similar one.
            refusal = refusal.thenCompose(first -> seek(List.copyOf(group.members()), group.signature(), true)
                    .thenApply(second -> first.isEmpty() ? second : first));
        }
        return refusal;
    }

    /** A weak node may have queries that it found nobody for, or has taken back. */
    void tick() {
        if (help == Conduct.Help.WEAK && shedding.isDone() && !lodgers.lanes.isEmpty()) {
            shedding = handOffAll(null);
        }
    }

    private CompletableFuture<String> seek(List<Lodger> leaving, Signature signature, boolean anyone) {
        CompletableFuture<Optional<UUID>> found = new CompletableFuture<>();
        search.begin(signature, anyone, found::complete);
        return found.thenCompose(buddy -> buddy.isPresent()
                ? handovers.give(leaving, buddy.get())
                : CompletableFuture.completedFuture(anyone ? "no other node offers to run queries" : ""));
    }
}
