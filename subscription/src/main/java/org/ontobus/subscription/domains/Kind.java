package org.ontobus.subscription.domains;

import java.time.Instant;
import org.ontobus.ontology.constraints.Datatype;

/** What a field can be, as far as comparisons tell fields apart. */
public enum Kind {
    NIL,
    /** A nil that has attributes. */
    NIL_NODE,
    /** A node with no text of its own. */
    NODE,
    /** A number or boolean whose text spells none, as where a default fills an empty element. */
    BLANK,
    NUMBER,
    BOOLEAN,
    TIME,
    TEXT,
    UNTYPED;

    static Kind of(Datatype datatype) {
        return switch (datatype.kind()) {
            case INTEGER, DECIMAL, FLOATING -> NUMBER;
            case BOOLEAN -> BOOLEAN;
            case TIME -> TIME;
            default -> TEXT;
        };
    }

    /** Whether SQL finds a value in such a field. */
    public boolean hasValue() {
        return this != NIL && this != NIL_NODE && this != NODE && this != BLANK;
    }

    /** Whether SQL can compare such a field with this constant. */
    public boolean comparesWith(Object constant) {
        return switch (this) {
            case NIL, NIL_NODE, NODE, BLANK -> false;
            case NUMBER -> constant instanceof Number;
            case BOOLEAN -> constant instanceof Boolean;
            case TIME, TEXT -> constant instanceof String || constant instanceof Instant;
            case UNTYPED -> true;
        };
    }
}
