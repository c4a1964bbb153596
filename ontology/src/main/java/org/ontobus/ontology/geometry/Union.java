package org.ontobus.ontology.geometry;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A region in several parts, which may overlap. */
final class Union implements Region {
    private final List<Part> parts;
    private final Box box;

    Union(List<Part> parts) {
        this.parts = parts;
        this.box = Box.around(parts.stream().map(Part::box).toList());
    }

    static List<Part> parts(Region region) {
        return region instanceof Union union ? union.parts : List.of((Part) region);
    }

    @Override
    public Box box() {
        return box;
    }

    @Override
    public boolean hasArea() {
        return parts.stream().anyMatch(Part::hasArea);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Union that && parts.equals(that.parts);
    }

    @Override
    public int hashCode() {
        return parts.hashCode();
    }

    @Override
    public String toString() {
        return parts.size() + " parts " + Figure.describe(box);
    }
}
