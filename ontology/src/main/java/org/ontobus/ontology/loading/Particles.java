package org.ontobus.ontology.loading;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.xerces.xs.StringList;
import org.apache.xerces.xs.XSElementDeclaration;
import org.apache.xerces.xs.XSModelGroup;
import org.apache.xerces.xs.XSParticle;
import org.apache.xerces.xs.XSWildcard;
import org.ontobus.ontology.constraints.Declaration;
import org.ontobus.ontology.constraints.Requirement;
import org.ontobus.ontology.constraints.Wildcard;

/**
 * Flattens one XSD content model into a list of children, each with how often and how early it may occur, and a
 * requirement that ignores order. Tolerant reading needs this: an automaton is lost after the first misplaced element.
 */
final class Particles {
    private final Function<XSElementDeclaration, List<Declaration>> declarations;
    private final List<Declaration> children = new ArrayList<>();
    private final Map<String, Integer> indexes = new HashMap<>();
    private final Set<Wildcard> wildcards = new LinkedHashSet<>();

    /** What one particle contributes: the most that each child occurs in it, and what it requires. */
    private record Part(Map<Integer, Long> most, Requirement required, int nextRank) {}

    /** {@code declarations} gives an element and those that may substitute for it. */
    Particles(Function<XSElementDeclaration, List<Declaration>> declarations) {
        this.declarations = declarations;
    }

    int addAttribute(Declaration attribute) {
        children.add(attribute);
        return children.size() - 1;
    }

    Requirement add(XSParticle particle) {
        Part part = particle(particle, 0, true);
        part.most.forEach((index, most) -> {
            Declaration child = children.get(index);
            children.set(index, child.placed(most.intValue(), child.firstRank(), child.lastRank()));
        });
        return part.required;
    }

    List<Declaration> children() {
        return List.copyOf(children);
    }

    List<Wildcard> wildcards() {
        return List.copyOf(wildcards);
    }

    static Wildcard wildcard(XSWildcard wildcard) {
        StringList listed = wildcard.getNsConstraintList();
        Set<String> namespaces = IntStream.range(0, listed.getLength())
                .mapToObj(i -> Objects.requireNonNullElse(listed.item(i), ""))
                .collect(Collectors.toUnmodifiableSet());
        return new Wildcard(namespaces, wildcard.getConstraintType() != XSWildcard.NSCONSTRAINT_LIST);
    }

    private Part particle(XSParticle particle, int rank, boolean ordered) {
        long max = particle.getMaxOccursUnbounded() ? Declaration.UNBOUNDED : particle.getMaxOccurs();
        Part part;
        if (particle.getTerm() instanceof XSElementDeclaration element) {
            part = element(element, particle.getMinOccurs(), rank);
        } else if (particle.getTerm() instanceof XSModelGroup group) {
            part = group(group, particle.getMinOccurs(), rank, ordered && max <= 1);
        } else {
            wildcards.add(wildcard((XSWildcard) particle.getTerm()));
            part = new Part(new HashMap<>(), Requirement.NONE, rank);
        }
        part.most.replaceAll((index, most) -> Math.min(most * max, Declaration.UNBOUNDED));
        return part;
    }

    private Part element(XSElementDeclaration element, int min, int rank) {
        Map<Integer, Long> most = new LinkedHashMap<>();
        declarations.apply(element).forEach(declaration -> most.put(place(declaration, rank), 1L));
        Requirement required = most.size() == 1
                ? new Requirement.Child(most.keySet().iterator().next(), min)
                : new Requirement.OneOf(
                        most.keySet().stream()
                                .<Requirement>map(index -> new Requirement.Child(index, 1))
                                .toList(),
                        min);
        return new Part(most, required, rank + 1);
    }

    private Part group(XSModelGroup group, int min, int rank, boolean ordered) {
        boolean choice = group.getCompositor() == XSModelGroup.COMPOSITOR_CHOICE;
        boolean inOrder = ordered && group.getCompositor() != XSModelGroup.COMPOSITOR_ALL;
        Map<Integer, Long> most = new HashMap<>();
        List<Requirement> required = new ArrayList<>();
        int next = rank;
        for (XSParticle member : XsdImport.list(group.getParticles(), XSParticle.class)) {
            Part part = particle(member, inOrder && !choice ? next : rank, inOrder);
            part.most.forEach((index, count) ->
                    most.merge(index, count, choice ? Math::max : (a, b) -> Math.min(a + b, Declaration.UNBOUNDED)));
            required.add(part.required);
            next = Math.max(next, part.nextRank);
        }
        return new Part(most, choice ? new Requirement.OneOf(required, min) : new Requirement.All(required, min), next);
    }

    private int place(Declaration declaration, int rank) {
        int index = indexes.computeIfAbsent(declaration.namespace() + " " + declaration.name(), unused -> {
            children.add(declaration.placed(1, rank, rank));
            return children.size() - 1;
        });
        Declaration known = children.get(index);
        children.set(index, known.placed(1, Math.min(known.firstRank(), rank), Math.max(known.lastRank(), rank)));
        return index;
    }
}
