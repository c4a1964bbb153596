package org.ontobus.correlation.aggregation.folding;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decides by its keys which groups an alert belongs to, and which earlier incident it continues. */
record Grouping(Plan plan, Board board) {
    /** Where an alert goes, and its labels there. */
    record Place(Incident.Group group, List<@Nullable Object> labels) {}

    /** One, unless a key is taken value by value. */
    List<Place> places(Notice report, boolean unseen) {
        List<List<@Nullable Object>> all = List.of(report.labels());
        for (Plan.Key key : plan.keys()) {
            if (key.each() && report.labels().get(key.label()) instanceof List<?> values) {
                if ((long) all.size() * values.size() > Values.MAX_COMBINATIONS) {
                    board.drops.count(Drops.Reason.COMBINATIONS);
                }
                all = all.stream()
                        .flatMap(labels -> values.stream().map(value -> with(labels, key.label(), value)))
                        .limit(Values.MAX_COMBINATIONS)
                        .toList();
            }
        }
        List<Place> places = new ArrayList<>(all.size());
        for (List<@Nullable Object> labels : all) {
            @Nullable Object[] keys = new Object[plan.keys().size()];
            for (int i = 0; i < keys.length; i++) {
                keys[i] = labels.get(plan.keys().get(i).label());
            }
            places.add(new Place(new Incident.Group(Values.tuple(keys), unseen), labels));
        }
        return places;
    }

    private static List<@Nullable Object> with(List<@Nullable Object> labels, int index, Object value) {
        @Nullable Object[] changed = labels.toArray();
        changed[index] = value;
        return Values.tuple(changed);
    }

    /** The one with its very keys, or else the first. But an update for one region never joins another region's incident. */
    @Nullable
    Incident home(Incident.Group group, List<Incident> homes) {
        board.spend(homes.size());
        Incident first = null;
        for (Incident home : homes) {
            if (home.group.equals(group)) {
                return home;
            }
            boolean fits = first == null && home.group.unseen() == group.unseen();
            for (int i = 0; fits && i < plan.keys().size(); i++) {
                fits = !plan.keys().get(i).each()
                        || Objects.equals(home.group.keys().get(i), group.keys().get(i));
            }
            first = fits ? home : first;
        }
        return first;
    }
}
