package org.ontobus.ontology.sources;

import java.util.function.BiConsumer;
import org.apache.xerces.impl.dv.XSFacets;
import org.apache.xerces.impl.dv.XSSimpleType;
import org.apache.xerces.xs.XSSimpleTypeDefinition;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.ValueType;

/** The XSD facets that have one value, and the terms that state them. */
enum Facet {
    MIN_INCLUSIVE(
            "sh:minInclusive",
            XSSimpleTypeDefinition.FACET_MININCLUSIVE,
            (facets, value) -> facets.minInclusive = value),
    MIN_EXCLUSIVE(
            "sh:minExclusive",
            XSSimpleTypeDefinition.FACET_MINEXCLUSIVE,
            (facets, value) -> facets.minExclusive = value),
    MAX_INCLUSIVE(
            "sh:maxInclusive",
            XSSimpleTypeDefinition.FACET_MAXINCLUSIVE,
            (facets, value) -> facets.maxInclusive = value),
    MAX_EXCLUSIVE(
            "sh:maxExclusive",
            XSSimpleTypeDefinition.FACET_MAXEXCLUSIVE,
            (facets, value) -> facets.maxExclusive = value),
    MIN_LENGTH(
            "sh:minLength", XSSimpleTypeDefinition.FACET_MINLENGTH, (facets, value) -> facets.minLength = count(value)),
    MAX_LENGTH(
            "sh:maxLength", XSSimpleTypeDefinition.FACET_MAXLENGTH, (facets, value) -> facets.maxLength = count(value)),
    /** SHACL's lengths count characters, and XSD's the items of a list and the bytes of a binary value. */
    MIN_SIZE("ob:minSize", XSSimpleTypeDefinition.FACET_MINLENGTH, (facets, value) -> facets.minLength = count(value)),
    MAX_SIZE("ob:maxSize", XSSimpleTypeDefinition.FACET_MAXLENGTH, (facets, value) -> facets.maxLength = count(value)),
    TOTAL_DIGITS(
            "ob:totalDigits",
            XSSimpleTypeDefinition.FACET_TOTALDIGITS,
            (facets, value) -> facets.totalDigits = count(value)),
    FRACTION_DIGITS(
            "ob:fractionDigits",
            XSSimpleTypeDefinition.FACET_FRACTIONDIGITS,
            (facets, value) -> facets.fractionDigits = count(value)),
    WHITE_SPACE(
            "ob:whiteSpace",
            XSSimpleTypeDefinition.FACET_WHITESPACE,
            (facets, value) -> facets.whiteSpace = whiteSpace(value));

    final String term;
    final short bit;

    @SuppressWarnings("ImmutableEnumChecker") // The setters hold no state.
    private final BiConsumer<XSFacets, String> setter;

    Facet(String term, short bit, BiConsumer<XSFacets, String> setter) {
        this.term = term;
        this.bit = bit;
        this.setter = setter;
    }

    /** Throws an {@link IllegalArgumentException} that says what the value must be. */
    void set(XSFacets facets, String value) {
        setter.accept(facets, value);
    }

    boolean isBound() {
        return compareTo(MAX_EXCLUSIVE) <= 0;
    }

    /** Null if the type does not have it. An exact length is a least and a greatest. */
    @Nullable
    String valueIn(XSSimpleTypeDefinition type) {
        short stated = isLength() && type.isDefinedFacet(XSSimpleTypeDefinition.FACET_LENGTH)
                ? XSSimpleTypeDefinition.FACET_LENGTH
                : bit;
        return type.isDefinedFacet(stated) ? type.getLexicalFacetValue(stated) : null;
    }

    boolean appliesTo(XSSimpleTypeDefinition type) {
        boolean atomic = type.getVariety() == XSSimpleTypeDefinition.VARIETY_ATOMIC;
        boolean sized = !atomic || ValueType.builtInBase(type).getName().endsWith("Binary");
        return this == WHITE_SPACE ? atomic : !isLength() || sized == (this == MIN_SIZE || this == MAX_SIZE);
    }

    private boolean isLength() {
        return bit == XSSimpleTypeDefinition.FACET_MINLENGTH || bit == XSSimpleTypeDefinition.FACET_MAXLENGTH;
    }

    private static int count(String value) {
        if (!value.matches("\\d{1,10}") || Long.parseLong(value) > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("it must be a whole number, 0 or more");
        }
        return Integer.parseInt(value);
    }

    private static short whiteSpace(String value) {
        return switch (value) {
            case "preserve" -> XSSimpleType.WS_PRESERVE;
            case "replace" -> XSSimpleType.WS_REPLACE;
            case "collapse" -> XSSimpleType.WS_COLLAPSE;
            default -> throw new IllegalArgumentException("it must be preserve, replace or collapse");
        };
    }
}
