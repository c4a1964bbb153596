package org.ontobus.benchmarks.match.engines;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import org.ontobus.benchmarks.match.workloads.Term;
import org.ontobus.benchmarks.match.workloads.Workload;

/** One hash lookup, then a pass without branches over that composer's subscriptions, which lie side by side. */
final class KeyedCeiling extends Ceiling {
    private static final int ROW = 5;
    private static final int ANY_CATEGORY = -1;
    private static final int OTHER_CATEGORY = -2;

    private record Disc(String composer, String category, double price, double year) {}

    /** Rows of subscription, category, least price, price limit and first year. */
    private final Map<String, double[]> byComposer = new HashMap<>();

    private final Map<String, Integer> categories = new HashMap<>();
    private final Disc[] events;

    KeyedCeiling(Workload workload) {
        events = workload.trimmedEvents().stream()
                .map(disc -> new Disc(
                        disc.text("composer"), disc.text("category"), disc.number("price"), disc.number("year")))
                .toArray(Disc[]::new);
    }

    @Override
    public void add(Integer subscription, Term filter) {
        String composer = "";
        double[] row = {
            subscription, ANY_CATEGORY, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY
        };
        for (Term term : ((Term.All) filter).terms()) {
            if (term instanceof Term.Is is && is.name().equals("composer")) {
                composer = is.value();
            } else if (term instanceof Term.Is category) {
                categories.putIfAbsent(category.value(), categories.size());
                row[1] = requireNonNull(categories.get(category.value()));
            } else if (term instanceof Term.Between price) {
                row[2] = price.low();
                row[3] = price.high();
            } else {
                row[4] = ((Term.AtLeast) term).low();
            }
        }
        byComposer.merge(composer, row, Ceiling::append);
    }

    @Override
    public int events() {
        return events.length;
    }

    @Override
    @SuppressWarnings("ShortCircuitBoolean") // A wrongly guessed branch costs more than the comparisons it saves.
    public int match(int event) {
        Disc disc = events[event];
        found.clear();
        double[] rows = byComposer.get(disc.composer());
        if (rows != null) {
            double category = categories.getOrDefault(disc.category(), OTHER_CATEGORY);
            for (int at = 0; at < rows.length; at += ROW) {
                boolean matches = (rows[at + 1] == ANY_CATEGORY | rows[at + 1] == category)
                        & disc.price() >= rows[at + 2]
                        & disc.price() < rows[at + 3]
                        & disc.year() >= rows[at + 4];
                found.addIf(matches, (int) rows[at]);
            }
        }
        return found.size();
    }
}
