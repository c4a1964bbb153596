package org.ontobus.ontology.regex;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.work.Budget;

/** A regular expression as a graph of instructions, with its counted repeats written out. */
final class Program {
    enum Kind {
        /** Takes one character. */
        TAKE,
        /** Tries {@code next}, and failing that {@code other}. */
        FORK,
        /** Notes the position in a slot. */
        NOTE,
        /** Leaves a loop for {@code other} if its round, which began at the position in a slot, took nothing. */
        ROUND,
        START,
        END,
        BACK_REFERENCE,
        MATCH
    }

    /** {@code number} is a slot, a group or a fork's own number. */
    static final class Instruction {
        final Kind kind;
        final int number;
        IntPredicate admits = c -> false;
        int cost = 1;
        Instruction next = this;
        Instruction other = this;

        Instruction(Kind kind, int number) {
            this.kind = kind;
            this.number = number;
        }
    }

    final Flags flags;
    final int groups;
    final Instruction first;

    /** Two for each group, the whole match first, then one for each loop. */
    int slots;

    int forks;
    boolean refersBack;

    private final Budget budget;

    Program(String pattern, Flags flags, Budget budget) {
        budget.spend(4L * Budget.OBJECT * (pattern.length() + 1));
        RegexParser parser = new RegexParser(pattern, flags);
        Term term = parser.parse();
        this.flags = flags;
        this.budget = budget;
        groups = parser.groups();
        slots = 2 * (groups + 1);
        first = compile(term, new Instruction(Kind.MATCH, 0));
    }

    /** The instructions of which one must take a match's first character, or null if a match may have none. */
    @Nullable
    List<Instruction> openings() {
        List<Instruction> openings = new ArrayList<>();
        Set<Instruction> seen = new HashSet<>(Set.of(first));
        Deque<Instruction> open = new ArrayDeque<>(seen);
        while (!open.isEmpty()) {
            Instruction at = open.remove();
            budget.spend(Budget.OBJECT);
            if (at.kind == Kind.MATCH || at.kind == Kind.BACK_REFERENCE) {
                return null;
            } else if (at.kind == Kind.TAKE) {
                openings.add(at);
            } else {
                Stream.of(at.next, at.other).filter(seen::add).forEach(open::add);
            }
        }
        return openings;
    }

    /** From the end backwards, so that what follows a term is there to point to. */
    private Instruction compile(Term term, Instruction then) {
        budget.spend(2L * Budget.OBJECT);
        if (term instanceof Term.One one) {
            Instruction take = before(Kind.TAKE, 0, then);
            take.admits = one.admits();
            take.cost = one.cost();
            return take;
        } else if (term instanceof Term.Sequence sequence) {
            Instruction start = then;
            for (int i = sequence.terms().size() - 1; i >= 0; i--) {
                start = compile(sequence.terms().get(i), start);
            }
            return start;
        } else if (term instanceof Term.Choice choice) {
            List<Term> branches = choice.branches();
            Instruction start = compile(branches.get(branches.size() - 1), then);
            for (int i = branches.size() - 2; i >= 0; i--) {
                start = aim(fork(), compile(branches.get(i), then), start, true);
            }
            return start;
        } else if (term instanceof Term.Group group) {
            int slot = 2 * group.number();
            return before(Kind.NOTE, slot, compile(group.inside(), before(Kind.NOTE, slot + 1, then)));
        } else if (term instanceof Term.Anchor anchor) {
            return before(anchor.start() ? Kind.START : Kind.END, 0, then);
        } else if (term instanceof Term.BackReference reference) {
            refersBack = true;
            return before(Kind.BACK_REFERENCE, reference.group(), then);
        }
        return repeat((Term.Repeat) term, then);
    }

    private Instruction repeat(Term.Repeat repeat, Instruction then) {
        Instruction start = repeat.max() == Term.UNBOUNDED ? loop(repeat, then) : then;
        for (int i = repeat.min(); i < repeat.max(); i++) {
            start = aim(fork(), compile(repeat.term(), start), then, repeat.greedy());
        }
        for (int i = 0; i < repeat.min(); i++) {
            start = compile(repeat.term(), start);
        }
        return start;
    }

    private Instruction loop(Term.Repeat repeat, Instruction then) {
        Instruction head = fork();
        if (repeat.term() instanceof Term.One) {
            return aim(head, compile(repeat.term(), head), then, repeat.greedy());
        }
        Instruction round = before(Kind.ROUND, slots++, head);
        round.other = then;
        return aim(head, before(Kind.NOTE, round.number, compile(repeat.term(), round)), then, repeat.greedy());
    }

    private Instruction fork() {
        budget.spend(Budget.OBJECT);
        return new Instruction(Kind.FORK, forks++);
    }

    private static Instruction aim(Instruction fork, Instruction one, Instruction other, boolean inOrder) {
        fork.next = inOrder ? one : other;
        fork.other = inOrder ? other : one;
        return fork;
    }

    private static Instruction before(Kind kind, int number, Instruction next) {
        Instruction instruction = new Instruction(kind, number);
        instruction.next = next;
        return instruction;
    }
}
