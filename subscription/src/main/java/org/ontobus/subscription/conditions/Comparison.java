package org.ontobus.subscription.conditions;

/** A field's value against a constant. It holds only where the value, read as the constant's kind, compares so. */
public interface Comparison extends Condition {
    Operator operator();

    /** A {@code String}, {@code Number}, {@code Instant} or {@code Boolean}. */
    Object literal();
}
