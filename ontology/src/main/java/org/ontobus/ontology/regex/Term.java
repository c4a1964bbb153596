package org.ontobus.ontology.regex;

import java.util.List;
import java.util.function.IntPredicate;

/** A parsed regular expression. */
sealed interface Term {
    int UNBOUNDED = -1;

    /** One character. {@code cost} is the steps that a test takes. */
    record One(IntPredicate admits, int cost) implements Term {}

    record Sequence(List<Term> terms) implements Term {}

    record Choice(List<Term> branches) implements Term {}

    record Group(int number, Term inside) implements Term {}

    record Repeat(Term term, int min, int max, boolean greedy) implements Term {}

    record Anchor(boolean start) implements Term {}

    record BackReference(int group) implements Term {}
}
