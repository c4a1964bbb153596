package org.ontobus.ontology.reading;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Automaton;
import org.ontobus.ontology.constraints.Automaton.State;
import org.ontobus.ontology.constraints.Content;
import org.ontobus.ontology.constraints.Declaration;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.Spelling;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.Shape;

/** Counts the declared children of one node as they are read, and reports those too many, missing or out of order. */
final class Occurrences {
    private static final int[] NONE = {};

    private final Reading reading;
    private final Content content;
    private final @Nullable Automaton automaton;

    /** By the automaton's symbol, which for a declared child is its index. */
    private final int[] counts;

    private @Nullable State state;
    private @Nullable Declaration furthest;

    /** Where the automaton got stuck. It is told only if counts and ranks, which say more, find nothing wrong. */
    private @Nullable Problem unexpected;

    private boolean complained;

    Occurrences(Reading reading, Content content) {
        this.reading = reading;
        this.content = content;
        this.automaton = content.automaton();
        this.state = automaton == null ? null : automaton.start();
        int size = automaton == null ? content.children().size() : automaton.symbols();
        this.counts = size == 0 ? NONE : new int[size];
    }

    /** The child that stands for this property, or -1. It finds one that a mapping has renamed. */
    int indexOf(Property property) {
        return indexOf(property, child -> true);
    }

    /** An attribute and an element of one name are one property, so this prefers one that fits and has room. */
    int indexOf(Property property, IntPredicate fits) {
        int found = -1;
        for (int i = 0; i < content.children().size(); i++) {
            Declaration child = content.children().get(i);
            if (child.iri().equals(property.iri()) || property.facts().terms().contains(child.iri())) {
                if (counts[i] < child.max() && fits.test(i)) {
                    return i;
                }
                found = found < 0 || counts[i] < child.max() ? i : found;
            }
        }
        return found;
    }

    boolean isFull(int index) {
        return counts[index] >= content.children().get(index).max();
    }

    /** Whether the child may come next, as far as is known. */
    boolean expects(int index) {
        return state == null || !state.next(index).isStuck();
    }

    /** Whether the next element is known to have its place in a wildcard, if it is in this namespace. */
    boolean expectsAny(String namespace) {
        return automaton != null
                && state != null
                && content.admits(namespace, false)
                && !state.next(automaton.symbol(namespace)).isStuck();
    }

    /** Counts the child and steps into it; the caller leaves. */
    Declaration enter(int index, int line) {
        Declaration child = content.children().get(index);
        reading.enter(child.step(), ++counts[index]);
        if (counts[index] - 1 == child.max()) {
            complained = true;
            reading.violation(
                    Problem.of(Code.TOO_MANY, child.name() + " occurs too often")
                            .withAllowed("at most " + child.max()),
                    line);
        }
        return child;
    }

    void checkOrder(int index, int line) {
        Declaration child = content.children().get(index);
        if (furthest != null && child.lastRank() < furthest.firstRank()) {
            complained = true;
            reading.irregular(Problem.of(Code.OUT_OF_ORDER, child.name() + " belongs before " + furthest.name()), line);
        } else if (furthest == null || child.firstRank() > furthest.firstRank()) {
            furthest = child;
        }
        advance(index, child.name(), line);
    }

    /** Notes an element that a wildcard admits. */
    void admitted(String namespace, String name, int line) {
        if (automaton != null) {
            counts[automaton.symbol(namespace)]++;
            advance(automaton.symbol(namespace), name, line);
        }
    }

    /** At the end of an XML element. */
    void checkComplete(int line) {
        checkRequired(line, true);
        if (complained || automaton == null) {
            return;
        }
        if (unexpected != null) {
            reading.irregular(unexpected, unexpected.line());
        } else if (state != null && !state.accepts()) {
            int[] symbols = IntStream.range(0, counts.length)
                    .flatMap(symbol -> IntStream.generate(() -> symbol).limit(counts[symbol]))
                    .toArray();
            String allowed = inWords(state.expected());
            if (automaton.arrange(symbols) == null) {
                reading.violation(
                        Problem.of(Code.MISSING, "a required element is missing at the end")
                                .withAllowed(allowed),
                        line);
            } else {
                reading.irregular(
                        Problem.of(Code.OUT_OF_ORDER, "in this order, a further element must follow")
                                .withAllowed(allowed),
                        line);
            }
        }
    }

    /**
     * A graph has no way to repeat a value, and need not say that one is nil.
     *
     * @return the required elements that are absent, and so must be nil
     */
    List<Declaration> allowForGraph() {
        List<Declaration> children = content.children();
        for (int i = 0; i < children.size(); i++) {
            counts[i] = counts[i] > 0 ? Integer.MAX_VALUE : 0;
        }
        List<Declaration> nil = new ArrayList<>(0);
        content.model().required().check(counts, missing -> {
            for (int index : missing) {
                Declaration child = children.get(index);
                boolean twin = IntStream.range(0, children.size())
                        .anyMatch(i -> counts[i] > 0 && children.get(i).iri().equals(child.iri()));
                if (twin || child.nillable()) {
                    counts[index] = Integer.MAX_VALUE;
                    if (!twin) {
                        nil.add(child);
                    }
                    return;
                }
            }
        });
        return nil;
    }

    /** Without {@code elements}, for a nil, only attributes are asked for. */
    void checkRequired(int line, boolean elements) {
        content.model().required().check(counts, missing -> {
            if (!elements && !content.children().get(missing.get(0)).attribute()) {
                return;
            }
            String names = missing.stream()
                    .map(index -> content.children().get(index).step())
                    .collect(joining(", "));
            boolean some = missing.size() == 1 && counts[missing.get(0)] > 0;
            String message = missing.size() > 1
                    ? "one of " + names + " is required, but all are missing"
                    : names + (some ? " occurs less often than is required" : " is required, but missing");
            complained = true;
            reading.violation(Problem.of(Code.MISSING, message), line);
        });
    }

    /** For a syntax without order, where {@link #checkOrder} cannot find a second branch of a choice. */
    void checkChoices(int line) {
        if (complained
                || automaton == null
                || automaton.rivals(index -> counts[index] > 0).isEmpty()) {
            return;
        }
        List<Declaration> rivals = automaton.rivals(index -> counts[index] > 0 && isDistinct(index));
        if (!rivals.isEmpty()) {
            String names = rivals.stream().map(Declaration::step).collect(joining(", "));
            reading.irregular(
                    Problem.of(Code.OUT_OF_ORDER, "these are in different branches of a choice: " + names), line);
        }
    }

    /** Of two children that are one property, it is a guess which one a value stands for. */
    private boolean isDistinct(int index) {
        Property property =
                reading.ontology.property(content.children().get(index).iri());
        return content.children().stream()
                        .filter(child -> reading.ontology.property(child.iri()).equals(property))
                        .count()
                == 1;
    }

    /** Reports the step that was just entered. */
    void undeclared(String name, Shape shape, int line) {
        List<String> declared = !reading.showsIrregular()
                ? List.of()
                : content.isAny()
                        ? shape.members().stream()
                                .map(member -> member.property().name())
                                .toList()
                        : content.children().stream().map(Declaration::step).toList();
        complained = true;
        reading.irregular(
                Problem.of(Code.UNDECLARED, "no schema declares " + name + " here")
                        .withAllowed(Spelling.nearest(name, declared)),
                line);
    }

    private void advance(int symbol, String name, int line) {
        if (state == null) {
            return;
        }
        State next = state.next(symbol);
        if (next.isStuck() && !complained) {
            unexpected = Problem.of(Code.OUT_OF_ORDER, name + " is not expected at this place")
                    .withAllowed(inWords(state.expected()))
                    .at(line);
        }
        state = next.isStuck() ? null : next;
    }

    private static String inWords(List<String> names) {
        return names.isEmpty() ? "no further element" : Spelling.nearest("", names);
    }
}
