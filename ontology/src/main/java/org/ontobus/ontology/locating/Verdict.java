package org.ontobus.ontology.locating;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.geometry.BadPlace;
import org.ontobus.ontology.geometry.Region;
import org.ontobus.ontology.geometry.Survey;

/**
 * The answer to a test of places.
 *
 * @param holds whether it is known to hold
 * @param doubt if it is neither known to hold nor known to fail, why
 */
public record Verdict(boolean holds, @Nullable String doubt) {
    private static final Verdict YES = new Verdict(true, null);
    private static final Verdict NO = new Verdict(false, null);

    /** Whether some pair meets a test that only becomes truer as regions grow, such as that they intersect. */
    public static Verdict some(
            List<Whereabouts> some, List<Whereabouts> others, Survey survey, BiPredicate<Region, Region> test) {
        return ofPairs(some, others, survey, (one, other) -> {
            boolean holds = one.region() != null && other.region() != null && test.test(one.region(), other.region());
            return holds ? YES : unless(one.doubt() != null ? one.doubt() : other.doubt());
        });
    }

    /** Whether one of the first lies wholly in one of the second. */
    public static Verdict within(List<Whereabouts> inner, List<Whereabouts> outer, Survey survey) {
        return ofPairs(inner, outer, survey, (in, out) -> {
            if (in.region() == null || out.region() == null) {
                return unless(in.region() == null ? in.doubt() : out.doubt());
            }
            try {
                return !survey.covers(out.region(), in.region())
                        ? unless(out.doubt())
                        : in.doubt() == null ? YES : unless(in.doubt());
            } catch (BadPlace e) {
                return unless(e.reason());
            }
        });
    }

    private static Verdict ofPairs(
            List<Whereabouts> some,
            List<Whereabouts> others,
            Survey survey,
            BiFunction<Whereabouts, Whereabouts, Verdict> test) {
        Verdict all = NO;
        for (int i = 0; i < some.size(); i++) {
            survey.work().accept(others.size());
            for (int j = 0; j < others.size(); j++) {
                Verdict verdict = test.apply(some.get(i), others.get(j));
                if (verdict.holds) {
                    return verdict;
                }
                all = all.doubt == null ? verdict : all;
            }
        }
        return all;
    }

    private static Verdict unless(@Nullable String doubt) {
        return doubt == null ? NO : new Verdict(false, doubt);
    }
}
