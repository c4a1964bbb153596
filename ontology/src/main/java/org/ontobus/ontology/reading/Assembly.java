package org.ontobus.ontology.reading;

import java.util.List;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.constraints.ValueType;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.Shape;

/** Holds the values that a mapping computes to the shared ontology, just as those that are read. */
public final class Assembly {
    private final Values values;

    public Assembly(Reading reading) {
        values = new Values(reading);
    }

    /** The value with the datatype that its property has in this shape. */
    public Field typed(Field value, Shape shape) {
        return values.shared(value, shape, value.line());
    }

    /** A value of a key's property, typed as in an event of this shape if it fits, and else left as text. */
    public Field keyPart(Property property, String text, Shape shape) {
        List<ValueType> declared = property.facts().range() != null
                ? List.of(property.facts().range())
                : shape.memberOrUndeclared(property).valueTypes();
        Datatype datatype = declared.stream()
                .map(type -> ValueType.builtIn(type.datatype().iri()))
                .filter(type -> type != null && type.check(text) != null)
                .map(ValueType::datatype)
                .findFirst()
                .orElse(Datatype.UNTYPED);
        return Field.value(property, Field.Role.ELEMENT, datatype, text, 0);
    }

    /** That of the event whose key has these values. */
    public static String identity(EventType.Key key, List<Field> values) {
        return Identities.of(key, values);
    }

    /** Whether the text is another way of writing this number or boolean. */
    public static boolean spells(String text, Field value) {
        Datatype datatype = value.datatype();
        boolean comparable =
                datatype.isNumber() || (datatype.kind() == Datatype.Kind.BOOLEAN && text.matches("true|false|0|1"));
        return comparable
                && Identities.byValue(value)
                        .equals(Identities.byValue(Field.value(value.property(), value.role(), datatype, text, 0)));
    }

    /** A node of these fields and all that follows from them; {@code iri} may be empty. */
    public Field node(Property property, String iri, List<Field> fields, Shape shape, int line) {
        return Field.node(property, iri, values.withInferred(fields, shape, line), line);
    }
}
