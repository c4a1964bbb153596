package org.ontobus.ontology.constraints;

import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Finds children that stand in different branches of a choice, without regard to order or counts. What it finds the
 * model refuses too. A choice that repeats is taken to allow all its branches. Immutable.
 */
final class Rivalry {
    private static final BitSet NONE = new BitSet();

    private final List<Declaration> children;
    private final Term root;

    /** The children that are in any choice. */
    private final BitSet contested = new BitSet();

    /** {@code takes} has the children that may occur in it, and {@code alone} those that may in none of its neighbours. */
    private record Term(boolean choice, List<Term> parts, BitSet takes, BitSet alone) {
        Term(boolean choice, List<Term> parts, BitSet takes) {
            this(choice, parts, takes, (BitSet) takes.clone());
        }
    }

    Rivalry(Grammar model, List<Declaration> children) {
        this.children = children;
        root = compile(model);
    }

    /** The result must not be changed. */
    BitSet among(IntPredicate present) {
        BitSet needed = new BitSet();
        for (int i = contested.nextSetBit(0); i >= 0; i = contested.nextSetBit(i + 1)) {
            needed.set(i, present.test(i));
        }
        return within(root, needed);
    }

    private static BitSet within(Term term, BitSet needed) {
        if (needed.cardinality() < 2) {
            return NONE;
        }
        BitSet found = term.choice ? needed : NONE;
        for (Term part : term.parts) {
            BitSet share = (BitSet) needed.clone();
            share.and(term.choice ? part.takes : part.alone);
            if (!term.choice || share.equals(needed)) {
                found = within(part, share);
                // One branch that has room for all will do, and so will one member that has none.
                if (found.isEmpty() == term.choice) {
                    break;
                }
            }
        }
        return found;
    }

    private Term compile(Grammar expression) {
        if (expression instanceof Grammar.Sequence sequence) {
            return group(false, sequence.members());
        } else if (expression instanceof Grammar.Choice choice) {
            return group(true, choice.branches());
        } else if (expression instanceof Grammar.Repeat repeat) {
            Term body = compile(repeat.body());
            return repeat.max() > 1 ? new Term(false, List.of(), body.takes) : body;
        }
        BitSet takes = new BitSet();
        if (expression instanceof Grammar.Any any) {
            for (int i = 0; i < children.size(); i++) {
                Declaration child = children.get(i);
                takes.set(i, !child.attribute() && any.wildcard().admits(child.namespace()));
            }
        } else {
            takes.set(((Grammar.Child) expression).index());
        }
        return new Term(false, List.of(), takes);
    }

    private Term group(boolean choice, List<Grammar> members) {
        List<Term> parts = members.stream().map(this::compile).toList();
        BitSet takes = new BitSet();
        BitSet shared = new BitSet();
        for (Term part : parts) {
            part.takes.stream().filter(takes::get).forEach(shared::set);
            takes.or(part.takes);
        }
        parts.forEach(part -> part.alone.andNot(shared));
        if (choice) {
            contested.or(takes);
        }
        return new Term(choice, parts, takes);
    }
}
