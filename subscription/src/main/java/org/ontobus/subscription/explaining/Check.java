package org.ontobus.subscription.explaining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One condition of a filter, as it fared on one event.
 *
 * @param text the condition, in the filter's own language
 * @param outcome what it came to
 * @param met the values that it met, each with its place in the event; or the error
 * @param parts the conditions that it is made of
 */
public record Check(String text, Outcome outcome, List<String> met, List<Check> parts) {
    /** Only the first makes a match. */
    public enum Outcome {
        TRUE,
        FALSE,
        /** SQL's third value. */
        UNKNOWN,
        ERROR;

        static Outcome of(boolean holds) {
            return holds ? TRUE : FALSE;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public boolean holds() {
        return outcome == Outcome.TRUE;
    }

    /** The innermost conditions for which it does not hold. One that failed at several places is given once, with them all. */
    public List<Check> reasons() {
        Map<String, Check> reasons = new LinkedHashMap<>();
        culprits()
                .forEach(culprit -> reasons.merge(
                        culprit.outcome + culprit.text,
                        culprit,
                        (first, next) -> new Check(
                                first.text,
                                first.outcome,
                                Stream.concat(first.met.stream(), next.met.stream())
                                        .distinct()
                                        .toList(),
                                List.of())));
        return List.copyOf(reasons.values());
    }

    /** A negation fails because its part holds, so it is the culprit itself, with what that part met. */
    private Stream<Check> culprits() {
        if (holds()) {
            return Stream.empty();
        }
        boolean ownError = outcome == Outcome.ERROR && parts.stream().noneMatch(part -> part.outcome == Outcome.ERROR);
        return ownError || parts.stream().allMatch(Check::holds)
                ? Stream.of(new Check(
                        text,
                        outcome,
                        (ownError ? met.stream() : evidence()).distinct().toList(),
                        List.of()))
                : parts.stream().flatMap(Check::culprits);
    }

    private Stream<String> evidence() {
        return Stream.concat(met.stream(), parts.stream().flatMap(Check::evidence));
    }
}
