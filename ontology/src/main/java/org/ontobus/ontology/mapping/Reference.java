package org.ontobus.ontology.mapping;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.reading.Assembly;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.xpath.Located;

/**
 * Computes the identity that a keyed event has, from the values of its key.
 *
 * @param block the items, each of which names one event
 * @param type that of the event
 * @param parts an expression for each part of its key, in their order
 *
 */
record Reference(Block block, EventType type, List<Expression> parts) {
    /** Null, with a warning, if the item lacks a part. The event that holds a bad reference may still be urgent. */
    @Nullable
    String id(Located item, Source source) {
        EventType.Key key = requireNonNull(type.key());
        Assembly assembly = new Assembly(source.reading);
        List<Field> values = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            Property property = key.properties().get(i);
            int before = values.size();
            for (Located found : parts.get(i).select(item, source)) {
                String text = Expression.textOf(found.field());
                if (!text.isEmpty()) {
                    values.add(assembly.keyPart(property, text, type.shape()));
                }
            }
            if (values.size() == before && !key.loose().contains(property)) {
                source.reading.note(
                        Problem.of(Code.MISSING, "the reference has no " + property.name() + ", so it names no event")
                                .withFound(Expression.textOf(item.field())),
                        item.field().line());
                return null;
            }
        }
        return Assembly.identity(key, values);
    }
}
