package org.ontobus.ontology.mapping;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.types.Member;
import org.ontobus.ontology.types.Shape;
import org.ontobus.ontology.xpath.Located;

/**
 * The properties that a mapping gives to an event or a node, and the parts of the source that it takes them from.
 *
 * @param each the items; without it, the item of the block around
 * @param when what must hold of an item
 * @param language the language of the item's text
 * @param iri the IRI of what an item becomes
 * @param shape what that may hold
 * @param parts its properties
 */
record Block(
        @Nullable Expression each,
        List<Expression> when,
        @Nullable Expression language,
        @Nullable Expression iri,
        Shape shape,
        List<Part> parts) {
    sealed interface Part {}

    /** A part that gives one property its values. */
    sealed interface Giving extends Part {
        Member member();
    }

    record Constant(Member member, Literal literal) implements Giving {}

    /** A link for each event that a reference names. */
    record Referring(Member member, Reference reference) implements Giving {}

    /** The values that an expression gives, perhaps translated. */
    record Selected(
            Member member, Expression select, @Nullable Codes codes) implements Giving {}

    /** A node or a link for each of a block's items. */
    record Nested(Member member, Block block, Stated statement) implements Giving {}

    /** Further properties of the same node, from other items. */
    record With(Block block) implements Part {}

    /** A constant, or a link. */
    record Literal(Datatype datatype, String text) {}

    /** A code list, and what a code that it lacks becomes. */
    record Codes(Map<String, Literal> meanings, @Nullable Literal otherwise) {}

    List<Located> items(Located at, Source source) {
        return each == null ? List.of(at) : each.select(at, source);
    }

    boolean admits(Located item, Source source) {
        return source.admits(when, item);
    }

    boolean isConstant() {
        return iri == null && parts.stream().allMatch(Constant.class::isInstance);
    }
}
