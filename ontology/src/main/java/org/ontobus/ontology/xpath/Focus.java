package org.ontobus.ontology.xpath;

import java.math.BigDecimal;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.constraints.ValueType;
import org.ontobus.ontology.syntax.Text;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Member;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.Shape;
import org.ontobus.ontology.types.TypeSystem;

/** Where in a source event an expression of a mapping starts, as far as the schemas tell. */
public final class Focus {
    private final Reach reach;
    private final Supplier<Place> place;

    /** An expression with its names resolved, and the focus on each thing that it selects. */
    public record Resolved(Expr expr, Focus focus) {}

    private Focus(Reach reach, Supplier<Place> place) {
        this.reach = reach;
        this.place = place;
    }

    /** On the root of an event of this type. */
    public static Focus on(EventType type, TypeSystem types) {
        Reach reach = new Reach(types, type);
        Place root = new Place("/" + type.name(), reach.roots(), false, false, false, Place.DOCUMENT);
        return new Focus(reach, () -> root);
    }

    /** Whether a schema says that what stands here is a boolean. */
    public boolean isBoolean() {
        Place here = place.get();
        Place parent = here.parent();
        return parent != null
                && parent.named(here.path().substring(here.path().lastIndexOf('/') + 1)).stream()
                        .flatMap(member -> member.valueTypes().stream())
                        .anyMatch(type -> type.datatype().kind() == Datatype.Kind.BOOLEAN);
    }

    /** The local name of the property that is in focus, or empty if it is no one declared property. */
    public String name() {
        Place here = place.get();
        String name = here.path().replaceFirst("^.*[/@:}]", "");
        Place parent = here.parent();
        return parent == null || parent.named(name).isEmpty() ? "" : name;
    }

    /** One spelling for all that mean the same value here, such as {@code 7} and {@code 07} where it is a number. */
    public String canonical(String text) {
        Place parent = place.get().parent();
        Datatype datatype = (parent == null ? List.<Member>of() : parent.named(name()))
                .stream()
                        .flatMap(member ->
                                Objects.requireNonNullElse(member.shape().member(Property.VALUE), member)
                                        .valueTypes()
                                        .stream())
                        .map(ValueType::datatype)
                        .findFirst()
                        .orElse(Datatype.STRING);
        if (datatype.kind() == Datatype.Kind.BOOLEAN) {
            return text.equals("1") ? "true" : text.equals("0") ? "false" : text;
        }
        return datatype.isNumber() && text.matches("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,3})?")
                ? new BigDecimal(text).stripTrailingZeros().toPlainString()
                : text;
    }

    /** The values that it can have, or none unless the schemas list them all. */
    public Set<String> listed() {
        Set<String> values = new LinkedHashSet<>();
        Place parent = place.get().parent();
        for (Shape shape : parent == null ? Set.<Shape>of() : parent.shapes()) {
            for (Member member : shape.named(name())) {
                Shape.Demand demand = shape.demanded(member.property());
                if (demand != null && !demand.listed().isEmpty()) {
                    values.addAll(new TreeSet<>(demand.listed()));
                    continue;
                }
                Member text = Objects.requireNonNullElse(member.shape().member(Property.VALUE), member);
                List<List<String>> lists = text.valueTypes().stream()
                        .map(type -> type.datatype().kind() == Datatype.Kind.BOOLEAN
                                ? List.of("true", "false")
                                : ValueType.strings(type.definition().getLexicalEnumeration()))
                        .toList();
                if (lists.isEmpty() || lists.stream().anyMatch(List::isEmpty)) {
                    return Set.of();
                }
                lists.forEach(list -> list.forEach(value -> values.add(Text.trim(value))));
            }
        }
        return values;
    }

    /** Throws a {@link RefusedException} for a name that no schema has here. */
    public Resolved resolve(Expr expr) {
        Resolver.Placed placed = new Resolver(reach, new Resolution(Map.of()), true).resolve(expr, place.get());
        return new Resolved(placed.expr(), new Focus(reach, placed.place()));
    }
}
