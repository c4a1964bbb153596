package org.ontobus.ontology.constraints;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows an exact content model. It reads symbols: a declared child's index, or {@link #symbol(String)} for what a
 * wildcard takes. Safe for any thread.
 *
 * <p>A state is the set of ways to go on, and is worked out when a document first reaches it. Building all states
 * beforehand would cost seconds for a large schema, and has no end in sight for {@code maxOccurs="99999"}.
 */
public final class Automaton {
    /** Beyond this many, states are worked out afresh each time. */
    private static final int MAX_KEPT_STATES = 1024;

    /** Counted repeats within each other can be read in ever more ways; beyond this many, anything may follow. */
    private static final int MAX_WAYS = 512;

    private static final int SPARE_SEARCH_STEPS = 20_000;

    private static final Way END = new Way(new Term(Grammar.EMPTY, List.of(), true), 0, null);

    private final List<Declaration> children;
    private final List<String> namespaces = new ArrayList<>();
    private final BitSet ordered = new BitSet();
    private final Map<Set<Way>, State> kept = new ConcurrentHashMap<>();
    private final Rivalry rivalry;
    private final State start;
    private final State stuck;
    private final State unchecked;

    /** A child that the expression leaves out may stand anywhere. */
    public Automaton(Grammar model, List<Declaration> children) {
        this.children = children;
        rivalry = new Rivalry(model, children);
        Term root = compile(new Grammar.Sequence(List.of(model)));
        start = new State(Set.of(new Way(root, 0, END)));
        stuck = new State(Set.of());
        unchecked = new State(Set.of(END));
    }

    public State start() {
        return start;
    }

    /** Of the children that are present, some that no order allows together; none if no choice stands between them. */
    public List<Declaration> rivals(IntPredicate present) {
        return rivalry.among(present).stream().mapToObj(children::get).toList();
    }

    /** How many symbols there are. */
    public int symbols() {
        return children.size() + namespaces.size() + 1;
    }

    /** The symbol of an undeclared element in this namespace. */
    public int symbol(String namespace) {
        int listed = namespaces.indexOf(namespace);
        return children.size() + (listed < 0 ? namespaces.size() : listed);
    }

    /**
     * Searches for an order of these symbols that the model accepts, and that keeps close to the one given.
     *
     * @return their positions in that order, or in the given one if the search is too long; null if there is none
     */
    public int @Nullable [] arrange(int[] symbols) {
        int[] order = new int[symbols.length];
        State[] states = new State[symbols.length + 1];
        Unplaced unplaced = new Unplaced(symbols);
        Set<List<Object>> failed = new HashSet<>();
        states[0] = start;
        int depth = 0;
        int after = -1;
        for (long steps = SPARE_SEARCH_STEPS + 8L * symbols.length; steps > 0; steps--) {
            if (depth == symbols.length && states[depth].accepts) {
                return order;
            }
            int position = unplaced.firstAfter(after);
            if (position >= 0) {
                State next = states[depth].next(symbols[position]);
                unplaced.take(symbols[position]);
                if (next.isStuck() || (!failed.isEmpty() && failed.contains(List.of(next.ways, unplaced.counts())))) {
                    unplaced.giveBack(symbols[position], position);
                    after = position;
                } else {
                    order[depth++] = position;
                    states[depth] = next;
                    after = -1;
                }
            } else if (depth == 0) {
                return null;
            } else {
                failed.add(List.of(states[depth].ways, unplaced.counts()));
                after = order[--depth];
                unplaced.giveBack(symbols[after], after);
            }
        }
        return IntStream.range(0, symbols.length).toArray();
    }

    private Term compile(Grammar expression) {
        if (expression instanceof Grammar.Sequence sequence) {
            List<Term> members = sequence.members().stream().map(this::compile).toList();
            return new Term(expression, members, members.stream().allMatch(member -> member.optional));
        }
        if (expression instanceof Grammar.Choice choice) {
            List<Term> branches = choice.branches().stream().map(this::compile).toList();
            return new Term(expression, branches, branches.stream().anyMatch(branch -> branch.optional));
        }
        if (expression instanceof Grammar.Repeat repeat) {
            Term body = compile(repeat.body());
            return new Term(expression, List.of(body), repeat.min() == 0 || body.optional);
        }
        if (expression instanceof Grammar.Any any) {
            any.wildcard().namespaces().stream()
                    .filter(each -> !namespaces.contains(each))
                    .forEach(namespaces::add);
        } else {
            ordered.set(((Grammar.Child) expression).index());
        }
        return new Term(expression, List.of(), false);
    }

    private boolean admits(Wildcard wildcard, int symbol) {
        int listed = symbol - children.size();
        return listed == namespaces.size()
                ? wildcard.except()
                : wildcard.admits(listed < 0 ? children.get(symbol).namespace() : namespaces.get(listed));
    }

    /** A place between two children. */
    public final class State {
        private final Set<Way> ways;
        private final boolean accepts;

        // Threads may race to fill this, but with equal states whose fields are final.
        private final @Nullable State[] next = new State[symbols()];

        private State(Set<Way> ways) {
            this.ways = ways;
            this.accepts = ways.stream().anyMatch(Way::mayEndAll);
        }

        /** Whether the element may end here. */
        public boolean accepts() {
            return accepts;
        }

        public boolean isStuck() {
            return ways.isEmpty();
        }

        public State next(int symbol) {
            State known = next[symbol];
            return known != null ? known : workOut(symbol);
        }

        /** The declared children that may come next, and whether a wildcard may, in words. */
        public List<String> expected() {
            Stream<String> declared = ordered.stream()
                    .filter(index -> !next(index).isStuck())
                    .mapToObj(index -> children.get(index).name());
            boolean open = IntStream.range(children.size(), symbols())
                    .anyMatch(symbol -> !next(symbol).isStuck());
            return Stream.concat(declared, open ? Stream.of("what a wildcard admits") : Stream.empty())
                    .toList();
        }

        private State workOut(int symbol) {
            if (this == unchecked || (symbol < children.size() && !ordered.get(symbol))) {
                next[symbol] = this;
                return this;
            }
            Step step = new Step(symbol);
            for (Way way : ways) {
                for (Way at = way; at != null; at = at.mayEnd() ? at.rest : null) {
                    step.resume(at.term, at.done, at.rest);
                }
            }
            boolean fits = symbol < children.size() ? step.declared : !step.reached.isEmpty();
            State state = !fits ? stuck : step.reached.size() > MAX_WAYS ? unchecked : kept.get(step.reached);
            if (state == null && kept.size() >= MAX_KEPT_STATES) {
                return new State(step.reached);
            }
            state = state != null ? state : kept.computeIfAbsent(step.reached, State::new);
            next[symbol] = state;
            return state;
        }
    }

    /** Collects the ways to go on after one symbol. */
    private final class Step {
        final int symbol;
        final Set<Way> reached = new HashSet<>();
        boolean declared;

        Step(int symbol) {
            this.symbol = symbol;
        }

        void resume(Term term, int done, @Nullable Way rest) {
            Grammar expression = term.expression;
            if (expression instanceof Grammar.Sequence) {
                for (int i = done; i < term.parts.size(); i++) {
                    resume(term.parts.get(i), 0, i + 1 < term.parts.size() ? new Way(term, i + 1, rest) : rest);
                    if (!term.parts.get(i).optional) {
                        break;
                    }
                }
            } else if (expression instanceof Grammar.Choice) {
                term.parts.forEach(branch -> resume(branch, 0, rest));
            } else if (expression instanceof Grammar.Repeat repeat) {
                if (done < repeat.max()) {
                    int count = repeat.max() == Declaration.UNBOUNDED ? Math.min(done + 1, repeat.min()) : done + 1;
                    resume(term.parts.get(0), 0, count < repeat.max() ? new Way(term, count, rest) : rest);
                }
            } else if (expression instanceof Grammar.Any any) {
                if (admits(any.wildcard(), symbol)) {
                    reached.add(requireNonNull(rest));
                }
            } else if (((Grammar.Child) expression).index() == symbol) {
                reached.add(requireNonNull(rest));
                declared = true;
            }
        }
    }

    /** An expression at one place in the model, and so equal only to itself. */
    private static final class Term {
        final Grammar expression;
        final List<Term> parts;
        final boolean optional;

        Term(Grammar expression, List<Term> parts, boolean optional) {
            this.expression = expression;
            this.parts = parts;
            this.optional = optional;
        }
    }

    /** What is left of a sequence or a repeat after {@code done} members or rounds, and then what comes after it. */
    private record Way(Term term, int done, @Nullable Way rest) {
        boolean mayEnd() {
            return term.expression instanceof Grammar.Repeat repeat
                    ? done >= repeat.min() || term.optional
                    : term.parts.stream().skip(done).allMatch(member -> member.optional);
        }

        boolean mayEndAll() {
            return mayEnd() && (rest == null || rest.mayEndAll());
        }
    }

    /** The positions that a search has yet to place. Those of one symbol keep their order. */
    private static final class Unplaced {
        private final Map<Integer, Deque<Integer>> bySymbol = new HashMap<>();

        Unplaced(int[] symbols) {
            for (int i = 0; i < symbols.length; i++) {
                bySymbol.computeIfAbsent(symbols[i], unused -> new ArrayDeque<>())
                        .add(i);
            }
        }

        int firstAfter(int position) {
            return bySymbol.values().stream()
                    .filter(queue -> !queue.isEmpty())
                    .mapToInt(Deque::getFirst)
                    .filter(first -> first > position)
                    .min()
                    .orElse(-1);
        }

        void take(int symbol) {
            requireNonNull(bySymbol.get(symbol)).removeFirst();
        }

        void giveBack(int symbol, int position) {
            requireNonNull(bySymbol.get(symbol)).addFirst(position);
        }

        List<Integer> counts() {
            return bySymbol.values().stream().map(Deque::size).toList();
        }
    }
}
