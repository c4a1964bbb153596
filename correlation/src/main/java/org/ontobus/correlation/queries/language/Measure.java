package org.ontobus.correlation.queries.language;

/** An aggregate function. */
public enum Measure {
    COUNT,
    SUM,
    AVG,
    MIN,
    MAX
}
