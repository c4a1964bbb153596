package org.ontobus.ontology.constraints;

import java.util.List;

/** A regular expression over an element's children. */
public sealed interface Grammar {
    Grammar EMPTY = new Sequence(List.of());

    /** The child at this index of {@link Content#children()}. */
    record Child(int index) implements Grammar {}

    record Any(Wildcard wildcard) implements Grammar {}

    record Sequence(List<Grammar> members) implements Grammar {}

    record Choice(List<Grammar> branches) implements Grammar {}

    record Repeat(Grammar body, int min, int max) implements Grammar {}
}
