package org.ontobus.benchmarks.soak;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.ontobus.benchmarks.watching.Measure;

/**
 * How one measure went. The first third of a run is left out, since caches and bounded queues fill in it. Medians are compared,
 * so that a sample which catches a compilation or a compaction decides nothing.
 */
record Trend(Measure measure, double middle, double last, double peak) {
    static Trend of(Measure measure, List<Map<Measure, Long>> samples) {
        double[] values = samples.stream()
                .mapToDouble(each -> requireNonNull(each.get(measure)) / (double) measure.unit)
                .toArray();
        int third = values.length / 3;
        return new Trend(
                measure,
                median(values, third, 2 * third),
                median(values, 2 * third, values.length),
                Arrays.stream(values).max().orElseThrow());
    }

    boolean isFlat() {
        return last - middle <= measure.allowance;
    }

    private static double median(double[] values, int from, int to) {
        return Arrays.stream(values, from, to).sorted().toArray()[(to - from) / 2];
    }
}
