package org.ontobus.ontology.sources;

import java.util.List;
import java.util.function.Supplier;
import org.apache.xerces.xs.XSSimpleTypeDefinition;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Wildcard;

/** One part of a {@link Form}. Its counts hold for each round of the group around it. */
public sealed interface Part {
    int min();

    /** {@link Declaration#UNBOUNDED} for no limit. */
    int max();

    default boolean isOnce() {
        return min() == 1 && max() == 1;
    }

    /** An element or attribute. */
    record Item(Name name, Place place, int min, int max, Holding holding, Supplier<String> documentation)
            implements Part {}

    /** Parts in sequence, or a choice of one of them. */
    record Group(boolean choice, List<Part> parts, int min, int max) implements Part {}

    /** The parts of a named group. */
    record Include(Form group, int min, int max) implements Part {}

    /** Elements that the schema does not name. */
    record Any(Wildcard wildcard, int min, int max) implements Part {}

    enum Place {
        ATTRIBUTE,
        /** An element that stands where it is listed. */
        IN_ORDER,
        /** An element that may stand anywhere among the others. */
        ANYWHERE
    }

    /**
     * An item's name.
     *
     * @param namespace its XML namespace, empty if it is unqualified
     * @param iri its term, which ends in its local name
     */
    record Name(String namespace, String iri) {}

    /**
     * What an item holds: a form, a value, or with neither anything at all.
     *
     * @param fallback its default or fixed value
     */
    record Holding(
            @Nullable Form form,
            @Nullable XSSimpleTypeDefinition value,
            @Nullable String fallback,
            boolean fixed,
            boolean nillable) {}
}
