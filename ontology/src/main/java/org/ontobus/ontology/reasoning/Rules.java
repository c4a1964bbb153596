package org.ontobus.ontology.reasoning;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.owl.Axioms;
import org.ontobus.ontology.owl.Concept;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.TypeSystem;

/**
 * The axioms as rules over numbered classes. Every type and every class expression has a number, and what is known of
 * a node is a set of them. Immutable once built.
 */
final class Rules {
    /** A restriction on a property. Its filler is a test of literals, or else the number of a class. */
    record Restriction(
            int number,
            Property property,
            Concept filler,
            @Nullable Predicate<Field> literals,
            int nodes) {}

    /** Classes that no node may be in all of. */
    record Clash(int one, int other, Stated place) {}

    /** What a value of one property leads to. */
    static final class Effects {
        final BitSet onSubject = new BitSet();
        final BitSet onValue = new BitSet();
        final List<Restriction> some = new ArrayList<>();
        final List<Restriction> only = new ArrayList<>();
    }

    private record Intersection(int number, BitSet members) {}

    final TypeSystem types;
    final List<Concept> concepts = new ArrayList<>();
    final Map<Property, Effects> effects = new HashMap<>();
    final List<Clash> clashes = new ArrayList<>();
    final List<Restriction> some = new ArrayList<>();
    final List<Restriction> only = new ArrayList<>();

    /** By IRI, the enumerations that list an individual. */
    final Map<String, BitSet> listed = new HashMap<>();

    private final Map<Concept, Integer> numbers = new HashMap<>();
    private final List<BitSet> implied = new ArrayList<>();
    private final List<List<Intersection>> memberOf = new ArrayList<>();
    private final Map<EventType, BitSet> ofType = new HashMap<>();
    private final int anything;

    Rules(TypeSystem types) {
        this.types = types;
        // The types come first, so that a type's number is its index.
        types.types().forEach(type -> number(new Concept.Named(type.iri())));
        anything = number(Concept.anything());
        for (EventType type : types.types()) {
            type.lineage().forEach(ancestor -> imply(number(type), number(ancestor)));
        }
        Axioms axioms = types.axioms();
        for (Axioms.Inclusion each : axioms.inclusions) {
            imply(number(each.sub()), number(each.sup()));
            each.sup().conjuncts().forEach(part -> {
                if (part instanceof Concept.Not not) {
                    clashes.add(new Clash(number(each.sub()), number(not.other()), each.place()));
                } else if (part.equals(Concept.nothing())) {
                    clashes.add(new Clash(number(each.sub()), number(each.sub()), each.place()));
                }
            });
        }
        axioms.disjoint.forEach(each -> clashes.add(new Clash(number(each.one()), number(each.other()), each.place())));
        addDomainsAndRanges(axioms);
        relateExpressions();
        for (EventType type : types.types()) {
            ofType.put(type, consequences(number(type)));
        }
    }

    int number(EventType type) {
        return requireNonNull(numbers.get(new Concept.Named(type.iri())));
    }

    /** All that follows from having the type. Not to be changed. */
    BitSet of(EventType type) {
        return requireNonNull(ofType.get(type));
    }

    BitSet consequences(int number) {
        BitSet known = new BitSet();
        add(known, anything);
        add(known, number);
        return known;
    }

    BitSet nothingKnown() {
        return consequences(anything);
    }

    /** Adds a class and all that follows, and tells whether it was new. */
    boolean add(BitSet known, int number) {
        if (known.get(number)) {
            return false;
        }
        known.set(number);
        addAll(known, implied.get(number));
        for (Intersection intersection : memberOf.get(number)) {
            if (contains(known, intersection.members)) {
                add(known, intersection.number);
            }
        }
        return true;
    }

    boolean addAll(BitSet known, BitSet further) {
        boolean added = false;
        for (int i = further.nextSetBit(0); i >= 0; i = further.nextSetBit(i + 1)) {
            added |= add(known, i);
        }
        return added;
    }

    @Nullable
    Clash clash(BitSet known) {
        for (Clash clash : clashes) {
            if (known.get(clash.one) && known.get(clash.other)) {
                return clash;
            }
        }
        return null;
    }

    String name(int number) {
        return concepts.get(number) instanceof Concept.Named named ? Names.localName(named.iri()) : "an unnamed class";
    }

    static boolean contains(BitSet all, BitSet some) {
        for (int i = some.nextSetBit(0); i >= 0; i = some.nextSetBit(i + 1)) {
            if (!all.get(i)) {
                return false;
            }
        }
        return true;
    }

    static boolean isWithin(Property property, Property other) {
        return property.equals(other) || property.facts().ancestors().contains(other);
    }

    /** The number of a class, which is given one on first mention while the rules are built. */
    int number(Concept written) {
        Concept concept = written;
        if (written instanceof Concept.Named named) {
            EventType type = types.typeWithIri(named.iri());
            concept = type == null ? written : new Concept.Named(type.iri());
        }
        Integer known = numbers.get(concept);
        if (known != null) {
            return known;
        }
        int number = concepts.size();
        numbers.put(concept, number);
        concepts.add(concept);
        implied.add(new BitSet());
        memberOf.add(new ArrayList<>());
        define(number, concept);
        return number;
    }

    private void define(int number, Concept concept) {
        if (concept instanceof Concept.All all) {
            Intersection intersection = new Intersection(number, new BitSet());
            for (Concept each : all.members()) {
                int member = number(each);
                intersection.members.set(member);
                imply(number, member);
                memberOf.get(member).add(intersection);
            }
        } else if (concept instanceof Concept.Any any) {
            any.members().forEach(member -> imply(number(member), number));
        } else if (concept instanceof Concept.OneOf individuals) {
            individuals.terms().stream()
                    .filter(Node::isURI)
                    .forEach(term -> listed.computeIfAbsent(term.getURI(), unused -> new BitSet())
                            .set(number));
        } else if (concept instanceof Concept.Some restriction) {
            Restriction compiled = restriction(number, restriction.property(), restriction.filler());
            some.add(compiled);
            effects(compiled.property).some.add(compiled);
        } else if (concept instanceof Concept.Only restriction) {
            Restriction compiled = restriction(number, restriction.property(), restriction.filler());
            only.add(compiled);
            effects(compiled.property).only.add(compiled);
        }
    }

    private Restriction restriction(int number, String property, Concept filler) {
        return filler.isData()
                ? new Restriction(number, types.property(property), filler, DataRanges.test(filler), -1)
                : new Restriction(number, types.property(property), filler, null, number(filler));
    }

    private Effects effects(Property property) {
        return effects.computeIfAbsent(property, unused -> new Effects());
    }

    /** Several domains of one property are read as their union, since that is what those who write them mean. */
    private void addDomainsAndRanges(Axioms axioms) {
        Map<Property, Set<Concept>> domains = new LinkedHashMap<>();
        axioms.domains.forEach(
                each -> domains.computeIfAbsent(types.property(each.property()), unused -> new LinkedHashSet<>())
                        .add(each.concept()));
        domains.forEach((property, stated) -> {
            int domain = number(stated.size() == 1 ? stated.iterator().next() : new Concept.Any(List.copyOf(stated)));
            if (domain != anything && domain != number(types.baseEvent())) {
                effects(property).onSubject.set(domain);
            }
        });
        axioms.ranges.stream()
                .filter(each -> !each.concept().isData() && !each.concept().equals(Concept.anything()))
                .forEach(each -> {
                    int range = number(each.concept());
                    effects(types.property(each.property())).onValue.set(range);
                });
    }

    /** Finds which expressions lie within others, so that an event that is only said to be in one is in those too. */
    private void relateExpressions() {
        for (Restriction restriction : some) {
            Stream.concat(Stream.of(restriction.property), restriction.property.facts().ancestors().stream())
                    .map(effects::get)
                    .filter(Objects::nonNull)
                    .forEach(each -> implied.get(restriction.number).or(each.onSubject));
            for (Restriction other : some) {
                boolean comparable = restriction.literals != null
                        && other.literals != null
                        && isWithin(restriction.property, other.property);
                if (comparable
                        && DataRanges.isEmpty(
                                new Concept.All(List.of(restriction.filler, new Concept.Not(other.filler))))) {
                    imply(restriction.number, other.number);
                }
            }
        }
        boolean changed = true;
        while (changed) {
            changed = relateUnions() || relateRestrictions();
        }
    }

    private boolean relateUnions() {
        boolean changed = false;
        for (int number = 0; number < concepts.size(); number++) {
            List<BitSet> branches = new ArrayList<>();
            if (concepts.get(number) instanceof Concept.Any any) {
                any.members().forEach(member -> branches.add(consequences(number(member))));
            } else if (concepts.get(number) instanceof Concept.OneOf individuals) {
                individuals.terms().forEach(term -> branches.add(listed.getOrDefault(term.toString(), new BitSet())));
            }
            if (!branches.isEmpty()) {
                BitSet common = (BitSet) branches.get(0).clone();
                branches.forEach(common::and);
                common.andNot(implied.get(number));
                implied.get(number).or(common);
                changed |= !common.isEmpty();
            }
        }
        return changed;
    }

    private boolean relateRestrictions() {
        boolean changed = false;
        for (Restriction restriction : some) {
            BitSet value = restriction.literals == null ? consequences(restriction.nodes) : nothingKnown();
            addAll(value, ranges(restriction.property));
            for (Restriction other : some) {
                if (other.literals == null
                        && value.get(other.nodes)
                        && isWithin(restriction.property, other.property)) {
                    changed |= imply(restriction.number, other.number);
                }
            }
        }
        return changed;
    }

    /** The classes that every value of the property is in. */
    BitSet ranges(Property property) {
        BitSet ranges = new BitSet();
        Stream.concat(Stream.of(property), property.facts().ancestors().stream())
                .map(effects::get)
                .filter(Objects::nonNull)
                .forEach(each -> ranges.or(each.onValue));
        return ranges;
    }

    private boolean imply(int premise, int conclusion) {
        boolean added = !implied.get(premise).get(conclusion);
        implied.get(premise).set(conclusion);
        return added;
    }
}
