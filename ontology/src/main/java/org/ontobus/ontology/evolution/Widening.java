package org.ontobus.ontology.evolution;

import static org.apache.xerces.xs.XSSimpleTypeDefinition.FACET_FRACTIONDIGITS;
import static org.apache.xerces.xs.XSSimpleTypeDefinition.FACET_LENGTH;
import static org.apache.xerces.xs.XSSimpleTypeDefinition.FACET_MAXEXCLUSIVE;
import static org.apache.xerces.xs.XSSimpleTypeDefinition.FACET_MAXINCLUSIVE;
import static org.apache.xerces.xs.XSSimpleTypeDefinition.FACET_MAXLENGTH;
import static org.apache.xerces.xs.XSSimpleTypeDefinition.FACET_MINEXCLUSIVE;
import static org.apache.xerces.xs.XSSimpleTypeDefinition.FACET_MININCLUSIVE;
import static org.apache.xerces.xs.XSSimpleTypeDefinition.FACET_MINLENGTH;
import static org.apache.xerces.xs.XSSimpleTypeDefinition.FACET_TOTALDIGITS;
import static org.apache.xerces.xs.XSSimpleTypeDefinition.VARIETY_ATOMIC;
import static org.apache.xerces.xs.XSSimpleTypeDefinition.VARIETY_LIST;
import static org.apache.xerces.xs.XSSimpleTypeDefinition.VARIETY_UNION;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.xerces.xs.XSSimpleTypeDefinition;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.ValueType;
import org.ontobus.ontology.sources.Patterns;
import org.ontobus.ontology.syntax.Times;

/** Decides whether a datatype admits all that another does. Where that cannot be shown, as for two patterns, it says no. */
final class Widening {
    private Widening() {}

    /** How a property's values differ between two datatypes, if they do. */
    static Optional<Finding> compare(String path, String property, ValueType before, ValueType after) {
        if (!admitsAll(after, before)) {
            List<String> dropped = dropped(before, after);
            String description = dropped.isEmpty()
                    ? "must now be " + after + "; it was " + before
                    : "no longer allows " + String.join(", ", dropped);
            return Optional.of(Finding.refusing(path, description).with(new ValueChange(property, false, dropped)));
        }
        return admitsAll(before, after)
                ? Optional.empty()
                : Optional.of(Finding.compatible(path, "may now be " + after));
    }

    static boolean admitsAll(ValueType wide, ValueType narrow) {
        XSSimpleTypeDefinition outer = wide.definition();
        XSSimpleTypeDefinition inner = narrow.definition();
        if (outer.equals(inner) || wide.acceptsAll()) {
            return true;
        } else if (inner.getLexicalEnumeration().getLength() > 0) {
            return dropped(narrow, wide).isEmpty();
        } else if (outer.getLexicalEnumeration().getLength() > 0
                || !patterns(inner).containsAll(patterns(outer))) {
            return false;
        } else if (inner.getVariety() == VARIETY_UNION) {
            return members(inner)
                    .allMatch(member -> outer.getVariety() == VARIETY_UNION
                            ? members(outer).anyMatch(candidate -> admitsAll(candidate, member))
                            : admitsAll(wide, member));
        } else if (outer.getVariety() == VARIETY_UNION) {
            return members(outer).anyMatch(member -> admitsAll(member, narrow));
        }
        return sameKind(outer, inner)
                && within(outer, inner, FACET_MININCLUSIVE, FACET_MINEXCLUSIVE, -1)
                && within(outer, inner, FACET_MAXINCLUSIVE, FACET_MAXEXCLUSIVE, 1)
                && count(outer, 0, FACET_LENGTH, FACET_MINLENGTH) <= count(inner, 0, FACET_LENGTH, FACET_MINLENGTH)
                && noFewer(outer, inner, FACET_LENGTH, FACET_MAXLENGTH)
                && noFewer(outer, inner, FACET_TOTALDIGITS)
                && noFewer(outer, inner, FACET_FRACTIONDIGITS);
    }

    private static List<String> patterns(XSSimpleTypeDefinition type) {
        return ValueType.strings(type.getLexicalPattern()).stream()
                .map(Patterns::comparable)
                .toList();
    }

    private static List<String> dropped(ValueType before, ValueType after) {
        return ValueType.strings(before.definition().getLexicalEnumeration()).stream()
                .filter(value -> after.check(value) == null)
                .toList();
    }

    private static boolean sameKind(XSSimpleTypeDefinition outer, XSSimpleTypeDefinition inner) {
        if (outer.getVariety() == VARIETY_LIST && inner.getVariety() == VARIETY_LIST) {
            return admitsAll(new ValueType(outer.getItemType()), new ValueType(inner.getItemType()));
        }
        if (outer.getVariety() != VARIETY_ATOMIC || inner.getVariety() != VARIETY_ATOMIC) {
            return false;
        }
        String wide = outer.getPrimitiveType().getName();
        String narrow = inner.getPrimitiveType().getName();
        return wide.equals(narrow)
                || (wide.equals("double") && narrow.equals("float"))
                || (Set.of("double", "float").contains(wide) && narrow.equals("decimal"));
    }

    /** Whether the inner bound on one side, -1 for below and 1 for above, does not pass the outer one. */
    private static boolean within(
            XSSimpleTypeDefinition outer, XSSimpleTypeDefinition inner, short inclusive, short exclusive, int side) {
        for (short facet : new short[] {inclusive, exclusive}) {
            if (outer.isDefinedFacet(facet)
                    && Stream.of(inclusive, exclusive)
                            .filter(inner::isDefinedFacet)
                            .noneMatch(own -> {
                                Integer order =
                                        order(inner.getLexicalFacetValue(own), outer.getLexicalFacetValue(facet));
                                return order != null
                                        && (order * side < 0
                                                || (order == 0 && (facet == inclusive || own == exclusive)));
                            })) {
                return false;
            }
        }
        return true;
    }

    /** As a comparator does, for two numbers or two instants; null where they have no order. */
    static @Nullable Integer order(String left, String right) {
        if (left.equals(right)) {
            return 0;
        }
        try {
            return new BigDecimal(left).compareTo(new BigDecimal(right));
        } catch (NumberFormatException notNumbers) {
            Instant first = Times.parse(left);
            Instant second = Times.parse(right);
            return first == null || second == null ? null : Integer.signum(first.compareTo(second));
        }
    }

    private static boolean noFewer(XSSimpleTypeDefinition outer, XSSimpleTypeDefinition inner, short... facets) {
        return count(outer, Long.MAX_VALUE, facets) >= count(inner, Long.MAX_VALUE, facets);
    }

    private static long count(XSSimpleTypeDefinition type, long otherwise, short... facets) {
        for (short facet : facets) {
            if (type.isDefinedFacet(facet)) {
                return Long.parseLong(type.getLexicalFacetValue(facet));
            }
        }
        return otherwise;
    }

    private static Stream<ValueType> members(XSSimpleTypeDefinition union) {
        return ((List<?>) union.getMemberTypes())
                .stream().map(member -> new ValueType((XSSimpleTypeDefinition) member));
    }
}
