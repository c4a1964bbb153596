package org.ontobus.subscription.merging;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.types.EventType;
import org.ontobus.subscription.conditions.Condition;
import org.ontobus.subscription.conditions.OnChannel;
import org.ontobus.subscription.conditions.Step;
import org.ontobus.subscription.covering.Channels;
import org.ontobus.subscription.covering.Covering;

/**
 * A filter as terms that must all hold.
 *
 * @param type its type
 * @param channel its channels; empty for all
 * @param extents what it takes at each path that it tests plainly
 * @param others its other terms
 */
record Outline(EventType type, String channel, Map<Axis, Extent> extents, Set<Condition> others) {
    private static final double LOST_TERM = 2;
    private static final double WIDER_TYPE = 100;

    /** A path, and whether SQL or XPath reads its values. */
    record Axis(List<Step> path, boolean typed) {}

    static Outline of(EventType type, String channel, Condition condition) {
        Outline outline = new Outline(type, channel, new LinkedHashMap<>(), new LinkedHashSet<>());
        outline.add(condition);
        return outline;
    }

    private void add(Condition term) {
        if (term instanceof Condition.All all) {
            all.parts().forEach(this::add);
            return;
        } else if (term instanceof Condition.Screened screened && !(screened.exact() instanceof Condition.Implying)) {
            // What the screen says is still true once the rest is given up.
            add(screened.screen());
        } else if (term instanceof OnChannel) {
            return;
        }
        List<Step> path = new ArrayList<>();
        Condition test = term;
        for (; test instanceof Condition.Some some; test = some.where()) {
            path.add(some.step());
        }
        Extent extent = path.isEmpty() ? null : Extent.of(test);
        if (extent != null) {
            Step.Role role = path.get(0).role();
            Axis axis = new Axis(path, role == Step.Role.EITHER || role == Step.Role.MESSAGE);
            extent = extents.containsKey(axis) ? Extent.meet(extents.get(axis), extent, false) : extent;
            if (extent != null) {
                extents.put(axis, extent);
                return;
            }
        }
        others.add(term);
    }

    static List<Condition> terms(Axis axis, Extent extent) {
        List<Condition> tests = extent.tests(axis.typed);
        // SQL's only way to ask two things of one value is BETWEEN, which includes its ends.
        if (axis.typed
                && extent instanceof Extent.Range range
                && range.low() != null
                && range.high() != null
                && !(range.low().included() && range.high().included())) {
            tests = new Extent.Range(range.low(), range.high(), false).tests(true);
        }
        return tests.stream().map(test -> Condition.some(axis.path, test)).toList();
    }

    /** All but the channel. */
    List<Condition> terms() {
        List<Condition> terms = new ArrayList<>();
        extents.forEach((axis, extent) -> terms.addAll(terms(axis, extent)));
        terms.addAll(others);
        return terms;
    }

    Condition condition() {
        List<Condition> terms = terms();
        if (!channel.isEmpty()) {
            terms.add(OnChannel.of(channel));
        }
        return Covering.typed(type, Condition.all(terms));
    }

    /** With another extent on the axis, or none. */
    Outline with(Axis axis, @Nullable Extent extent) {
        Map<Axis, Extent> changed = new LinkedHashMap<>(extents);
        changed.compute(axis, (unused, before) -> extent);
        return new Outline(type, channel, changed, others);
    }

    /** One that covers both. */
    Outline hull(Outline that) {
        Map<Axis, Extent> both = new LinkedHashMap<>();
        extents.forEach((axis, extent) -> {
            Extent other = that.extents.get(axis);
            Extent hull = other == null ? null : extent.equals(other) ? extent : Extent.hull(extent, other);
            if (hull != null) {
                both.put(axis, hull);
            }
        });
        Set<Condition> shared = new LinkedHashSet<>(others);
        shared.retainAll(that.others);
        EventType common = type.lineage().stream()
                .filter(that.type::isA)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("the filters are of different ontologies"));
        return new Outline(common, Channels.common(channel, that.channel), both, shared);
    }

    /** A rough measure of how much their hull takes that neither does. */
    double loss(Outline that) {
        Outline hull = hull(that);
        double loss = hull.type.equals(type) || hull.type.equals(that.type)
                ? (type.equals(that.type) ? 0 : LOST_TERM)
                : WIDER_TYPE / hull.type.lineage().size();
        loss += channel.equals(that.channel) ? 0 : hull.channel.isEmpty() ? LOST_TERM : 1;
        loss += LOST_TERM * (size() + that.size() - 2 * hull.size());
        for (Map.Entry<Axis, Extent> each : hull.extents.entrySet()) {
            Extent one = requireNonNull(extents.get(each.getKey()));
            Extent other = requireNonNull(that.extents.get(each.getKey()));
            loss += one.equals(other) ? 0 : 0.1 + Extent.slack(one, other, each.getValue());
        }
        return loss;
    }

    private int size() {
        return extents.size() + others.size();
    }
}
