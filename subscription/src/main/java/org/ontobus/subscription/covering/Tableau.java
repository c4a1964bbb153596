package org.ontobus.subscription.covering;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.ontobus.ontology.types.EventType;
import org.ontobus.subscription.conditions.Condition;
import org.ontobus.subscription.conditions.OnChannel;
import org.ontobus.subscription.conditions.Step;
import org.ontobus.subscription.domains.Domain;

/**
 * Tries to build a field that meets some formulas: it chooses a branch of each {@code or}, and makes a child for each
 * {@code some}. Where it does not know that two things clash it takes them to fit, so only its "no" is certain.
 */
final class Tableau {
    /** Choices within choices, each of which takes stack. */
    private static final int MAX_DEPTH = 200;

    private final Work work;
    private int depth;
    private String clash = "";

    Tableau(Work work) {
        this.work = work;
    }

    /** The path of the last field that could not be built, if a schema describes it. */
    String clash() {
        return clash;
    }

    boolean admits(List<Formula> formulas, Domain domain) {
        return admits(new Demands(domain).and(formulas));
    }

    private boolean admits(Demands demands) {
        if (!demands.fit()) {
            return false;
        } else if (demands.choices.isEmpty()) {
            return true;
        } else if (++depth > MAX_DEPTH) {
            throw new Work.Exhausted();
        }
        // A choice that has no more than one branch left costs nothing, and often settles the others.
        int chosen = 0;
        List<Formula> branches = demands.choices.get(0);
        for (int i = 0; demands.choices.size() > 1 && i < demands.choices.size() && branches.size() > 1; i++) {
            List<Formula> open = demands.choices.get(i).stream()
                    .filter(branch -> demands.copy(false).and(List.of(branch)).fit())
                    .limit(2)
                    .toList();
            if (open.size() < 2) {
                chosen = i;
                branches = open;
            }
        }
        demands.choices.remove(chosen);
        boolean admits = false;
        for (int i = 0; i < branches.size() && !admits; i++) {
            admits = admits(demands.copy(true).and(List.of(branches.get(i))));
        }
        depth--;
        return admits;
    }

    /** Whether one step leads to every field that the other does. */
    private static boolean reaches(Step wide, Step narrow) {
        if (wide.equals(narrow)) {
            return true;
        }
        // Only a step to either role has no falling back, which depends on what else the event holds.
        return wide.role() == Step.Role.EITHER
                && narrow.role() != Step.Role.MESSAGE
                && (wide.anywhere() || !narrow.anywhere())
                && (wide.names().isEmpty()
                        || (!narrow.names().isEmpty() && wide.names().containsAll(narrow.names())));
    }

    private static boolean clash(Formula.Literal given, Formula.Literal other) {
        if (!given.gives()) {
            return false;
        } else if (given.test().equals(other.test())) {
            return (given.answer() == other.answer()) != other.gives();
        }
        return given.answer() && other.answer() != other.gives() && implies(given.test(), other.test());
    }

    private static boolean implies(Object one, Object other) {
        if (one instanceof EventType type) {
            return other instanceof EventType wider && type.isA(wider);
        } else if (one instanceof OnChannel channel) {
            return other instanceof OnChannel wider && Channels.includes(wider.pattern(), channel.pattern());
        }
        return one instanceof Condition.Implying test && other instanceof Condition wider && test.implies(wider);
    }

    /** What is asked of one field. */
    private final class Demands {
        final Domain domain;
        final List<Formula.Literal> values = new ArrayList<>();
        final List<Formula.Literal> others = new ArrayList<>();
        final List<Formula.Quantified> children = new ArrayList<>();
        final List<List<Formula>> choices = new ArrayList<>();

        Demands(Domain domain) {
            this.domain = domain;
        }

        Demands copy(boolean withChoices) {
            Demands copy = new Demands(domain);
            copy.values.addAll(values);
            copy.others.addAll(others);
            copy.children.addAll(children);
            copy.choices.addAll(withChoices ? choices : List.of());
            work.spend(1 + (values.size() + others.size() + children.size() + copy.choices.size()) / 16);
            return copy;
        }

        Demands and(List<Formula> formulas) {
            work.spend(formulas.size());
            for (Formula formula : formulas) {
                if (formula instanceof Formula.Literal literal) {
                    (literal.test() instanceof ValueTest ? values : others).add(literal);
                } else if (formula instanceof Formula.Quantified quantified) {
                    children.add(quantified);
                } else if (formula instanceof Formula.Junction junction) {
                    if (junction.and() || junction.parts().size() == 1) {
                        and(junction.parts());
                    } else {
                        choices.add(junction.parts());
                    }
                }
            }
            return this;
        }

        /** Whether it can be met, leaving aside the choices that are still open. */
        boolean fit() {
            if (choices.contains(List.<Formula>of())
                    || (!values.isEmpty() && !new Witnesses(values, domain.allowed(), work).exist())) {
                clash = domain.path();
                return false;
            }
            for (Formula.Literal given : others) {
                // These two may work on polygons, and on many samples.
                boolean costly = given.test() instanceof Condition.Implying || given.test() instanceof OnChannel;
                work.spend(others.size() * (costly ? 20L : 1));
                if (others.stream().anyMatch(other -> clash(given, other))) {
                    clash = domain.path();
                    return false;
                }
            }
            Set<Step> built = new HashSet<>();
            for (Formula.Quantified child : children) {
                boolean single = child.domain().isSingle();
                if (child.some() && (!single || built.add(child.step())) && !fits(child, single)) {
                    return false;
                }
            }
            return true;
        }

        private boolean fits(Formula.Quantified child, boolean single) {
            work.spend(1 + children.size() / 4);
            List<Formula> formulas = new ArrayList<>(List.of(child.where()));
            for (Formula.Quantified other : children) {
                boolean binds = other.some()
                        ? single && other.step().equals(child.step()) && !other.equals(child)
                        : reaches(other.step(), child.step());
                if (binds) {
                    formulas.add(other.where());
                }
            }
            return admits(formulas, child.domain());
        }
    }
}
