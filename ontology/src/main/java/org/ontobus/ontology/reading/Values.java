package org.ontobus.ontology.reading;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.constraints.Declaration;
import org.ontobus.ontology.constraints.ValueType;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.events.Life;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Text;
import org.ontobus.ontology.syntax.Times;
import org.ontobus.ontology.types.Member;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.Shape;

/** Gives text its datatype, by the source's schema and then by the shared ontology. */
final class Values {
    private final Reading reading;

    Values(Reading reading) {
        this.reading = reading;
    }

    /** A value of a declared element or attribute. */
    Field declared(Property property, Field.Role role, Declaration declaration, ValueType type, String text, int line) {
        String fallback = declaration.fallback();
        if (fallback != null && text.isEmpty() && !declaration.attribute()) {
            Field given = typed(property, role, type, fallback, line);
            // Filters answer as they would on the source, where the element is empty.
            return new Field(property, role, given.datatype(), given.lexical(), "", List.of(), line);
        }
        Field field = typed(property, role, type, text, line);
        if (declaration.fixed() && fallback != null && !isSameValue(field, fallback)) {
            reading.violation(
                    Problem.of(Code.BAD_VALUE, "the value is fixed")
                            .withFound(text)
                            .withAllowed(fallback),
                    line);
        }
        return field;
    }

    /** Holds a value to its property's range; failing one, types untyped text as other sources type it, if it fits. */
    Field shared(Field field, Shape shape, int line) {
        Datatype datatype = field.datatype();
        ValueType range = field.property().facts().range();
        if (range != null) {
            return inRange(field, range, line);
        }
        if (field.property().lifePart() != null && !field.isNode()) {
            return ofLife(field);
        }
        Shape.Demand demand = shape.demanded(field.property());
        if (demand != null) {
            return asDemanded(asListed(field, demand.listed()), demand.datatypes());
        }
        Member member = datatype.kind() == Datatype.Kind.UNTYPED ? shape.member(field.property()) : null;
        for (ValueType hint : member == null ? List.<ValueType>of() : member.valueTypes()) {
            // The source's facets do not bind this value, only its datatype says what the text means.
            ValueType plain = ValueType.builtIn(hint.datatype().iri());
            if (plain != null && plain.check(field.trimmed()) != null) {
                return Field.value(
                        field.property(),
                        field.role(),
                        plain.datatype(),
                        plain.keepsWhitespace() ? field.lexical() : field.trimmed(),
                        line);
            }
        }
        return field;
    }

    /** Text becomes the dateTime or the link that it spells, so that every syntax gives the same graph. */
    private static Field ofLife(Field field) {
        Datatype.Kind kind = field.datatype().kind();
        if (kind != Datatype.Kind.UNTYPED
                && kind != Datatype.Kind.STRING
                && !field.datatype().iri().equals(Names.XSD_TYPES + "anyURI")) {
            return field;
        }
        boolean time = field.property().lifePart() == Property.LifePart.EXPIRES;
        String text = time ? Times.asDateTime(field.trimmed()) : Life.idIn(field);
        return text == null || (time && ValueType.DATE_TIME.check(text) == null)
                ? field
                : Field.value(
                        field.property(), field.role(), time ? Datatype.DATE_TIME : Datatype.LINK, text, field.line());
    }

    /** Layout around a listed word is no part of it, just as with an XSD's enumeration. */
    private static Field asListed(Field field, Set<String> listed) {
        return field.lexical().length() != field.trimmed().length()
                        && !field.trimmed().isEmpty()
                        && listed.contains(field.trimmed())
                        && !listed.contains(field.lexical())
                ? Field.value(field.property(), field.role(), field.datatype(), field.trimmed(), field.line())
                : field;
    }

    /** Gives text or a number a datatype that a shape demands, if it spells a value of one. The shape judges the rest. */
    private static Field asDemanded(Field field, List<ValueType> demanded) {
        Datatype datatype = field.datatype();
        boolean text = (datatype.kind() == Datatype.Kind.STRING || datatype.isPlain())
                && datatype.language().isEmpty();
        if ((!text && !datatype.isNumber())
                || demanded.stream().anyMatch(type -> type.datatype().iri().equals(datatype.iri()))) {
            return field;
        }
        for (ValueType type : demanded) {
            String lexical =
                    type.keepsWhitespace() ? field.lexical() : lexicalFor(type, datatype, Text.trim(field.lexical()));
            if ((text || type.datatype().isNumber()) && type.check(lexical) != null) {
                return Field.value(field.property(), field.role(), type.datatype(), lexical, field.line());
            }
        }
        return field;
    }

    /** The fields, each followed by its copies under the superproperties that do not have that value yet. */
    List<Field> withInferred(List<Field> fields, Shape shape, int line) {
        boolean any = false;
        for (Field field : fields) {
            any |= !field.property().facts().ancestors().isEmpty();
        }
        if (!any) {
            return fields;
        }
        Set<List<Object>> stated = new HashSet<>();
        fields.forEach(field -> stated.add(
                List.of(field.property(), field.lexical(), field.datatype().language())));
        List<Field> all = new ArrayList<>();
        for (Field field : fields) {
            all.add(field);
            for (Property ancestor : field.property().facts().ancestors()) {
                if (stated.add(List.of(
                                ancestor, field.lexical(), field.datatype().language()))
                        || (field.isNode() && field.lexical().isEmpty())) {
                    all.add(inferred(field, ancestor, shape, line));
                }
            }
        }
        return all;
    }

    Field typed(Property property, Field.Role role, ValueType type, String text, int line) {
        String trimmed = Text.trim(text);
        String lexical = type.keepsWhitespace() ? text : trimmed;
        Datatype datatype = type.check(lexical);
        if (datatype == null && trimmed.length() < text.length()) {
            lexical = type.keepsWhitespace() || type.datatype().kind() != Datatype.Kind.STRING ? trimmed : text;
            datatype = type.check(lexical);
            if (datatype != null && type.keepsWhitespace()) {
                reading.irregular(
                        Problem.of(Code.BAD_VALUE, "the value is allowed only without the whitespace around it")
                                .withFound(text),
                        line);
            }
        }
        if (datatype == null && type.isDate() && ValueType.DATE_TIME.check(lexical) != null) {
            reading.irregular(
                    Problem.of(Code.DATE_TIME_FOR_DATE, "a dateTime stands where the schema has a date")
                            .withFound(lexical),
                    line);
            datatype = Datatype.DATE_TIME;
        }
        if (datatype == null) {
            reading.violation(
                    Problem.of(Code.BAD_VALUE, "the value is not allowed")
                            .withFound(Text.trim(text))
                            .withAllowed(type.toString()),
                    line);
            return Field.value(property, role, Datatype.UNTYPED, text, line);
        }
        return Field.value(property, role, datatype, lexical, line);
    }

    /** JSON-LD hands over every fraction as a double, in a notation that only doubles allow. */
    static String lexicalFor(ValueType type, Datatype stated, String lexical) {
        Datatype.Kind wanted = type.datatype().kind();
        boolean exact = wanted == Datatype.Kind.DECIMAL || wanted == Datatype.Kind.INTEGER;
        if (exact && stated.isNumber() && lexical.matches("-?\\d\\.\\d{1,20}E-?\\d{1,3}")) {
            return new BigDecimal(lexical).stripTrailingZeros().toPlainString();
        }
        return lexical;
    }

    private Field inferred(Field field, Property ancestor, Shape shape, int line) {
        Field copy = new Field(
                ancestor,
                Field.Role.INFERRED,
                field.datatype(),
                field.lexical(),
                field.trimmed(),
                field.children(),
                line);
        // A range is inherited, so the value has already been held to it.
        return ancestor.facts().range() == null ? shared(copy, shape, line) : copy;
    }

    private Field inRange(Field field, ValueType range, int line) {
        Datatype datatype = field.datatype();
        boolean tagged = !datatype.language().isEmpty();
        if (field.isNode()
                || datatype.kind() == Datatype.Kind.NIL
                || datatype.equals(range.datatype())
                || (tagged && range.datatype().isPlain())) {
            return field;
        }
        return typed(field.property(), field.role(), range, lexicalFor(range, datatype, field.lexical()), line);
    }

    private static boolean isSameValue(Field field, String other) {
        return Identities.byValue(field)
                .equals(Identities.byValue(Field.value(field.property(), field.role(), field.datatype(), other, 0)));
    }
}
