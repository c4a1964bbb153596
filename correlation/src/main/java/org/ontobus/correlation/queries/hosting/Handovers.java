package org.ontobus.correlation.queries.hosting;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.queries.evaluating.Evaluator;
import org.ontobus.correlation.queries.keeping.Memory;
import org.ontobus.correlation.queries.streaming.Streams;
import org.ontobus.correlation.queries.talking.Company;
import org.ontobus.correlation.queries.talking.Directory;
import org.ontobus.correlation.queries.talking.Note;
import org.ontobus.correlation.queries.talking.Posting;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;

/**
 * Hands running queries to another node, and takes those of others.
 *
 * <ol>
 *   <li>The giver stops them in a lane of their own, and sends all that it has of them. It still claims them, so every source
 *       keeps the events that they have not had.
 *   <li>The taker stores and claims them, in a later term, and goes on from where they stopped.
 *   <li>Once every node has its claim, it says so, and the giver lets go.
 * </ol>
 *
 * If the taker refuses or falls silent, the giver claims them in a still later term. It gets only a few parcels at once, or
 * it would seem silent while it works through the first of many.
 */
final class Handovers {
    private static final int MOST_QUERIES = 200;
    private static final int MOST_BYTES = 4 << 20;
    private static final int AT_ONCE = 2;
    private static final int AGAIN_MS = 3000;
    private static final int PATIENCE_MS = 30_000;

    private final Company company;
    private final Directory directory;
    private final Memory memory;
    private final Lodgers lodgers;
    private final Strays strays;
    private final boolean weak;
    private final Map<UUID, Attempt> attempts = new HashMap<>();

    private static final class Attempt {
        final CompletableFuture<String> refusal = new CompletableFuture<>();
        /** Null while it waits its turn. */
        @Nullable
        Long began;

        long sentAt;
    }

    Handovers(Streams.Parts parts, Lodgers lodgers, Strays strays, boolean weak) {
        company = parts.company();
        directory = parts.directory();
        memory = parts.memory();
        this.lodgers = lodgers;
        this.strays = strays;
        this.weak = weak;
    }

    /** Gives the reason why some have stayed, or else empty text. */
    CompletableFuture<String> give(Collection<Lodger> leaving, UUID to) {
        CompletableFuture<String> refusal = CompletableFuture.completedFuture("");
        List<Lodger> parcel = new ArrayList<>();
        long bytes = 0;
        List<Lodger> all = leaving.stream()
                .filter(lodger -> lodger.equals(lodgers.byName.get(lodger.name())) && lodger.lane.leavingFor == null)
                .sorted(Comparator.comparing(lodger -> lodger.lane.id))
                .toList();
        for (int i = 0; i < all.size(); i++) {
            Lodger lodger = all.get(i);
            parcel.add(lodger);
            bytes += memory.under(lodger.state()).values().stream()
                    .mapToLong(value -> value.length)
                    .sum();
            if (i + 1 == all.size()
                    || !all.get(i + 1).lane.equals(lodger.lane)
                    || parcel.size() == MOST_QUERIES
                    || bytes >= MOST_BYTES) {
                refusal = refusal.thenCombine(
                        stop(parcel, to).refusal, (first, second) -> first.isEmpty() ? second : first);
                parcel = new ArrayList<>();
                bytes = 0;
            }
        }
        return refusal;
    }

    void step() {
        long now = company.elapsed();
        Map<UUID, Integer> underway = new HashMap<>();
        Set<UUID> silent = new HashSet<>();
        for (Lane lane : List.copyOf(lodgers.lanes.all.values())) {
            UUID to = lane.leavingFor;
            if (to == null) {
                continue;
            }
            Attempt attempt = attempts.computeIfAbsent(lane.id, unused -> new Attempt());
            Long began = attempt.began;
            if (!company.isReachable(to) || silent.contains(to) || (began != null && now - began >= PATIENCE_MS)) {
                silent.add(to);
                end(lane, "the node " + company.nameOf(to) + " does not answer");
            } else if (underway.merge(to, 1, Integer::sum) <= AT_ONCE
                    && (began == null || now - attempt.sentAt >= AGAIN_MS)) {
                attempt.began = began == null ? now : began;
                attempt.sentAt = now;
                company.send(to, handing(lane));
            }
        }
        // All the queries of these were removed on their way.
        List.copyOf(attempts.keySet()).stream()
                .filter(id -> !lodgers.lanes.all.containsKey(id))
                .forEach(id -> finish(id, ""));
    }

    void hear(UUID from, Note.Handing handing) {
        List<Posting> fresh = handing.postings().stream()
                .filter(posting -> directory.wouldWin(new Directory.Claim(company.self(), posting)))
                .filter(posting ->
                        !directory.claims(posting.name()).contains(new Directory.Claim(company.self(), posting)))
                .toList();
        try {
            if (weak && !fresh.isEmpty()) {
                throw new RefusedException(Code.UNAVAILABLE, "it is weak, and takes on no queries");
            }
            fresh.forEach(lodgers::compile);
        } catch (RefusedException e) {
            company.send(
                    from,
                    new Note.Taking(
                            handing.id(),
                            "the node " + company.nameOf(company.self()) + " refuses: "
                                    + e.problems().get(0).message()));
            return;
        }
        fresh.forEach(strays::makeRoomFor);
        if (!fresh.isEmpty()) {
            Lane lane = lodgers.lanes.open(handing.cursors(), handing.clock(), handing.baselines(), null);
            SortedMap<String, byte[]> state = new TreeMap<>(handing.state());
            for (Posting posting : fresh) {
                String prefix = Evaluator.stateOf(posting.id());
                state.tailMap(prefix).entrySet().stream()
                        .takeWhile(each -> each.getKey().startsWith(prefix))
                        .forEach(each -> memory.put(each.getKey(), each.getValue()));
                lodgers.admit(posting, lane);
            }
        }
        company.whenCovered(() -> company.send(from, new Note.Taking(handing.id(), "")));
    }

    void hear(UUID from, Note.Taking taking) {
        Lane lane = lodgers.lanes.all.get(taking.id());
        if (lane != null && from.equals(lane.leavingFor)) {
            end(lane, taking.refusal());
        }
    }

    private Attempt stop(List<Lodger> parcel, UUID to) {
        Lane from = parcel.get(0).lane;
        Lane lane = lodgers.lanes.open(
                from.cursors,
                from.evaluator.now(),
                from.evaluator.baselines(parcel.stream()
                        .map(lodger -> lodger.running)
                        .filter(Objects::nonNull)
                        .toList()),
                to);
        parcel.forEach(lodger -> lodgers.move(lodger, lane));
        return attempts.computeIfAbsent(lane.id, unused -> new Attempt());
    }

    private Note.Handing handing(Lane lane) {
        Map<String, byte[]> state = new HashMap<>();
        lane.lodgers.forEach(lodger -> state.putAll(memory.under(lodger.state())));
        return new Note.Handing(
                lane.id,
                lane.lodgers.stream()
                        .map(lodger -> lodger.posting.inTerm(lodger.posting.term() + 1))
                        .toList(),
                Map.copyOf(lane.cursors),
                lane.evaluator.now(),
                state,
                memory.extract(lane.baselines()));
    }

    private void end(Lane lane, String refusal) {
        UUID to = lane.leavingFor;
        if (!refusal.isEmpty()) {
            lane.leavingFor = null;
            lane.save();
        }
        for (Lodger lodger : List.copyOf(lane.lodgers)) {
            Directory.Claim winner = requireNonNull(directory.winner(lodger.name()));
            if (refusal.isEmpty()) {
                lodgers.discard(lodger);
            } else if (winner.node().equals(company.self())
                    || (winner.node().equals(to) && winner.posting().term() == lodger.posting.term() + 1)) {
                lodgers.reclaim(lodger, lodger.posting.term() + 2);
            } else {
                strays.giveUp(lodger);
            }
        }
        finish(lane.id, refusal);
    }

    private void finish(UUID lane, String refusal) {
        Attempt attempt = attempts.remove(lane);
        if (attempt != null) {
            company.whenCovered(() -> attempt.refusal.complete(refusal));
        }
    }
}
