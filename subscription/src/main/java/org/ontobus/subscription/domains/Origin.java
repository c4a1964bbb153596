package org.ontobus.subscription.domains;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ontobus.ontology.constraints.Content;
import org.ontobus.ontology.constraints.Declaration;
import org.ontobus.ontology.constraints.Validation;
import org.ontobus.ontology.constraints.ValueType;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Member;
import org.ontobus.ontology.types.Shape;
import org.ontobus.ontology.types.Slot;
import org.ontobus.ontology.types.TypeSystem;

/**
 * One way in which a node can come to be at some place, with the schemas that describe it then.
 *
 * @param shape what it may hold
 * @param slots what the SHACL shapes that bind it say
 * @param contents what source schemas say
 * @param sourced whether it was held to one of those contents, as a node from another source was not
 * @param own whether it is of the subscribed type itself, and not of a subtype
 * @param checked whether a wrong value is refused
 */
record Origin(Shape shape, List<Slot> slots, List<Content> contents, boolean sourced, boolean own, boolean checked) {
    /** A source's constraints bind its own documents alone, so each name of the type is an origin. */
    static List<Origin> of(TypeSystem ontology, EventType type, boolean own) {
        List<Content> inherited = type.lineage().stream()
                .flatMap(each -> each.terms().stream())
                .map(ontology::source)
                .filter(Objects::nonNull)
                .map(Declaration::content)
                .toList();
        List<Slot> slots = slots(ontology, type);
        boolean checked = type.validation() != Validation.REPORT;
        List<Origin> origins = new ArrayList<>();
        for (String term : type.terms()) {
            Declaration source = ontology.source(term);
            List<Content> contents = source == null ? inherited : List.of(source.content());
            origins.add(new Origin(type.shape(), slots, withVariants(contents), source != null, own, checked));
        }
        return origins;
    }

    /** A source's own {@code id} is the one that its documents have, and not the core's. */
    List<Member> members(List<String> names) {
        List<Member> named = shape.members().stream()
                .filter(member -> names.contains(member.property().name()))
                .toList();
        Set<String> declared = named.stream()
                .filter(this::isDeclared)
                .map(member -> member.property().name())
                .collect(Collectors.toSet());
        return named.stream()
                .filter(member -> isDeclared(member)
                        || inherits(member)
                        || !declared.contains(member.property().name()))
                .toList();
    }

    List<Declaration> declarations(Member member) {
        return contents.stream()
                .flatMap(content -> content.children().stream())
                .filter(child -> isOf(member, child.iri()))
                .toList();
    }

    List<Slot> slots(Member member) {
        return slots.stream().filter(slot -> isOf(member, slot.property())).toList();
    }

    /** Whether it also has the values of subproperties, which its own declarations do not bind. */
    boolean inherits(Member member) {
        return shape.members().stream()
                .anyMatch(other -> other.property().facts().ancestors().contains(member.property()));
    }

    Allowed allowed(Member member) {
        if (!checked) {
            return Allowed.ANY;
        }
        Allowed allowed = isDeclared(member) ? Allowed.NONE : Allowed.ANY;
        for (Declaration declaration : declarations(member)) {
            for (Content content : withVariants(List.of(declaration.content()))) {
                allowed = allowed.or(Allowed.by(declaration, content));
            }
        }
        ValueType range = member.property().facts().range();
        if (range != null && member.shape().isValue()) {
            allowed = allowed.convertedTo(Allowed.listing(range.datatype(), List.of()));
        }
        for (Slot slot : slots(member)) {
            allowed = allowed.convertedTo(Allowed.by(slot));
        }
        // A shape that does not bind here, such as a subtype's, can still convert the value.
        boolean converts = range == null
                && shape.demanded(member.property()) != null
                && slots(member).stream().allMatch(slot -> slot.datatypes().isEmpty());
        return converts ? Allowed.ANY : allowed;
    }

    /** The origins of the member's nodes: one for each class that they may have. */
    List<Origin> within(Member member, TypeSystem ontology) {
        Set<String> owners = new LinkedHashSet<>(member.property().facts().rangeClasses());
        slots(member).forEach(slot -> owners.addAll(slot.holds()));
        List<Slot> common = new ArrayList<>();
        List<List<Slot>> byClass = new ArrayList<>();
        for (String owner : owners) {
            EventType type = ontology.typeWithIri(owner);
            if (type == null) {
                common.addAll(ontology.definitions().slots.getOrDefault(owner, Set.of()));
            } else {
                byClass.add(slots(ontology, type));
            }
        }
        List<Content> inner = withVariants(
                declarations(member).stream().map(Declaration::content).toList());
        return (byClass.isEmpty() ? List.of(List.<Slot>of()) : byClass)
                .stream()
                        .map(each ->
                                Stream.concat(common.stream(), each.stream()).toList())
                        .map(each -> new Origin(member.shape(), each, inner, isDeclared(member), own, checked))
                        .toList();
    }

    private boolean isDeclared(Member member) {
        return sourced && !inherits(member) && !declarations(member).isEmpty();
    }

    private static boolean isOf(Member member, String iri) {
        return iri.equals(member.property().iri())
                || member.property().facts().terms().contains(iri);
    }

    private static List<Slot> slots(TypeSystem ontology, EventType type) {
        return ontology.slots(type).values().stream().flatMap(List::stream).toList();
    }

    private static List<Content> withVariants(List<Content> contents) {
        return contents.stream()
                .flatMap(content -> Stream.concat(Stream.of(content), content.variants().stream()))
                .distinct()
                .toList();
    }
}
