package org.ontobus.manet.digesting;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.ontobus.manet.summary.Digest;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.constraints.ValueType;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.owl.Concept;
import org.ontobus.ontology.syntax.Text;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Member;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.Shape;
import org.ontobus.ontology.types.Slot;
import org.ontobus.ontology.types.TypeSystem;
import org.ontobus.subscription.conditions.Numbers;

/**
 * Picks a type's lanes: those of its values that filters are likeliest to tell apart. Every node must pick the same, so
 * nothing here depends on the order in which schemas were loaded.
 */
final class Lanes {
    private static final int MAX_DEPTH = 3;

    /** A wider range is the datatype's own, and says nothing of the values. */
    private static final double WIDEST_RANGE = 0x1p31;

    private final EventType type;
    private final Map<Property, List<Slot>> slots;
    private final Map<String, Ranked> found = new TreeMap<>();

    /** Best first. */
    private enum Worth {
        LISTED,
        BOUNDED,
        FREE_AT_TOP,
        FREE_BELOW
    }

    private record Ranked(Worth worth, Lane lane) {}

    private Lanes(TypeSystem types, EventType type) {
        this.type = type;
        this.slots = types.slots(type);
    }

    static List<Lane> of(TypeSystem types, EventType type) {
        Lanes lanes = new Lanes(types, type);
        lanes.search(type.shape(), List.of());
        return lanes.found.values().stream()
                .sorted(Comparator.comparing(Ranked::worth)
                        .thenComparing(ranked -> ranked.lane.path().size()))
                .limit(Digest.MAX_LANES)
                .map(Ranked::lane)
                .toList();
    }

    private void search(Shape shape, List<String> above) {
        List<Member> members = shape.members().stream()
                .filter(member -> !member.property().equals(Property.VALUE))
                .sorted(Comparator.comparing(member -> member.property().iri()))
                .toList();
        for (Member member : members) {
            List<String> path = Stream.concat(
                            above.stream(), Stream.of(member.property().name()))
                    .toList();
            Member text = member.shape().member(Property.VALUE);
            consider(path, (text == null ? member : text).valueTypes(), above.isEmpty() ? facts(member) : List.of());
            if (path.size() < MAX_DEPTH) {
                search(member.shape(), path);
            }
        }
    }

    private List<Concept> facts(Member member) {
        return slots.getOrDefault(member.property(), List.of()).stream()
                .flatMap(slot -> slot.values().conjuncts())
                .toList();
    }

    private void consider(List<String> path, List<ValueType> valueTypes, List<Concept> shaped) {
        Datatype datatype = valueTypes.stream()
                .map(ValueType::datatype)
                .min(Comparator.comparing(Datatype::iri))
                .orElse(null);
        if (datatype == null || datatype.kind() == Datatype.Kind.TIME) {
            return;
        }
        String name = String.join("/", path);
        Worth free = path.size() == 1 ? Worth.FREE_AT_TOP : Worth.FREE_BELOW;
        if (!datatype.isNumber()) {
            Words words = words(path, datatype, valueTypes, shaped);
            found.putIfAbsent(name, new Ranked(words.listed().isEmpty() ? free : Worth.LISTED, words));
            return;
        }
        double least = bounds(valueTypes, shaped, "min").max().orElse(Double.NEGATIVE_INFINITY);
        double greatest = bounds(valueTypes, shaped, "max").min().orElse(Double.POSITIVE_INFINITY);
        if (least < greatest && greatest - least < WIDEST_RANGE - 2) {
            found.putIfAbsent(name, new Ranked(Worth.BOUNDED, new Amounts(path, Amounts.cutting(least, greatest))));
        } else {
            found.putIfAbsent(name, new Ranked(free, new Amounts(path, Amounts.ANY_SIZE)));
            if (datatype.kind() == Datatype.Kind.INTEGER) {
                found.putIfAbsent(name + " ", new Ranked(free, new Amounts(path, List.of())));
            }
        }
    }

    private Words words(List<String> path, Datatype datatype, List<ValueType> valueTypes, List<Concept> shaped) {
        Stream<String> inShapes = shaped.stream()
                .flatMap(fact -> fact instanceof Concept.OneOf list ? list.terms().stream() : Stream.empty())
                .filter(term -> term.isLiteral())
                .map(term -> term.getLiteralLexicalForm());
        Stream<String> inSchemas = datatype.kind() == Datatype.Kind.BOOLEAN
                ? Stream.of("0", "1", "false", "true")
                : valueTypes.stream().flatMap(valueType -> valueType.enumeration().stream());
        List<Field> listed = Stream.concat(inShapes, inSchemas)
                .map(Text::trim)
                .distinct()
                .sorted()
                .map(word -> Field.value(Property.VALUE, Field.Role.ELEMENT, datatype, word, 0))
                .toList();
        return new Words(path, Words.kindOf(datatype), listed.size() <= Words.MAX_LISTED ? listed : List.of(), type);
    }

    /** {@code side} is {@code min} or {@code max}. */
    private static DoubleStream bounds(List<ValueType> valueTypes, List<Concept> shaped, String side) {
        Stream<String> inShapes = shaped.stream()
                .flatMap(fact -> fact instanceof Concept.Facet facet
                                && facet.name().matches(side + "(In|Ex)clusive")
                                && facet.bound().isLiteral()
                        ? Stream.of(facet.bound().getLiteralLexicalForm())
                        : Stream.empty());
        Stream<String> inSchemas = valueTypes.stream().flatMap(valueType -> valueType.bounds(side.equals("min")));
        return Stream.concat(inShapes, inSchemas).mapToDouble(Numbers::parse).filter(Double::isFinite);
    }
}
