package org.ontobus.manet.aggregation.folding;

import java.math.BigDecimal;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.wire.Garbage;
import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;

/** An aggregate function, as TAG has them: it makes a state of one value, merges states, and evaluates the last. */
public enum Fold {
    // The position is the code on the air.
    COUNT,
    SUM,
    AVG,
    MIN,
    MAX;

    /** What it has made of {@code count} values. */
    record State(long count, Value value) {
        static final State EMPTY = new State(0, Value.ABSENT);
    }

    public boolean adds() {
        return this == SUM || this == AVG;
    }

    /** Null if it has no use for such a value. */
    @Nullable
    State initial(@Nullable Value value) {
        if (this == COUNT) {
            return new State(1, Value.ABSENT);
        }
        return value == null || (adds() && value.kind() != Value.Kind.NUMBER) ? null : new State(1, value);
    }

    State merge(State one, State other) {
        if (one.count == 0 || other.count == 0) {
            return one.count == 0 ? other : one;
        }
        Value value = switch (this) {
            case COUNT -> Value.ABSENT;
            case SUM, AVG -> Value.of(one.value.number().add(other.value.number()));
            case MIN -> one.value.compareTo(other.value) <= 0 ? one.value : other.value;
            case MAX -> one.value.compareTo(other.value) >= 0 ? one.value : other.value;
        };
        return new State(one.count + other.count, value);
    }

    Value evaluate(State state) {
        if (this == COUNT) {
            return Value.of(BigDecimal.valueOf(state.count));
        }
        return this == AVG && state.count > 0
                ? Value.of(state.value.number().divide(BigDecimal.valueOf(state.count), MathContext.DECIMAL64))
                : state.value;
    }

    void write(State state, Packer out) {
        out.number(state.count);
        if (this != COUNT && state.count > 0) {
            state.value.write(out);
        }
    }

    State read(Unpacker in) {
        long count = Partial.readCount(in);
        Value value = this != COUNT && count > 0 ? Value.read(in) : Value.ABSENT;
        if (count > 0 && initial(value) == null) {
            throw new Garbage("a sum is no number");
        }
        return new State(count, value);
    }
}
