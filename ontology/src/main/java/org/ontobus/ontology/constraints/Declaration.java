package org.ontobus.ontology.constraints;

import org.jspecify.annotations.Nullable;

/**
 * An element or attribute at one place in a source schema.
 *
 * @param namespace its XML namespace, empty if it is unqualified
 * @param name its local name
 * @param iri the term that it stands for
 * @param attribute whether it is an attribute
 * @param max how often it may occur; {@link #UNBOUNDED} for no limit
 * @param firstRank the earliest place that it may take in its parent's order
 * @param lastRank the latest such place; names that may come in any order share a rank
 * @param fallback the value that it has when it is empty
 * @param fixed whether that is the only value allowed
 * @param nillable whether {@code xsi:nil} may stand for its value
 * @param content what it holds
 */
public record Declaration(
        String namespace,
        String name,
        String iri,
        boolean attribute,
        int max,
        int firstRank,
        int lastRank,
        @Nullable String fallback,
        boolean fixed,
        boolean nillable,
        Content content) {
    public static final int UNBOUNDED = Integer.MAX_VALUE;

    /** The same declaration at another place. */
    public Declaration placed(int newMax, int newFirstRank, int newLastRank) {
        return new Declaration(
                namespace, name, iri, attribute, newMax, newFirstRank, newLastRank, fallback, fixed, nillable, content);
    }

    /** Its name as a step of a path. */
    public String step() {
        return attribute ? "@" + name : name;
    }
}
