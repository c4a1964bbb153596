package org.ontobus.ontology.events;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.types.Property;

/**
 * An event or a node within it, with the IRI that it has in RDF.
 *
 * @param eventId the event's IRI
 * @param iri this node's IRI
 * @param fields what it holds
 */
@ApiStatus.Internal
public record Subject(String eventId, String iri, List<Field> fields) {
    public static Subject of(Event event) {
        return new Subject(event.id(), event.id(), event.root().children());
    }

    /** The event and every node within it, each once, in document order. */
    public static Collection<Subject> all(Event event) {
        Map<String, Subject> found = new LinkedHashMap<>();
        of(event).collect(found);
        return found.values();
    }

    /** The step that a node's position adds to its parent's: {@code info.2} for the second {@code info}. */
    public static String step(Property property, int position) {
        return property.fragment() + "." + position;
    }

    /** One statement about a subject: a field, with the IRI that it points to unless it is a literal. */
    public interface Visitor {
        void statement(Field field, @Nullable String object);
    }

    /** Visits the fields in order. One that is nil gives its property no value, and is visited as {@link Property#NIL}. */
    public void forEachStatement(Visitor visitor) {
        Map<String, Integer> positions = null;
        String object = null;
        for (Field field : fields) {
            Datatype.Kind kind = field.datatype().kind();
            if (kind != Datatype.Kind.NODE && kind != Datatype.Kind.LINK) {
                object = null;
            } else if (field.lexical().startsWith("#")) {
                object = field.lexical().length() == 1
                        ? eventId
                        : within(eventId, field.lexical().substring(1));
            } else if (!field.lexical().isEmpty()) {
                object = field.lexical();
            } else if (field.role() != Field.Role.INFERRED) {
                positions = positions == null ? new HashMap<>() : positions;
                object = within(
                        iri,
                        step(field.property(), positions.merge(field.property().name(), 1, Integer::sum)));
            }
            if (kind != Datatype.Kind.NIL) {
                visitor.statement(field, object);
            } else if (field.role() != Field.Role.INFERRED) {
                String nil = field.property().iri();
                visitor.statement(Field.value(Property.NIL, field.role(), Datatype.LINK, nil, field.line()), nil);
            }
        }
    }

    public Subject child(Field node, String nodeIri) {
        return new Subject(eventId, nodeIri, node.children());
    }

    private void collect(Map<String, Subject> found) {
        if (found.putIfAbsent(iri, this) == null) {
            forEachStatement((field, object) -> {
                if (field.isNode()) {
                    child(field, requireNonNull(object)).collect(found);
                }
            });
        }
    }

    private static String within(String parent, String step) {
        return parent + (parent.indexOf('#') < 0 ? '#' : ':') + step;
    }
}
