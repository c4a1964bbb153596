package org.ontobus.correlation.queries.hosting;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.queries.evaluating.Evaluator;
import org.ontobus.correlation.queries.keeping.Memory;
import org.ontobus.correlation.queries.keeping.Results;
import org.ontobus.correlation.queries.keeping.Row;
import org.ontobus.correlation.queries.streaming.Streams;
import org.ontobus.correlation.queries.talking.Company;
import org.ontobus.correlation.queries.talking.Directory;
import org.ontobus.correlation.queries.talking.Note;
import org.ontobus.correlation.queries.talking.Posting;
import org.ontobus.correlation.queries.values.Values;

/** The rows of queries that were taken over while this node was out of touch. They go to wherever the query runs now. */
final class Strays {
    private static final String STRAYS = "stray/";
    private static final int AT_ONCE = 20;
    private static final int AGAIN_MS = 3000;

    private final Company company;
    private final Directory directory;
    private final Memory memory;
    private final Lodgers lodgers;
    private final Map<UUID, Posting> strays = new LinkedHashMap<>();
    private final Map<UUID, Long> sentAt = new HashMap<>();

    Strays(Streams.Parts parts, Lodgers lodgers) {
        company = parts.company();
        directory = parts.directory();
        memory = parts.memory();
        this.lodgers = lodgers;
        for (byte[] stored : memory.under(STRAYS).values()) {
            Posting posting = Values.read(stored, Posting.class);
            strays.put(idOf(posting), posting);
        }
    }

    /** Gives a query up, and keeps its rows. Its aggregates cannot be added to the other node's, which may have some of the same events. */
    void giveUp(Lodger lodger) {
        lodgers.dismiss(lodger);
        Map<String, byte[]> state = memory.extract(lodger.state());
        memory.removeUnder(lodger.state());
        state.forEach((key, row) -> {
            if (Evaluator.isRow(key)) {
                memory.put(lodger.state() + Results.KEPT + key.substring(key.indexOf('/') + 1), row);
            }
        });
        strays.put(idOf(lodger.posting), lodger.posting);
        memory.put(STRAYS + idOf(lodger.posting), Values.bytes(lodger.posting));
    }

    /** Before a query comes to this node. The rows that it has left here are its own again. */
    void makeRoomFor(Posting posting) {
        Lodger namesake = lodgers.byName.get(posting.name());
        if (namesake != null) {
            giveUp(namesake);
        }
        forget(idOf(posting));
    }

    void step() {
        sentAt.values().removeIf(at -> company.elapsed() - at >= AGAIN_MS);
        for (Posting posting : List.copyOf(strays.values())) {
            Directory.Claim claim = directory.live(posting.name());
            if (claim == null || claim.posting().id() != posting.id()) {
                drop(idOf(posting));
            } else if (sentAt.size() < AT_ONCE
                    && company.isReachable(claim.node())
                    && sentAt.putIfAbsent(idOf(posting), company.elapsed()) == null) {
                company.send(
                        claim.node(),
                        new Note.Leftovers(
                                idOf(posting),
                                posting,
                                memory.extract(Evaluator.stateOf(posting.id()) + Results.KEPT)));
            }
        }
    }

    void hear(UUID from, Note.Leftovers leftovers) {
        Lodger lodger = lodgers.byName.get(leftovers.posting().name());
        Results results =
                lodger == null || lodger.posting.id() != leftovers.posting().id() || lodger.running == null
                        ? null
                        : lodger.results;
        if (results != null) {
            new TreeMap<>(leftovers.rows()).forEach((mark, row) -> results.add(Row.of(mark, row)));
            company.send(from, new Note.Taking(leftovers.id(), ""));
        }
    }

    void hear(Note.Taking taking) {
        drop(taking.id());
    }

    private void drop(UUID id) {
        Posting posting = forget(id);
        if (posting != null) {
            memory.removeUnder(Evaluator.stateOf(posting.id()));
        }
    }

    private @Nullable Posting forget(UUID id) {
        memory.remove(STRAYS + id);
        sentAt.remove(id);
        return strays.remove(id);
    }

    private static UUID idOf(Posting posting) {
        return new UUID(posting.id(), posting.since());
    }
}
