package org.ontobus.ontology.types;

import java.util.Set;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/** What the ontology says that a thin link gets of one property. */
@ApiStatus.Internal
public sealed interface Thinning {
    /** All of it, whatever a supertype says. */
    record Whole() implements Thinning {}

    /** None of it. */
    record Omit() implements Thinning {}

    /** Only these properties of its nodes. */
    record Keep(Set<Property> properties) implements Thinning {}

    /**
     * A long text in short.
     *
     * @param maxChars the longest that goes as it is, or 0 if the summary always stands in
     * @param summary the property beside it whose text stands in; without one, an extract does
     */
    record Shorten(int maxChars, @Nullable Property summary) implements Thinning {}

    /** A polygon around it, of so many points at most. */
    record Simplify(int maxPoints) implements Thinning {}

    /** The image, with no side longer than this, and perhaps in grey. */
    record Shrink(int maxPixels, boolean grey) implements Thinning {}
}
