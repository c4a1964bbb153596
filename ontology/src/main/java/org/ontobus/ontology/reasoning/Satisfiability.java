package org.ontobus.ontology.reasoning;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.owl.Concept;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.Slot;
import org.ontobus.ontology.types.TypeSystem;

/** Finds why nothing can be in a class. What it finds is certain; it does not find every such class. Used by one thread. */
public final class Satisfiability {
    /** How many nodes and branches of unions are tried for one question. */
    private static final int MAX_STEPS = 2_000;

    private static final int MAX_DEPTH = 32;

    private final TypeSystem types;
    private final Rules rules;
    private int steps;

    public Satisfiability(TypeSystem types) {
        this.types = types;
        this.rules = new Rules(types);
    }

    /** Why no valid event can have the type, if none can. */
    public Optional<String> contradiction(EventType type) {
        Map<Property, List<Slot>> slots = types.slots(type);
        steps = 0;
        return slots.entrySet().stream()
                .flatMap(entry -> ofShapes(entry.getKey(), entry.getValue()).stream())
                .findFirst()
                .or(() -> ofNode(rules.of(type), slots, 0));
    }

    /** Whether it is certain that two ranges have no value in common. */
    public boolean areDisjoint(Concept one, Concept other) {
        if (one.equals(Concept.anything()) || other.equals(Concept.anything())) {
            return false;
        } else if (one.isData() || other.isData()) {
            return one.isData() != other.isData() || DataRanges.isEmpty(new Concept.All(List.of(one, other)));
        }
        BitSet known = rules.consequences(rules.number(one));
        rules.add(known, rules.number(other));
        steps = 0;
        return ofNode(known, Map.of(), 0).isPresent();
    }

    private Optional<String> ofShapes(Property property, List<Slot> slots) {
        Slot least = Collections.max(slots, Comparator.comparingLong(Slot::least));
        Slot most = Collections.min(slots, Comparator.comparingLong(Slot::most));
        String needs = "it needs " + least.least() + " of " + property.name() + " by "
                + least.place().where();
        if (least.least() > most.most()) {
            return Optional.of(needs + ", and may have " + most.most() + " by "
                    + most.place().where());
        } else if (least.least() > 1 && property.facts().functional()) {
            return Optional.of(needs + ", which is functional");
        }
        List<Concept> limits = limits(property, slots);
        return least.least() > 0 && !limits.isEmpty() && DataRanges.isEmpty(new Concept.All(limits))
                ? Optional.of(needs + ", and no value fits all that is said of it")
                : Optional.empty();
    }

    private Optional<String> ofNode(BitSet known, Map<Property, List<Slot>> slots, int depth) {
        Rules.Clash clash = rules.clash(known);
        if (clash != null) {
            return Optional.of((clash.one() == clash.other()
                            ? "it is below owl:Nothing"
                            : "it is both " + rules.name(clash.one()) + " and " + rules.name(clash.other())
                                    + ", which are disjoint")
                    + " by " + clash.place().where());
        } else if (depth > MAX_DEPTH || ++steps > MAX_STEPS) {
            return Optional.empty();
        }
        return rules.some.stream()
                .filter(some -> known.get(some.number()))
                .map(some -> ofValue(some, known, slots.getOrDefault(some.property(), List.of()), depth))
                .flatMap(Optional::stream)
                .findFirst()
                .or(() -> ofUnions(known, slots, depth));
    }

    private Optional<String> ofUnions(BitSet known, Map<Property, List<Slot>> slots, int depth) {
        for (int number : known.stream().toArray()) {
            if (rules.concepts.get(number) instanceof Concept.Any any
                    && !any.members().isEmpty()
                    && any.members().stream().noneMatch(member -> known.get(rules.number(member)))
                    && any.members().stream().allMatch(member -> {
                        BitSet branch = (BitSet) known.clone();
                        rules.add(branch, rules.number(member));
                        return ofNode(branch, slots, depth + 1).isPresent();
                    })) {
                return Optional.of("it is in a union, and can be in none of its members");
            }
        }
        return Optional.empty();
    }

    private Optional<String> ofValue(Rules.Restriction some, BitSet known, List<Slot> slots, int depth) {
        Property property = some.property();
        boolean single = property.facts().functional() || slots.stream().anyMatch(slot -> slot.most() <= 1);
        List<Rules.Restriction> binding = Stream.of(
                        Stream.of(some),
                        rules.some.stream().filter(other -> single && Rules.isWithin(other.property(), property)),
                        rules.only.stream().filter(only -> Rules.isWithin(property, only.property())))
                .flatMap(Function.identity())
                .filter(each -> known.get(each.number()))
                .toList();
        String needs = "it needs a value of " + property.name();
        if (slots.stream().anyMatch(slot -> slot.most() == 0)) {
            return Optional.of(needs + ", which its shape forbids");
        }
        List<Concept> limits = limits(property, slots);
        binding.stream().filter(each -> each.literals() != null).forEach(each -> limits.add(each.filler()));
        if (!limits.isEmpty() && DataRanges.isEmpty(new Concept.All(limits))) {
            return Optional.of(needs + ", and none fits both its definition and the property's ranges and shapes");
        }
        BitSet value = rules.nothingKnown();
        rules.addAll(value, rules.ranges(property));
        binding.stream().filter(each -> each.literals() == null).forEach(each -> rules.add(value, each.nodes()));
        return some.literals() != null
                ? Optional.empty()
                : ofNode(value, Map.of(), depth + 1).map(reason -> needs + " that cannot exist: " + reason);
    }

    /** The data ranges that bind every value of the property. Plain text counts as what it spells, so a string binds nothing. */
    private List<Concept> limits(Property property, List<Slot> slots) {
        List<Concept> limits = new ArrayList<>();
        types.axioms().ranges.stream()
                .filter(range -> range.concept().isData() && Rules.isWithin(property, types.property(range.property())))
                .forEach(range -> limits.add(range.concept()));
        for (Slot slot : slots) {
            if (slot.values().isData()) {
                limits.add(slot.values());
            }
            if (!slot.datatypes().isEmpty()) {
                limits.add(new Concept.Any(slot.datatypes().stream()
                        .<Concept>map(Concept.Typed::new)
                        .toList()));
            }
        }
        limits.replaceAll(limit -> limit.equals(new Concept.Typed(Datatype.STRING.iri()))
                        || limit.equals(new Concept.Any(List.of(new Concept.Typed(Datatype.STRING.iri()))))
                ? Concept.anything()
                : limit);
        limits.removeIf(Concept.anything()::equals);
        return limits;
    }
}
