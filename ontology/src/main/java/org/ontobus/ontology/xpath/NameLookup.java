package org.ontobus.ontology.xpath;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Spelling;
import org.ontobus.ontology.types.Member;
import org.ontobus.ontology.types.Shape;
import org.ontobus.ontology.types.TypeSystem;

/** Decides what one name in a filter means at one place, or refuses it with the nearest names. */
final class NameLookup {
    private final Reach reach;
    private final TypeSystem ontology;

    private final boolean strict;

    NameLookup(Reach reach, boolean strict) {
        this.strict = strict;
        this.reach = reach;
        this.ontology = reach.ontology;
    }

    /** The entries for a {@link Resolution}. */
    List<String> meanings(Expr.Written step, Place parent) {
        List<String> entries = new ArrayList<>(declared(step, parent));
        boolean open = parent.openness() == Shape.Openness.OPEN;
        if (strict
                && entries.isEmpty()
                && step.prefix().isEmpty()
                && parent.members().findAny().isPresent()) {
            throw unknown(step, parent)
                    .map(problem -> open
                            ? problem.saying(problem.message() + "; write *:" + step.name() + " for wildcard content")
                            : problem);
        }
        if (open || (entries.isEmpty() && fitsListedWildcard(step, parent))) {
            entries.add(Resolution.AS_WRITTEN);
            ontology.renamedFrom(step.name()).forEach(property -> entries.add(Resolution.PROPERTY + property.iri()));
        }
        if (entries.isEmpty()) {
            throw unknown(step, parent);
        }
        return entries.stream().distinct().toList();
    }

    /** What the schemas declare under this name here, which may be nothing. */
    List<String> declared(Expr.Written step, Place parent) {
        List<Member> members = parent.named(step.name());
        if (members.isEmpty()) {
            members = parent.shapes().stream()
                    .filter(shape -> !shape.isValue())
                    .flatMap(shape -> ontology.placeless().stream()
                            .filter(property -> property.names().anyMatch(step.name()::equals))
                            .filter(property -> property.lifePart() == null || mayHaveLife(shape, step.name(), parent))
                            .map(shape::memberOrUndeclared))
                    .toList();
        }
        Stream<String> types =
                parent.document() && !step.axis().equals("attribute") ? types(step, parent) : Stream.empty();
        return Stream.concat(Resolution.entries(members).stream(), types.map(iri -> Resolution.TYPE + iri))
                .toList();
    }

    /** Only an event has one. Where the name is declared further down, that is more likely meant. */
    private boolean mayHaveLife(Shape shape, String name, Place parent) {
        return reach.roots().contains(shape)
                && parent.orBelow(reach).named(name).isEmpty();
    }

    private Stream<String> types(Expr.Written step, Place parent) {
        boolean prefixed = !step.prefix().isEmpty() && !step.prefix().equals("*");
        return ontology.typeNames().candidates(prefixed ? step.prefix() + ":" + step.name() : step.name()).stream()
                .filter(iri -> parent.shapes().isEmpty() || reach.overlaps(requireNonNull(ontology.typeWithIri(iri))));
    }

    /**
     * A wildcard for a signature's namespace would let every mistake pass, since namespaces are ignored. So a name is
     * not taken for such content if it looks like a declared one, unless a prefix says that it is meant.
     */
    private boolean fitsListedWildcard(Expr.Written step, Place parent) {
        return parent.openness() == Shape.Openness.LISTED_NAMESPACES
                && (!step.prefix().isEmpty()
                        || parent.orBelow(reach)
                                .members()
                                .noneMatch(member -> Spelling.isSlip(
                                        step.name(), member.property().name())));
    }

    private RefusedException unknown(Expr.Written step, Place parent) {
        String name = step.name();
        boolean below = !parent.orBelow(reach).named(name).isEmpty();
        if (parent.document() && parent.shapes().isEmpty()) {
            String hint = below ? ", and a filter starts above the event: write /*[" + name + "...] or //" + name : "";
            return new RefusedException(Problem.of(Code.UNKNOWN_NAME, "the first step names no type" + hint)
                    .withFound(name)
                    .withAllowed(ontology.typeNames().nearest(name)));
        }
        String hint = below ? ", but there is one further down, which .//" + name + " finds" : "";
        return new RefusedException(Problem.of(Code.UNKNOWN_NAME, "no loaded schema has this name here" + hint)
                .at(0, parent.path())
                .withFound(name)
                .withAllowed(Spelling.nearest(
                        name,
                        parent.members().map(member -> member.property().name()).toList())));
    }
}
