package org.ontobus.manet.digesting;

import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.ontobus.manet.summary.Bloom;
import org.ontobus.manet.summary.Digest;
import org.ontobus.manet.summary.Summary;
import org.ontobus.subscription.conditions.Comparison;
import org.ontobus.subscription.conditions.Condition;
import org.ontobus.subscription.conditions.Restated;
import org.ontobus.subscription.conditions.Step;

/**
 * Finds the digests of one type on which a condition may hold. What it cannot look into narrows nothing.
 *
 * <p>A lane has a bucket only if all the values on its path fall in it, so whatever is said of some field there can be
 * said of the lane.
 */
final class Summarizer {
    private final Bloom all;
    private final List<Lane> lanes;

    Summarizer(int tag, List<Lane> lanes) {
        this.all = Bloom.of(tag);
        this.lanes = lanes;
    }

    Summary of(Condition condition) {
        return where(condition, true, List.of());
    }

    /** The digests of events that may have a field at the path on which the condition comes out so. */
    private Summary where(Condition condition, boolean outcome, List<String> path) {
        if (condition instanceof Condition.All each) {
            return join(each.parts(), outcome, outcome, path);
        } else if (condition instanceof Condition.Any any) {
            return join(any.parts(), !outcome, outcome, path);
        } else if (condition instanceof Condition.Not not) {
            return where(not.negated(), !outcome, path);
        } else if (condition instanceof Restated restated) {
            return where(restated.written(), outcome, path);
        } else if (condition instanceof Comparison comparison) {
            return narrowed(path, lane -> lane.where(comparison, outcome));
        } else if (!outcome) {
            // Further down, one block may lack what another has, and the lane would not show it.
            return condition instanceof Condition.Some some && path.isEmpty() ? nowhere(some, path) : Summary.of(all);
        } else if (condition instanceof Condition.Some some) {
            return below(List.of(some.step()), some.where(), path);
        } else if (condition instanceof Condition.Every every) {
            return below(every.path(), every.where(), path);
        } else if (condition instanceof Condition.Only only) {
            return below(only.path(), only.where(), path);
        }
        return condition instanceof Condition.Screened screened
                ? where(screened.screen(), true, path)
                : Summary.of(all);
    }

    private Summary join(List<Condition> parts, boolean together, boolean outcome, List<String> path) {
        return parts.stream()
                .map(part -> where(part, outcome, path))
                .reduce(together ? Summary.of(all) : Summary.NOTHING, together ? Summary::and : Summary::or);
    }

    private Summary below(List<Step> steps, Condition condition, List<String> path) {
        if (steps.isEmpty()) {
            return where(condition, true, path).and(narrowed(path, lane -> Lane.ALL));
        } else if (!isPlain(steps.get(0))) {
            return Summary.of(all);
        }
        return steps.get(0).names().stream()
                .map(name -> below(steps.subList(1, steps.size()), condition, longer(path, name)))
                .reduce(Summary.NOTHING, Summary::or);
    }

    /** No field that the step leads to from the root meets its condition: there is none, or one that fails it. */
    private Summary nowhere(Condition.Some some, List<String> path) {
        if (!isPlain(some.step()) || some.step().names().size() > 1) {
            return Summary.of(all);
        }
        List<String> there = longer(path, some.step().names().get(0));
        return narrowed(there, lane -> 1 << Digest.ABSENT).or(where(some.where(), false, there));
    }

    private Summary narrowed(List<String> path, ToIntFunction<Lane> buckets) {
        Bloom bloom = all;
        for (int i = 0; i < lanes.size(); i++) {
            if (lanes.get(i).path().equals(path)) {
                bloom = bloom.narrowed(i, buckets.applyAsInt(lanes.get(i)));
            }
        }
        return Summary.of(bloom);
    }

    private static boolean isPlain(Step step) {
        return !step.anywhere() && !step.names().isEmpty() && step.role() != Step.Role.MESSAGE;
    }

    private static List<String> longer(List<String> path, String name) {
        return Stream.concat(path.stream(), Stream.of(name)).toList();
    }
}
