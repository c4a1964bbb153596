package org.ontobus.broker.access;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.types.EventType;

/** Someone who has logged in. Each answer is by the rights of that moment, so a user may be held for long. Safe for any thread. */
@SuppressWarnings("ClassInitializationDeadlock") // Nothing else makes a Fixed.
public interface User {
    /** Whoever comes to a node without users, and may do all. */
    User ANYONE = new Fixed("anonymous", true);

    /** One who has not logged in, or is no user any longer. */
    User NOBODY = new Fixed("anonymous", false);

    String name();

    /** Whether the right covers an event that has all these types, and no others. */
    boolean may(Right right, List<EventType> types);

    /** The same for types that are given as in {@code ob_types}: their IRIs, with spaces between. Null stands for an unknown type. */
    boolean may(Right right, @Nullable String typeIris);

    /** Whether the right covers every type, present and future, as it must for what belongs to no type. */
    boolean mayAll(Right right);

    /** Whether the right covers any type. */
    boolean mayAny(Right right);

    /** Whether the right covers some events of this type or its subtypes, which is enough to subscribe to it. */
    boolean maySome(Right right, EventType type);

    /** Whether the right covers all events of this type and its subtypes. */
    boolean mayEvery(Right right, EventType type);

    /** Whether it also covers all that those can quote, as it must for what is computed from them. An incident may quote any type. */
    default boolean mayCompute(Right right, EventType type) {
        return mayAll(right);
    }

    /** Whether some type is taken out of the right, so that it may not cover an event whose types are not all known. */
    default boolean hasExceptions(Right right) {
        return false;
    }

    /** Whether the right covers an address that is plain Artemis. */
    default boolean mayUse(Right right, String address) {
        return mayAll(right);
    }

    /** Whether the right covers a plain event of this type. Given an event, ask about that: it may have more types. */
    default boolean may(Right right, EventType type) {
        return may(right, type.lineage());
    }

    default boolean may(Right right, Event event) {
        return may(right, event.types());
    }

    /** To be thrown. It names nothing but what the user has asked for. */
    default RefusedException refusal(Right right, String what) {
        return new RefusedException(
                Code.FORBIDDEN, Problem.printable(name()) + " lacks the right '" + right + "' for " + what);
    }

    /** Throws a {@link RefusedException} unless the right covers every type. */
    default void requireAll(Right right) {
        if (!mayAll(right)) {
            throw refusal(right, "all types");
        }
    }
}
