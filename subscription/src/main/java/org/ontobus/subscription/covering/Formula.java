package org.ontobus.subscription.covering;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.ontobus.subscription.conditions.Condition;
import org.ontobus.subscription.conditions.OnChannel;
import org.ontobus.subscription.conditions.Step;
import org.ontobus.subscription.domains.Domain;

/**
 * A statement about a field that is true or false, with every negation on a single test. A condition has a third
 * outcome, an error, so its failing to hold and its being false are different formulas.
 */
sealed interface Formula {
    record Junction(boolean and, List<Formula> parts) implements Formula {}

    /** Of some field that the step leads to, or else of all. */
    record Quantified(boolean some, Step step, Domain domain, Formula where) implements Formula {}

    /**
     * That a test gives an answer, or if not {@code gives}, that it gives the other or an error.
     *
     * @param test a {@link ValueTest}, an {@link EventType}, or any other value that names a test
     */
    record Literal(Object test, boolean answer, boolean gives) implements Formula {
        /** For a test that has no errors. */
        static Literal certain(Object test, boolean holds) {
            return new Literal(test, true, holds);
        }
    }

    /** That the condition gives the answer, or if not {@code gives}, that it does not. */
    static Formula of(Condition condition, Domain domain, boolean answer, boolean gives) {
        boolean holds = answer == gives;
        ValueTest test = ValueTest.of(condition);
        if (test != null) {
            return new Literal(test, answer, gives);
        } else if (condition instanceof Condition.Not not) {
            return of(not.negated(), domain, !answer, gives);
        } else if (condition instanceof Condition.All all) {
            return new Junction(holds, each(all.parts(), domain, answer, gives));
        } else if (condition instanceof Condition.Any any) {
            return new Junction(!holds, each(any.parts(), domain, answer, gives));
        } else if (condition instanceof Condition.Some some) {
            return along(holds, List.of(some.step()), domain, there -> of(some.where(), there, answer, gives));
        } else if (condition instanceof Condition.Every every && answer) {
            return every(every, domain, gives);
        } else if (condition instanceof Condition.Only only) {
            return only(only, domain, answer, gives);
        } else if (condition instanceof Condition.Screened screened) {
            // A screen holds wherever the exact test does, so it adds to what is known, and never to what must be
            // shown.
            boolean tells = !(screened.exact() instanceof Condition.Implying) && (gives || !answer);
            return tells
                    ? new Junction(holds, each(List.of(screened.screen(), screened.exact()), domain, answer, gives))
                    : answer ? of(screened.exact(), domain, true, gives) : new Literal(screened, false, gives);
        } else if (condition instanceof Condition.OfType types) {
            return new Junction(
                    !holds,
                    types.types().stream()
                            .<Formula>map(type -> Literal.certain(type, holds))
                            .toList());
        } else if (condition instanceof Condition.NotNil) {
            return Literal.certain(ValueTest.NOT_NIL, holds);
        }
        if (condition instanceof OnChannel channel) {
            return Channels.isEverything(channel.pattern())
                    ? new Junction(holds, List.of())
                    : Literal.certain(condition, holds);
        }
        return new Literal(condition, answer, gives);
    }

    private static List<Formula> each(List<Condition> parts, Domain domain, boolean answer, boolean gives) {
        return parts.stream().map(part -> of(part, domain, answer, gives)).toList();
    }

    private static Formula every(Condition.Every every, Domain domain, boolean holds) {
        Formula valued = along(holds, every.path(), domain, there -> Literal.certain(ValueTest.VALUED, holds));
        Formula met = along(
                !holds,
                every.path(),
                domain,
                there -> new Junction(
                        !holds,
                        List.of(Literal.certain(ValueTest.VALUED, !holds), of(every.where(), there, true, holds))));
        return new Junction(holds, List.of(met, valued));
    }

    /** It answers as {@code Some} does, unless there are several fields. */
    private static Formula only(Condition.Only only, Domain domain, boolean answer, boolean gives) {
        Formula some = of(Condition.some(only.path(), only.where()), domain, answer, gives);
        boolean single = IntStream.rangeClosed(1, only.path().size())
                .allMatch(length -> domain.at(only.path().subList(0, length)).isSingle());
        return single ? some : new Junction(gives, List.of(some, Literal.certain(List.of("one", only.path()), gives)));
    }

    private static Formula along(boolean some, List<Step> path, Domain domain, Function<Domain, Formula> end) {
        if (path.isEmpty()) {
            return end.apply(domain);
        }
        Step step = path.get(0);
        Domain there = domain.at(step);
        return new Quantified(
                some,
                there.hasOneRole() ? step.widened() : step,
                there,
                along(some, path.subList(1, path.size()), there, end));
    }
}
