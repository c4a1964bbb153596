package org.ontobus.ontology.evolution;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.constraints.ValueType;
import org.ontobus.ontology.types.Member;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.Shape;
import org.ontobus.ontology.types.TypeSystem;

/** Compares one place of a normalized event in two ontologies, which is what subscribers depend on. */
final class DeliveredDiff {
    private final TypeSystem types;

    /** {@code types} are the later ones. */
    DeliveredDiff(TypeSystem types) {
        this.types = types;
    }

    PairWalk.Compared<Shape> compare(Shape before, Shape after) {
        PairWalk.Compared<Shape> result = new PairWalk.Compared<>();
        Set<Property> kept = new HashSet<>();
        for (Member was : before.members()) {
            String path = "/" + was.key();
            Member now = after.member(types.property(was.property().iri()));
            result.findings().addAll(ancestors(path, was.property()));
            if (now == null) {
                result.findings().add(Finding.reshaping(path, "is removed"));
                continue;
            }
            kept.add(now.property());
            member(path, was, now, result.findings());
            if (isNode(was) && isNode(now)) {
                result.within().put(path, new PairWalk.Pair<>(was.shape(), now.shape()));
            }
        }
        after.members().stream()
                .filter(member -> !kept.contains(member.property()))
                .forEach(member -> result.findings().add(Finding.compatible("/" + member.key(), "is new")));
        return result;
    }

    /** A value also counts under its property's ancestors, for filters, for definitions and as the event's time. */
    List<Finding> ancestors(String path, Property was) {
        List<Finding> found = new ArrayList<>();
        Property now = types.property(was.iri());
        Set<Property> gained = new LinkedHashSet<>(now.facts().ancestors());
        for (Property ancestor : was.facts().ancestors()) {
            Property still = types.property(ancestor.iri());
            gained.remove(still);
            if (!still.equals(now) && !now.facts().ancestors().contains(still)) {
                found.add(Finding.reshaping(path, "no longer counts as " + ancestor.name())
                        .with(new Loss(ancestor.iri(), "its subproperty " + was.name())));
            }
        }
        gained.forEach(ancestor -> found.add(Finding.compatible(path, "now counts as " + ancestor.name())));
        return found;
    }

    private static void member(String path, Member was, Member now, List<Finding> findings) {
        String iri = was.property().iri();
        if (!was.key().equals(now.key())) {
            findings.add(Finding.reshaping(path, "is now delivered as " + now.key()));
        } else if (!was.property().equals(now.property())) {
            findings.add(Finding.reshaping(
                    path, "is now delivered as <" + now.property().iri() + ">"));
        }
        if (was.repeats() != now.repeats()) {
            findings.add(Finding.reshaping(
                    path, now.repeats() ? "is now an array in JSON" : "is no longer an array in JSON"));
        }
        if (!kinds(was).containsAll(kinds(now))) {
            findings.add(Finding.reshaping(
                            path,
                            "now holds " + String.join(" or ", kinds(now)) + "; it held "
                                    + String.join(" or ", kinds(was)))
                    .with(new ValueChange(iri, !isNode(was) && !isNode(now), List.of())));
        } else if (was.isTime() && !now.isTime()) {
            findings.add(Finding.reshaping(path, "is no longer a time").with(new ValueChange(iri, true, List.of())));
        }
        ValueType oldRange = was.property().facts().range();
        ValueType newRange = now.property().facts().range();
        if (newRange != null && was.valueTypes().isEmpty() && !newRange.acceptsAll()) {
            findings.add(Finding.refusing(path, "must now be " + newRange));
        } else if (newRange != null) {
            was.valueTypes().stream()
                    .flatMap(type -> Widening.compare(path, iri, type, newRange).stream())
                    .filter(finding -> oldRange != null || finding.breaks() != Change.Breaks.NOBODY)
                    .forEach(findings::add);
        }
    }

    private static boolean isNode(Member member) {
        return !member.shape().isValue() && !member.shape().equals(Shape.UNKNOWN);
    }

    /** The kinds of JSON value that a member can give. */
    private static Set<String> kinds(Member member) {
        if (isNode(member)) {
            return Set.of("a node");
        }
        Set<String> kinds = new TreeSet<>();
        for (ValueType type : member.valueTypes()) {
            Datatype datatype = type.datatype();
            kinds.add(
                    datatype.isNumber() ? "a number" : datatype.kind() == Datatype.Kind.BOOLEAN ? "a boolean" : "text");
        }
        return kinds.isEmpty() ? Set.of("text") : kinds;
    }
}
