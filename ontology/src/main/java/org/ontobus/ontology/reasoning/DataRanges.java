package org.ontobus.ontology.reasoning;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.apache.xerces.impl.xpath.regex.RegularExpression;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.constraints.ValueType;
import org.ontobus.ontology.events.EventNodes;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.owl.Concept;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.syntax.Text;
import org.ontobus.ontology.syntax.Times;
import org.ontobus.ontology.types.Property;

/**
 * Tests literals against OWL data ranges. Sources type the same number in many ways, so all numbers compare by value,
 * and plain text counts as what it spells.
 */
final class DataRanges {
    private static final Pattern NUMBER =
            Pattern.compile("[-+]?(\\d{1,400}(\\.\\d{0,400})?|\\.\\d{1,400})([eE][-+]?\\d{1,3})?");
    private static final BigDecimal INFINITY = BigDecimal.ONE.scaleByPowerOfTen(2000);
    private static final BigDecimal TINY = BigDecimal.ONE.scaleByPowerOfTen(-30);

    private DataRanges() {}

    static Predicate<Field> test(Concept range) {
        List<Predicate<Field>> parts =
                range.parts().stream().map(DataRanges::test).toList();
        if (range instanceof Concept.All) {
            return parts.stream().reduce(Predicate::and).orElse(value -> true);
        } else if (range instanceof Concept.Any) {
            return parts.stream().reduce(Predicate::or).orElse(value -> false);
        } else if (range instanceof Concept.Not) {
            return isUnderstood(range) ? parts.get(0).negate() : value -> false;
        } else if (range instanceof Concept.OneOf listed) {
            List<Predicate<Field>> each = listed.terms().stream()
                    .filter(Node::isLiteral)
                    .map(DataRanges::equalTo)
                    .toList();
            return value -> each.stream().anyMatch(test -> test.test(value));
        } else if (range instanceof Concept.Typed typed) {
            return ofType(typed.datatype());
        }
        return range instanceof Concept.Facet facet ? within(facet) : value -> false;
    }

    static boolean isUnderstood(Concept range) {
        return !(range instanceof Concept.Opaque) && range.parts().stream().allMatch(DataRanges::isUnderstood);
    }

    /** Whether it is certain that no literal is in the range. Only values at and around its bounds need to be tried. */
    static boolean isEmpty(Concept range) {
        List<Field> samples = new ArrayList<>();
        boolean listed = range.conjuncts().anyMatch(part -> part instanceof Concept.OneOf);
        return (addSamples(range, samples) || listed)
                && isUnderstood(range)
                && samples.stream().noneMatch(test(range));
    }

    /** False if samples cannot cover the range, as with a pattern. */
    private static boolean addSamples(Concept range, List<Field> samples) {
        boolean covered = true;
        if (range instanceof Concept.OneOf listed) {
            listed.terms().stream()
                    .filter(Node::isLiteral)
                    .forEach(term -> addAround(EventNodes.field(Property.VALUE, term), samples));
        } else if (range instanceof Concept.Facet facet) {
            covered = facet.name().endsWith("clusive");
            addAround(EventNodes.field(Property.VALUE, facet.bound()), samples);
        } else if (range instanceof Concept.Typed typed) {
            Datatype datatype = Datatype.of(typed.datatype());
            covered = datatype.kind() != Datatype.Kind.STRING || datatype.isPlain();
            Stream.of("0", "1e3", "-1e3", "1e5", "-1e5", "1e10", "-1e10", "1e20", "-1e20")
                    .forEach(number -> addAround(literal("double", number), samples));
            samples.addAll(List.of(
                    literal("boolean", "true"),
                    literal("boolean", "false"),
                    literal("string", "\u0001"),
                    literal("dateTime", "2000-01-01T00:00:00Z"),
                    literal("date", "2000-01-01")));
        }
        for (Concept part : range.parts()) {
            covered &= addSamples(part, samples);
        }
        return covered;
    }

    private static void addAround(Field value, List<Field> samples) {
        BigDecimal number = number(value);
        Instant time = time(value);
        samples.add(value);
        if (number != null) {
            BigDecimal whole = number.setScale(0, java.math.RoundingMode.FLOOR);
            Stream.of(
                            number.add(TINY),
                            number.subtract(TINY),
                            whole,
                            whole.add(BigDecimal.ONE),
                            whole.subtract(BigDecimal.ONE))
                    .forEach(near -> samples.add(literal("decimal", near.toPlainString())));
        } else if (time != null) {
            Stream.of(time.plusNanos(1), time, time.minusNanos(1))
                    .forEach(near -> samples.add(literal("dateTime", near.toString())));
            Stream.of(-1, 0, 1)
                    .map(days -> time.plusSeconds(days * 86_400L).toString())
                    .forEach(near -> samples.add(literal("date", near.substring(0, near.indexOf('T')))));
        }
    }

    private static Field literal(String datatype, String text) {
        return Field.value(Property.VALUE, Field.Role.TEXT, Datatype.of(Names.XSD_TYPES + datatype), text, 0);
    }

    private static Predicate<Field> equalTo(Node term) {
        Field wanted = EventNodes.field(Property.VALUE, term);
        Datatype datatype = wanted.datatype();
        if (datatype.isNumber() || datatype.kind() == Datatype.Kind.TIME) {
            return compared(wanted, order -> order == 0);
        } else if (datatype.kind() == Datatype.Kind.BOOLEAN) {
            return value -> (value.datatype().kind() == Datatype.Kind.BOOLEAN
                            || value.datatype().isPlain())
                    && isSameTruth(wanted, value);
        }
        // Plain text counts as what it spells on this side too, but two texts are the same only letter for letter.
        Predicate<Field> sameValue = compared(wanted, order -> order == 0);
        return value -> isText(value)
                ? value.datatype().language().equalsIgnoreCase(datatype.language())
                        && text(value).equals(wanted.trimmed())
                : datatype.isPlain()
                        && (value.datatype().kind() == Datatype.Kind.BOOLEAN
                                ? isSameTruth(wanted, value)
                                : sameValue.test(value));
    }

    private static boolean isSameTruth(Field one, Field other) {
        return Stream.of(Set.of("true", "1"), Set.of("false", "0"))
                .anyMatch(spellings -> spellings.contains(text(one)) && spellings.contains(text(other)));
    }

    private static Predicate<Field> ofType(String iri) {
        String name = Statements.shortName(iri);
        ValueType type = ValueType.builtIn(iri);
        Datatype.Kind kind = Datatype.of(iri).kind();
        if (name.equals("rdfs:Literal")) {
            return value -> true;
        } else if (name.equals("rdf:PlainLiteral")) {
            return DataRanges::isText;
        } else if (kind == Datatype.Kind.DECIMAL
                || kind == Datatype.Kind.FLOATING
                || name.equals("owl:real")
                || name.equals("owl:rational")) {
            return value -> number(value) != null;
        } else if (type == null) {
            return value -> value.datatype().iri().equals(iri);
        } else if (kind == Datatype.Kind.INTEGER) {
            return value -> {
                BigDecimal number = number(value);
                return number != null
                        && number.compareTo(INFINITY) < 0
                        && number.compareTo(INFINITY.negate()) > 0
                        && type.check(number.stripTrailingZeros().toPlainString()) != null;
            };
        }
        return value -> (value.datatype().kind() == kind || value.datatype().isPlain())
                && value.datatype().language().isEmpty()
                && type.check(text(value)) != null;
    }

    private static Predicate<Field> within(Concept.Facet facet) {
        Field bound = EventNodes.field(Property.VALUE, facet.bound());
        return switch (facet.name()) {
            case "minInclusive" -> compared(bound, order -> order >= 0);
            case "minExclusive" -> compared(bound, order -> order > 0);
            case "maxInclusive" -> compared(bound, order -> order <= 0);
            case "maxExclusive" -> compared(bound, order -> order < 0);
            case "pattern" -> {
                RegularExpression pattern = new RegularExpression(bound.lexical(), "X");
                yield value -> pattern.matches(text(value));
            }
            case "langRange" ->
                value -> org.apache.jena.sparql.expr.nodevalue.NodeFunctions.langMatches(
                        value.datatype().language(), bound.trimmed());
            default -> {
                int limit = Integer.parseInt(bound.trimmed());
                int least = facet.name().equals("maxLength") ? 0 : limit;
                int most = facet.name().equals("minLength") ? Integer.MAX_VALUE : limit;
                yield value -> {
                    int length = text(value).codePointCount(0, text(value).length());
                    return length >= least && length <= most;
                };
            }
        };
    }

    private static Predicate<Field> compared(Field bound, java.util.function.IntPredicate wanted) {
        BigDecimal number = number(bound);
        Instant time = time(bound);
        return value -> {
            if (number != null) {
                BigDecimal found = number(value);
                return found != null && wanted.test(found.compareTo(number));
            }
            Instant found = time(value);
            return found != null && time != null && wanted.test(found.compareTo(time));
        };
    }

    private static @Nullable BigDecimal number(Field value) {
        String text = text(value);
        if (value.datatype().kind() == Datatype.Kind.FLOATING && text.endsWith("INF")) {
            return text.startsWith("-") ? INFINITY.negate() : INFINITY;
        }
        return (value.datatype().isNumber() || value.datatype().isPlain())
                        && NUMBER.matcher(text).matches()
                ? new BigDecimal(text)
                : null;
    }

    private static @Nullable Instant time(Field value) {
        return value.datatype().kind() == Datatype.Kind.TIME || value.datatype().isPlain()
                ? Times.parse(text(value))
                : null;
    }

    private static boolean isText(Field value) {
        return value.datatype().kind() == Datatype.Kind.STRING
                || value.datatype().isPlain();
    }

    /** An empty element has its schema's default for a value, though filters see it empty. */
    private static String text(Field value) {
        return value.trimmed().isEmpty() ? Text.trim(value.lexical()) : value.trimmed();
    }
}
