package org.ontobus.ontology.reading;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.jspecify.annotations.Nullable;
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
    private final int[] counts;
    private @Nullable Declaration furthest;

    Occurrences(Reading reading, Content content) {
        this.reading = reading;
        this.content = content;
        this.counts =
                content.children().isEmpty() ? NONE : new int[content.children().size()];
    }

    /** The child that stands for this property, or -1. It finds one that a mapping has renamed. */
    int indexOf(Property property) {
        for (int i = 0; i < counts.length; i++) {
            String iri = content.children().get(i).iri();
            if (iri.equals(property.iri()) || property.facts().terms().contains(iri)) {
                if (counts[i] < content.children().get(i).max() || !isDeclaredAgain(i)) {
                    return i;
                }
            }
        }
        return -1;
    }

    /** Counts the child and steps into it; the caller leaves. */
    Declaration enter(int index, int line) {
        Declaration child = content.children().get(index);
        reading.enter(child.step(), ++counts[index]);
        if (counts[index] - 1 == child.max()) {
            reading.violation(
                    Problem.of(Code.TOO_MANY, child.name() + " occurs too often")
                            .withAllowed("at most " + child.max()),
                    line);
        }
        return child;
    }

    void checkOrder(Declaration child, int line) {
        if (furthest != null && child.lastRank() < furthest.firstRank()) {
            reading.irregular(Problem.of(Code.OUT_OF_ORDER, child.name() + " belongs before " + furthest.name()), line);
        } else if (furthest == null || child.firstRank() > furthest.firstRank()) {
            furthest = child;
        }
    }

    /** A graph has no way to say nil, or to repeat a value, so neither can be asked of it. */
    void allowForGraph() {
        for (int i = 0; i < counts.length; i++) {
            if (counts[i] > 0 || content.children().get(i).nillable()) {
                counts[i] = Integer.MAX_VALUE;
            }
        }
    }

    void checkRequired(int line) {
        content.model().required().check(counts, missing -> {
            String names = missing.stream()
                    .map(index -> content.children().get(index).step())
                    .collect(joining(", "));
            boolean some = missing.size() == 1 && counts[missing.get(0)] > 0;
            String message = missing.size() > 1
                    ? "one of " + names + " is required, but all are missing"
                    : names + (some ? " occurs less often than is required" : " is required, but missing");
            reading.violation(Problem.of(Code.MISSING, message), line);
        });
    }

    /** Reports the step that was just entered. */
    void undeclared(String name, Shape shape, int line) {
        List<String> declared = content.isAny()
                ? shape.members().stream()
                        .map(member -> member.property().name())
                        .toList()
                : content.children().stream().map(Declaration::step).toList();
        reading.irregular(
                Problem.of(Code.UNDECLARED, "no schema declares " + name + " here")
                        .withAllowed(Spelling.nearest(name, declared)),
                line);
    }

    /** An attribute and an element of one name are one property. */
    private boolean isDeclaredAgain(int index) {
        String iri = content.children().get(index).iri();
        return content.children().stream()
                .skip(index + 1L)
                .anyMatch(child -> child.iri().equals(iri));
    }
}
