package org.ontobus.ontology.evolution;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.constraints.Validation;
import org.ontobus.ontology.types.EventType;

/**
 * A difference at one place, before it is known which types have that place.
 *
 * @param path the way to it from where the comparison stands
 * @param breaks whom it could break
 * @param modes the modes of validation under which that is so
 * @param description what changes
 * @param values what a filter on the place must know of it, if anything
 * @param loss the way to a type or a property that it closes, if any
 */
record Finding(
        String path,
        Change.Breaks breaks,
        Set<Validation> modes,
        String description,
        @Nullable ValueChange values,
        @Nullable Loss loss) {
    private static final Set<Validation> ALWAYS = Set.of(Validation.values());

    static Finding of(Change.Breaks breaks, String path, String description) {
        return new Finding(path, breaks, ALWAYS, description, null, null);
    }

    static Finding compatible(String path, String description) {
        return of(Change.Breaks.NOBODY, path, description);
    }

    static Finding refusing(String path, String description) {
        return new Finding(
                path,
                Change.Breaks.PUBLISHERS,
                Set.of(Validation.TOLERANT, Validation.STRICT),
                description,
                null,
                null);
    }

    static Finding refusingIfStrict(String path, String description) {
        return new Finding(path, Change.Breaks.PUBLISHERS, Set.of(Validation.STRICT), description, null, null);
    }

    static Finding reshaping(String path, String description) {
        return of(Change.Breaks.SUBSCRIBERS, path, description);
    }

    /** The same, as it counts for a type that is validated so. */
    Finding validated(Validation mode) {
        return new Finding(
                path, modes.contains(mode) ? breaks : Change.Breaks.NOBODY, ALWAYS, description, values, loss);
    }

    Finding with(ValueChange change) {
        return new Finding(path, breaks, modes, description, change, loss);
    }

    Finding with(Loss lost) {
        return new Finding(path, breaks, modes, description, values, lost);
    }

    Finding under(String parent) {
        return new Finding(parent + path, breaks, modes, description, values, loss);
    }

    Change in(EventType type, Ontology ontology) {
        boolean alone =
                type.terms().containsAll(ontology.typeSystem().typeNames().candidates(type.name()));
        return new Change(type.iri(), alone ? type.name() : "<" + type.iri() + ">", path, breaks, description);
    }
}
