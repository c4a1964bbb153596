package org.ontobus.ontology.xpath;

import java.util.Map;
import java.util.function.Supplier;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.types.EventType;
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

    /** Throws a {@link RefusedException} for a name that no schema has here. */
    public Resolved resolve(Expr expr) {
        Resolver.Placed placed = new Resolver(reach, new Resolution(Map.of()), true).resolve(expr, place.get());
        return new Resolved(placed.expr(), new Focus(reach, placed.place()));
    }
}
