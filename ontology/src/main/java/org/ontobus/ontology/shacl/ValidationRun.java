package org.ontobus.ontology.shacl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.events.EventNodes;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.types.Property;

/** One event's way through the shapes. Used by one thread. */
final class ValidationRun {
    private static final int MAX_COMPARISONS = 1_000_000;

    final EventNodes nodes;
    final NodeClasses.OfEvent classes;

    private List<Violation> violations = new ArrayList<>(0);
    private @Nullable Map<CompiledShape, IdentityHashMap<Field, List<Violation>>> known;
    private @Nullable DataGraph graph;
    private long comparisons;

    ValidationRun(EventNodes nodes, NodeClasses classes) {
        this.nodes = nodes;
        this.classes = classes.of(nodes);
    }

    List<Violation> violations() {
        return violations;
    }

    void add(Violation violation) {
        violations.add(violation);
    }

    void validate(CompiledShape shape, Field focus) {
        if (shape.reentered) {
            violations.addAll(trial(shape, focus));
        } else {
            run(shape, focus);
        }
    }

    /** The results of a shape that decides another's, and so is not reported itself. */
    List<Violation> trial(CompiledShape shape, Field focus) {
        if (!shape.reentered) {
            return apart(shape, focus);
        }
        known = known == null ? new HashMap<>() : known;
        IdentityHashMap<Field, List<Violation>> results =
                known.computeIfAbsent(shape, unused -> new IdentityHashMap<>());
        Field node = nodes.described(focus);
        // A node that is met again while it is being validated conforms, or a cycle in the data would never end.
        List<Violation> result = results.putIfAbsent(node, List.of());
        if (result == null) {
            result = apart(shape, focus);
            results.put(node, result);
        }
        return result;
    }

    /** The distinct values of a property. */
    List<Field> values(Field focus, Property property) {
        List<Field> fields = nodes.described(focus).children();
        Field first = null;
        List<Field> several = null;
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            if (!field.property().equals(property) || field.datatype().kind() == Datatype.Kind.NIL) {
                continue;
            }
            if (first == null) {
                first = field;
            } else {
                several = several == null ? new ArrayList<>(List.of(first)) : several;
                several.add(field);
            }
        }
        if (several == null) {
            return first == null ? List.of() : List.of(first);
        }
        Set<Term> seen = new HashSet<>();
        boolean copies = several.stream().anyMatch(field -> field.role() == Field.Role.INFERRED);
        several.removeIf(field -> (copies || !EventNodes.isPositional(field)) && !seen.add(Term.of(field, nodes)));
        return several;
    }

    /** Counts comparisons of each value with each other, which a large event could make endless. */
    void spend(long count) {
        comparisons += count;
        if (comparisons > MAX_COMPARISONS) {
            throw new RefusedException(
                    Code.TOO_LARGE, "sh:lessThan would compare more than " + MAX_COMPARISONS + " pairs of values");
        }
    }

    DataGraph graph() {
        if (graph == null) {
            graph = new DataGraph(nodes, classes);
        }
        return graph;
    }

    private List<Violation> apart(CompiledShape shape, Field focus) {
        List<Violation> outer = violations;
        List<Violation> inner = new ArrayList<>(0);
        violations = inner;
        run(shape, focus);
        violations = outer;
        return inner;
    }

    private void run(CompiledShape shape, Field focus) {
        List<Field> values = shape.path == null ? List.of(focus) : values(focus, shape.path);
        for (int i = 0; i < shape.constraints.size(); i++) {
            shape.constraints.get(i).check(focus, values, this);
        }
    }
}
