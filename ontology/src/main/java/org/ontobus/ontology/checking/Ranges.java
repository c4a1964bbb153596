package org.ontobus.ontology.checking;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ontobus.ontology.constraints.Content;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.constraints.Declaration;
import org.ontobus.ontology.constraints.ValueType;
import org.ontobus.ontology.owl.Axioms;
import org.ontobus.ontology.owl.Concept;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.reasoning.Satisfiability;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.Slot;
import org.ontobus.ontology.types.TypeSystem;

/** Finds the properties whose ranges, shapes and sources leave them no value. */
final class Ranges {
    private static final Set<String> STRINGS =
            Set.of("string", "normalizedString", "token", "language", "Name", "NCName", "NMTOKEN");

    private final TypeSystem types;
    private final Satisfiability satisfiability;
    private final Set<Problem> problems = new LinkedHashSet<>();

    private Ranges(TypeSystem types, Satisfiability satisfiability) {
        this.types = types;
        this.satisfiability = satisfiability;
    }

    static List<Problem> clashes(TypeSystem types, Statements statements, Satisfiability satisfiability) {
        Ranges ranges = new Ranges(types, satisfiability);
        Map<Property, List<Axioms.Bound>> stated = types.axioms().ranges.stream()
                .collect(Collectors.groupingBy(range -> types.property(range.property())));
        Map<Property, List<Axioms.Bound>> binding = new LinkedHashMap<>();
        for (Property property : types.properties()) {
            binding.put(
                    property,
                    Stream.concat(Stream.of(property), property.facts().ancestors().stream())
                            .flatMap(each -> stated.getOrDefault(each, List.of()).stream())
                            .toList());
        }
        binding.forEach(ranges::amongRanges);
        ranges.withKind(statements, "owl:ObjectProperty", binding, true);
        ranges.withKind(statements, "owl:DatatypeProperty", binding, false);
        types.types()
                .forEach(type -> types.slots(type)
                        .forEach((property, slots) ->
                                ranges.withShapes(property, slots, binding.getOrDefault(property, List.of()))));
        Set<Content> seen = new HashSet<>();
        Deque<Declaration> open = new ArrayDeque<>(types.definitions().sources.values());
        while (!open.isEmpty()) {
            Content content = open.remove().content();
            for (Content variant : Stream.concat(Stream.of(content), content.variants().stream())
                    .filter(seen::add)
                    .toList()) {
                open.addAll(variant.children());
                variant.children()
                        .forEach(child ->
                                ranges.withSource(child, binding.getOrDefault(types.property(child.iri()), List.of())));
            }
        }
        return List.copyOf(ranges.problems);
    }

    private void amongRanges(Property property, List<Axioms.Bound> ranges) {
        for (int i = 0; i < ranges.size(); i++) {
            for (Axioms.Bound other : ranges.subList(i + 1, ranges.size())) {
                Axioms.Bound one = ranges.get(i);
                boolean inherited = !types.property(one.property()).equals(property) && isWithin(one, other);
                if (!inherited && clash(one.concept(), other.concept())) {
                    add(
                            one.place(),
                            property,
                            "the range " + name(one.concept()),
                            "the range " + name(other.concept()) + " by "
                                    + other.place().where());
                }
            }
        }
    }

    /** A clash between two ranges that an ancestor already has both of is reported for that ancestor. */
    private boolean isWithin(Axioms.Bound one, Axioms.Bound other) {
        Property first = types.property(one.property());
        Property second = types.property(other.property());
        return first.equals(second)
                || first.facts().ancestors().contains(second)
                || second.facts().ancestors().contains(first);
    }

    private void withKind(
            Statements statements, String kind, Map<Property, List<Axioms.Bound>> binding, boolean wrongIfData) {
        for (Stated typing : statements.typings(kind)) {
            Property property = types.property(typing.subject().toString());
            binding.getOrDefault(property, List.of()).stream()
                    .filter(range -> wrongIfData
                            ? range.concept().isData()
                            : range.concept() instanceof Concept.Named named && types.typeWithIri(named.iri()) != null)
                    .forEach(range -> add(
                            range.place(),
                            property,
                            "the range " + name(range.concept()),
                            "the type " + kind + " by " + typing.where()));
        }
    }

    private void withShapes(Property property, List<Slot> slots, List<Axioms.Bound> ranges) {
        List<Slot> typed =
                slots.stream().filter(slot -> !slot.datatypes().isEmpty()).toList();
        for (int i = 0; i < typed.size(); i++) {
            Slot slot = typed.get(i);
            typed.subList(i + 1, typed.size()).stream()
                    .filter(other -> Collections.disjoint(slot.datatypes(), other.datatypes()))
                    .forEach(other -> add(
                            slot.place(),
                            property,
                            datatypes(slot),
                            datatypes(other) + " by " + other.place().where()));
            ranges.stream()
                    .filter(range -> !fits(slot, range.concept()))
                    .forEach(range -> add(
                            slot.place(),
                            property,
                            datatypes(slot),
                            "the range " + name(range.concept()) + " by "
                                    + range.place().where()));
        }
        for (Slot slot : slots) {
            List<Concept> classes = slot.holds().stream()
                    .filter(iri -> types.typeWithIri(iri) != null)
                    .<Concept>map(Concept.Named::new)
                    .toList();
            ranges.stream()
                    .filter(range -> !classes.isEmpty()
                            && classes.stream().allMatch(each -> satisfiability.areDisjoint(each, range.concept())))
                    .forEach(range -> add(
                            slot.place(),
                            property,
                            "the class " + name(classes.get(0)),
                            "the range " + name(range.concept()) + " by "
                                    + range.place().where()));
        }
    }

    /** A range gives values its very datatype, so {@code xsd:int} does not fit {@code xsd:integer}. */
    private boolean fits(Slot slot, Concept range) {
        if (range instanceof Concept.Typed typed && ValueType.builtIn(typed.datatype()) != null) {
            return slot.datatypes().contains(typed.datatype())
                    || (typed.datatype().equals(Datatype.STRING.iri())
                            && slot.datatypes().contains(Names.RDF_SYNTAX + "langString"));
        }
        return slot.datatypes().stream().anyMatch(datatype -> !clash(new Concept.Typed(datatype), range));
    }

    /** A source's value is read anew as the range, which works from text and to text, and between numbers. */
    private void withSource(Declaration child, List<Axioms.Bound> ranges) {
        ValueType declared = child.content().model().text();
        for (Axioms.Bound range : ranges) {
            if (declared != null && range.concept() instanceof Concept.Typed typed) {
                Datatype from = declared.datatype();
                Datatype to = Datatype.of(typed.datatype());
                boolean readable = from.kind() == Datatype.Kind.STRING
                        || to.kind() == Datatype.Kind.STRING
                        || from.kind() == to.kind()
                        || (from.isNumber() && to.isNumber());
                if (!readable) {
                    add(
                            range.place(),
                            types.property(child.iri()),
                            "the range " + name(typed),
                            name(new Concept.Typed(from.iri())) + " in its source's schema, as " + child.step());
                }
            }
        }
    }

    private boolean clash(Concept one, Concept other) {
        if (one instanceof Concept.Typed first && other instanceof Concept.Typed second) {
            if (!first.datatype().startsWith(Names.XSD_TYPES)
                    || !second.datatype().startsWith(Names.XSD_TYPES)) {
                return !primitive(first).equals(primitive(second)) && satisfiability.areDisjoint(one, other);
            } else if (!primitive(first).equals(primitive(second))) {
                return true;
            }
        }
        return satisfiability.areDisjoint(one, other);
    }

    private static String primitive(Concept.Typed typed) {
        String name = Names.localName(typed.datatype());
        if (Datatype.of(typed.datatype()).kind() == Datatype.Kind.INTEGER) {
            return "decimal";
        }
        return STRINGS.contains(name) ? "string" : name.replace("dateTimeStamp", "dateTime");
    }

    private void add(Stated place, Property property, String here, String there) {
        problems.add(place.place(Problem.of(
                Code.CLASHING_RANGES,
                property.name() + " has " + here + " here, and " + there + "; no value fits both")));
    }

    private static String datatypes(Slot slot) {
        return "the datatype "
                + slot.datatypes().stream()
                        .map(iri -> name(new Concept.Typed(iri)))
                        .collect(Collectors.joining(" or "));
    }

    private static String name(Concept concept) {
        if (concept instanceof Concept.Typed typed) {
            return Statements.shortName(typed.datatype()).replace(Names.XSD_TYPES, "xsd:");
        }
        return concept instanceof Concept.Named named ? Names.localName(named.iri()) : "of an expression";
    }
}
