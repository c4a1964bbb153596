package org.ontobus.broker.access;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.types.EventType;

/** A user who may do all or nothing. */
record Fixed(String name, boolean allowed) implements User {
    @Override
    public boolean may(Right right, List<EventType> types) {
        return allowed;
    }

    @Override
    public boolean may(Right right, @Nullable String typeIris) {
        return allowed;
    }

    @Override
    public boolean mayAll(Right right) {
        return allowed;
    }

    @Override
    public boolean mayAny(Right right) {
        return allowed;
    }

    @Override
    public boolean maySome(Right right, EventType type) {
        return allowed;
    }

    @Override
    public boolean mayEvery(Right right, EventType type) {
        return allowed;
    }
}
