package org.ontobus.ontology.owl;

import java.util.List;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.ontobus.ontology.syntax.Stated;

/** An OWL class expression or data range. Two that are written alike are equal. */
public sealed interface Concept {
    static Concept anything() {
        return new All(List.of());
    }

    static Concept nothing() {
        return new Any(List.of());
    }

    /** A class, by its IRI. */
    record Named(String iri) implements Concept {}

    /** An intersection. */
    record All(List<Concept> members) implements Concept {}

    /** A union. */
    record Any(List<Concept> members) implements Concept {}

    /** A complement. */
    record Not(Concept other) implements Concept {}

    /** What has a value of the property that is in {@code filler}. */
    record Some(String property, Concept filler) implements Concept {}

    /** What has no value of the property outside {@code filler}. */
    record Only(String property, Concept filler) implements Concept {}

    /** These very individuals or literals. */
    record OneOf(List<Node> terms) implements Concept {}

    /** The literals of a datatype. */
    record Typed(String datatype) implements Concept {}

    /** The literals within one facet, which goes by its local name, such as {@code minInclusive}. */
    record Facet(String name, Node bound) implements Concept {}

    /** An expression that is not understood, because of this statement. Nothing is found to be in it. */
    record Opaque(Stated cause) implements Concept {}

    /** The concepts directly within it. */
    default List<Concept> parts() {
        if (this instanceof All all) {
            return all.members;
        } else if (this instanceof Any any) {
            return any.members;
        } else if (this instanceof Not not) {
            return List.of(not.other);
        } else if (this instanceof Some some) {
            return List.of(some.filler);
        }
        return this instanceof Only only ? List.of(only.filler) : List.of();
    }

    /** Itself, or the members of an intersection, however deeply nested. */
    default Stream<Concept> conjuncts() {
        return this instanceof All all ? all.members.stream().flatMap(Concept::conjuncts) : Stream.of(this);
    }

    /** Whether it is a set of literals. */
    default boolean isData() {
        if (this instanceof OneOf listed) {
            return listed.terms.stream().anyMatch(Node::isLiteral);
        } else if (this instanceof Some || this instanceof Only) {
            return false;
        }
        return this instanceof Typed
                || this instanceof Facet
                || parts().stream().anyMatch(Concept::isData);
    }
}
