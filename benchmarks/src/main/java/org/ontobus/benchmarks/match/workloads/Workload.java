package org.ontobus.benchmarks.match.workloads;

import java.util.List;
import java.util.stream.IntStream;
import org.ontobus.ontology.Schemas;

/** Subscriptions of one kind and number, and the events to match against them. */
public interface Workload {
    /** An event as it was published, and what it says. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Document(byte[] bytes, Item item) {}

    int size();

    /** The same each time it is asked for. Numbers from the size on are those that changes add. */
    Term filter(int number);

    List<Document> documents();

    /** The events' root element, and so their type. */
    String root();

    Schemas schemas();

    /** Whether events have no blocks and no repeated fields, so that SQL can say every filter. */
    boolean isFlat();

    /** How many subscriptions another thread adds or removes each second. */
    default int changesPerSecond() {
        return 0;
    }

    /** Enough filters to show every form that the workload has. */
    default List<Term> examples() {
        return IntStream.range(0, 2_000).mapToObj(this::filter).toList();
    }

    /** The events, cut down to the fields that filters name: the least that a peer could be given. */
    default List<Item> trimmedEvents() {
        Names names = Names.in(examples());
        return documents().stream()
                .map(document -> document.item().keeping(names))
                .toList();
    }
}
