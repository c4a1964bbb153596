package org.ontobus.ontology.constraints;

/** How a type treats events that break its schema. */
public enum Validation {
    /** Keeps, with a warning, what is irregular but clear in meaning; refuses wrong and missing values. */
    TOLERANT,
    /** Refuses what {@link #TOLERANT} warns of, too. */
    STRICT,
    /** Only warns. */
    REPORT
}
