package org.ontobus.ontology.reading;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.ontobus.ontology.constraints.Validation;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Footprint;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.problems.Spelling;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.TypeSystem;

/** The state of reading one document: where the reader is, and what it has found wrong. Used by one thread. */
public final class Reading {
    final TypeSystem ontology;
    final Limits limits;
    final Map<String, List<EventType>> neighbours = new HashMap<>();
    private final Report report;
    private final Function<EventType, Set<EventType>> mappedTypes;
    private final List<String> steps = new ArrayList<>();
    private final Footprint footprint = new Footprint();
    private int[] positions = new int[8];
    private long pathChars;
    private Validation validation = Validation.TOLERANT;

    public Reading(TypeSystem ontology, Limits limits, Report report) {
        this(ontology, limits, report, type -> Set.of());
    }

    /** {@code mappedTypes} gives the types that mappings make from a type, whose topics take it as well. */
    public Reading(TypeSystem ontology, Limits limits, Report report, Function<EventType, Set<EventType>> mappedTypes) {
        this.mappedTypes = mappedTypes;
        this.ontology = ontology;
        this.limits = limits;
        this.report = report;
    }

    public TypeSystem types() {
        return ontology;
    }

    public Footprint footprint() {
        return footprint;
    }

    public Report report() {
        return report;
    }

    /** For a document within this one. */
    Reading reportingTo(Report other) {
        return new Reading(ontology, limits, other, mappedTypes);
    }

    int depth() {
        return steps.size();
    }

    /** The types of another event of this document, to which an event has only a link. */
    public List<EventType> typesOf(String iri) {
        return neighbours.getOrDefault(iri, List.of());
    }

    /** Takes on the type's mode of validation. */
    public void beginEvent(EventType type) {
        validation = type.validation();
    }

    /** Goes one step down; {@code position} is 0 where the step needs none. */
    public void enter(String step, int position) {
        if (steps.size() == positions.length) {
            positions = Arrays.copyOf(positions, positions.length * 2);
        }
        positions[steps.size()] = position;
        steps.add(step);
        // A node's IRI spells out the way to it.
        pathChars += step.length();
        footprint.add(Footprint.VALUE + pathChars, 0);
    }

    public void leave() {
        pathChars -= steps.remove(steps.size() - 1).length();
    }

    void checkDepth(int line) {
        if (steps.size() > limits.eventDepth()) {
            throw limits.eventTooDeep(line);
        }
    }

    /** Something that never stops an event. */
    public void note(Problem problem, int line) {
        report.warn(placed(problem, line));
    }

    /** Something against the schema whose meaning is still clear. */
    public void irregular(Problem problem, int line) {
        if (validation == Validation.STRICT) {
            report.error(placed(problem, line));
        } else {
            note(problem, line);
        }
    }

    /** Whether anyone will see the wording of the next irregularity. */
    boolean showsIrregular() {
        return !report.isFull(validation == Validation.STRICT);
    }

    /** A wrong or missing value. */
    public void violation(Problem problem, int line) {
        if (validation == Validation.REPORT) {
            note(problem, line);
        } else {
            report.error(placed(problem, line));
        }
    }

    /** Refuses a type that the topic does not cover. */
    void checkExpected(EventType type, EventType expected, int line) {
        if (!isCovered(type, expected) && !ontology.qualifying(expected).contains(type)) {
            throw wrongType(type, expected, line);
        }
    }

    /** Refuses an event that could have qualified for the topic's type, but does not. */
    public void checkQualified(Event event, EventType expected) {
        if (!event.type().isA(expected) && event.types().stream().noneMatch(type -> isCovered(type, expected))) {
            throw wrongType(event.type(), expected, event.root().line());
        }
    }

    private boolean isCovered(EventType type, EventType expected) {
        return type.isA(expected) || mappedTypes.apply(type).stream().anyMatch(mapped -> mapped.isA(expected));
    }

    private RefusedException wrongType(EventType type, EventType expected, int line) {
        return new RefusedException(Problem.of(Code.WRONG_TYPE, "the event is not of the topic's type")
                .withFound(type.name())
                .withAllowed(Spelling.nearest(
                        expected.name(),
                        ontology.subtypes(expected).stream()
                                .map(EventType::name)
                                .toList()))
                .at(line));
    }

    /** What is found once an event is whole comes with its own path. */
    private Problem placed(Problem problem, int line) {
        return problem.at(line, steps.isEmpty() ? problem.path() : path());
    }

    private String path() {
        StringBuilder path = new StringBuilder();
        for (int i = 0; i < steps.size(); i++) {
            path.append('/').append(steps.get(i));
            if (positions[i] > 1) {
                path.append('[').append(positions[i]).append(']');
            }
        }
        return path.toString();
    }
}
