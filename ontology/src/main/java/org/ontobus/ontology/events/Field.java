package org.ontobus.ontology.events;

import java.util.List;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.syntax.Text;
import org.ontobus.ontology.types.Property;

/**
 * One value or nested node of an event.
 *
 * @param property its property, under the name that output uses
 * @param role how it stood in the source
 * @param datatype what it holds
 * @param lexical the text of a value, or the IRI of a link or node. A node's is empty if it is made from its position.
 *     An IRI that starts with {@code #} is such a position within the event.
 * @param trimmed a value as filters see it
 * @param children a node's fields, in document order
 * @param line where it starts in its document, or 0
 */
@ApiStatus.Internal
public record Field(
        Property property,
        Role role,
        Datatype datatype,
        String lexical,
        String trimmed,
        List<Field> children,
        int line) {
    /** The line of a field that Ontobus adds to an event of its own making, and that a closed shape need not list. */
    public static final int STAMPED = -1;

    public enum Role {
        ELEMENT,
        ATTRIBUTE,
        /** Text beside attributes or elements, under {@link Property#VALUE}. */
        TEXT,
        /** The nearest field before it that is not inferred, repeated under a superproperty. */
        INFERRED,
        /** The text of the node before it, which its schema declares a plain value. Filters and XML see only the node. */
        FLATTENED
    }

    public static Field value(Property property, Role role, Datatype datatype, String lexical, int line) {
        return new Field(property, role, datatype, lexical, Text.trim(lexical), List.of(), line);
    }

    public static Field node(Property property, String iri, List<Field> children, int line) {
        return new Field(property, Role.ELEMENT, Datatype.NODE, iri, "", List.copyOf(children), line);
    }

    public boolean isNode() {
        return datatype.kind() == Datatype.Kind.NODE;
    }

    /** Whether a filter sees it as a child element. */
    public boolean isElement() {
        return role == Role.ELEMENT || role == Role.INFERRED;
    }

    /** The string value, as XPath defines it: for a node, the text of all within it but attributes. */
    public String stringValue() {
        if (!isNode()) {
            return trimmed;
        }
        StringBuilder text = new StringBuilder();
        for (Field child : children) {
            if (child.isElement() || child.role == Role.TEXT) {
                text.append(child.stringValue());
            }
        }
        return text.toString();
    }

    /** The field that holds its value: itself, or for a node the text beside its attributes, if there is any. */
    public @Nullable Field valueField() {
        if (!isNode()) {
            return datatype.kind() == Datatype.Kind.NIL ? null : this;
        }
        return children.stream()
                .filter(child -> child.role == Role.TEXT)
                .findFirst()
                .orElse(null);
    }
}
