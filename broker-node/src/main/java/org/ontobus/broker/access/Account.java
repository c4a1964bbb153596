package org.ontobus.broker.access;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.types.EventType;

/** A user whose grants and types are looked up at each question, and are resolved anew when either has changed. */
public final class Account implements User {
    private final String name;
    private final Supplier<Grants> grants;
    private final Supplier<Foresight> foresight;
    private volatile @Nullable Resolved resolved;

    private record Resolved(Grants grants, Foresight foresight, List<Scope> byRight) {}

    /** {@code grants} must give the same instance while they are the same. */
    public Account(String name, Supplier<Grants> grants, Supplier<Foresight> foresight) {
        this.name = name;
        this.grants = grants;
        this.foresight = foresight;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public boolean may(Right right, List<EventType> types) {
        return scope(right).covers(types);
    }

    @Override
    public boolean may(Right right, @Nullable String typeIris) {
        return scope(right).covers(typeIris);
    }

    @Override
    public boolean mayAll(Right right) {
        return scope(right).coversAll();
    }

    @Override
    public boolean mayAny(Right right) {
        return scope(right).coversAny();
    }

    @Override
    public boolean maySome(Right right, EventType type) {
        return scope(right).coversSome(type);
    }

    @Override
    public boolean mayEvery(Right right, EventType type) {
        return scope(right).coversEvery(type);
    }

    @Override
    public boolean mayCompute(Right right, EventType type) {
        return scope(right).coversComputed(type);
    }

    @Override
    public boolean hasExceptions(Right right) {
        return scope(right).anyExcepted;
    }

    @Override
    public boolean mayUse(Right right, String address) {
        return scope(right).coversAddress(address);
    }

    @SuppressWarnings({"ReferenceEquality", "EnumOrdinal"})
    Scope scope(Right right) {
        Grants given = grants.get();
        Foresight types = foresight.get();
        Resolved current = resolved;
        if (current == null || current.grants != given || current.foresight != types) {
            current = new Resolved(
                    given,
                    types,
                    Stream.of(Right.values())
                            .map(each -> new Scope(given.of(each), types))
                            .toList());
            resolved = current;
        }
        return current.byRight.get(right.ordinal());
    }
}
