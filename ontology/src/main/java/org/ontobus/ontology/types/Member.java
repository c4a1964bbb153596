package org.ontobus.ontology.types;

import java.util.List;
import java.util.function.Supplier;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.constraints.Declaration;
import org.ontobus.ontology.constraints.ValueType;

/**
 * A property at one place of a normalized event.
 *
 * @param property the property
 * @param key its key in JSON: the local name, or its second key where another property has that name
 * @param repeats whether it may repeat, or no schema gives its count
 * @param valueTypes the datatypes that schemas give it here
 * @param declaration how a source schema spells it in XML, if under this very name
 * @param nested what it holds; lazy, because schemas are recursive
 */
@ApiStatus.Internal
public record Member(
        Property property,
        String key,
        boolean repeats,
        List<ValueType> valueTypes,
        @Nullable Declaration declaration,
        Supplier<Shape> nested) {
    public Shape shape() {
        return nested.get();
    }

    /** Whether it, or the text beside its attributes, is a date or a dateTime. */
    public boolean isTime() {
        Member text = shape().member(Property.VALUE);
        return (text == null ? valueTypes : text.valueTypes)
                .stream().anyMatch(type -> type.datatype().kind() == Datatype.Kind.TIME);
    }
}
