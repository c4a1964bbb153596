package org.ontobus.benchmarks.match.engines;

import java.util.List;
import org.ontobus.benchmarks.match.workloads.Item;
import org.ontobus.benchmarks.match.workloads.Term;
import org.ontobus.benchmarks.match.workloads.Workload;

/** A grid whose cells are the size of a box. Each cell holds copies of the boxes that touch it, side by side. */
final class BoxesCeiling extends Ceiling {
    private static final int ROW = 5;

    private final double height;
    private final double width;
    private final int columns;

    /** Rows of subscription, south, north, west and east. */
    private final double[][] cells;

    private final double[] latitudes;
    private final double[] longitudes;

    BoxesCeiling(Workload workload) {
        Term example = workload.filter(0);
        height = side(example, 0).high() - side(example, 0).low();
        width = side(example, 1).high() - side(example, 1).low();
        columns = column(180) + 1;
        cells = new double[(row(90) + 1) * columns][0];
        List<Item> events = workload.trimmedEvents();
        latitudes = events.stream().mapToDouble(disc -> disc.number("lat")).toArray();
        longitudes = events.stream().mapToDouble(disc -> disc.number("lon")).toArray();
    }

    private static Term.Between side(Term box, int axis) {
        return (Term.Between) ((Term.All) box).terms().get(axis);
    }

    private int row(double latitude) {
        return (int) ((latitude + 90) / height);
    }

    private int column(double longitude) {
        return (int) ((longitude + 180) / width);
    }

    @Override
    public void add(Integer subscription, Term filter) {
        Term.Between lat = side(filter, 0);
        Term.Between lon = side(filter, 1);
        for (int row = row(lat.low()); row <= row(lat.high()); row++) {
            for (int column = column(lon.low()); column <= column(lon.high()); column++) {
                int cell = row * columns + column;
                cells[cell] = append(cells[cell], subscription, lat.low(), lat.high(), lon.low(), lon.high());
            }
        }
    }

    @Override
    public int events() {
        return latitudes.length;
    }

    @Override
    @SuppressWarnings("ShortCircuitBoolean") // A wrongly guessed branch costs more than the comparisons it saves.
    public int match(int event) {
        double lat = latitudes[event];
        double lon = longitudes[event];
        double[] rows = cells[row(lat) * columns + column(lon)];
        found.clear();
        for (int at = 0; at < rows.length; at += ROW) {
            found.addIf(lat >= rows[at + 1] & lat < rows[at + 2] & lon >= rows[at + 3] & lon < rows[at + 4], (int)
                    rows[at]);
        }
        return found.size();
    }
}
