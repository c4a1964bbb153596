package org.ontobus.ontology.reading;

import java.util.List;
import org.ontobus.ontology.events.Field;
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

    /** A node of these fields and all that follows from them; {@code iri} may be empty. */
    public Field node(Property property, String iri, List<Field> fields, Shape shape, int line) {
        return Field.node(property, iri, values.withInferred(fields, shape, line), line);
    }
}
