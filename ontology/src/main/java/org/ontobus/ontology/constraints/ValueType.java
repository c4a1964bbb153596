package org.ontobus.ontology.constraints;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import org.apache.xerces.impl.dv.InvalidDatatypeValueException;
import org.apache.xerces.impl.dv.SchemaDVFactory;
import org.apache.xerces.impl.dv.ValidatedInfo;
import org.apache.xerces.impl.dv.XSSimpleType;
import org.apache.xerces.impl.validation.ValidationState;
import org.apache.xerces.xs.StringList;
import org.apache.xerces.xs.XSSimpleTypeDefinition;
import org.apache.xerces.xs.XSTypeDefinition;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.syntax.Names;

/** A datatype with its facets, checked by Xerces. Safe for any thread. */
public final class ValueType {
    /** These mean nothing outside their document, and RDF has no such datatypes. */
    private static final Set<String> READ_AS_STRING =
            Set.of("anySimpleType", "QName", "NOTATION", "ID", "IDREF", "ENTITY");

    private static final ValidationState NO_DOCUMENT = noDocument();
    private static final Map<String, ValueType> BUILT_IN = new ConcurrentHashMap<>();

    public static final ValueType DATE_TIME = requireNonNull(builtIn(Datatype.DATE_TIME.iri()));
    public static final ValueType DATE = requireNonNull(builtIn(Datatype.DATE.iri()));

    private final XSSimpleType definition;
    private final Datatype datatype;

    private final boolean acceptsAll;
    private final boolean preserves;
    private final Predicate<String> certainlyValid;
    private final boolean date;

    public ValueType(XSSimpleTypeDefinition definition) {
        this.definition = (XSSimpleType) definition;
        this.datatype = datatypeOf(definition);
        // Another facet may rule out a listed value.
        Set<String> enumeration = strings(definition.getLexicalEnumeration()).stream()
                .filter(value -> validated(value) != null)
                .collect(Collectors.toUnmodifiableSet());
        String base = builtInName(definition);
        boolean unrestricted = (definition.getDefinedFacets() & ~XSSimpleTypeDefinition.FACET_WHITESPACE) == 0;
        this.acceptsAll = isNotChecked(definition) || (base.equals("string") && unrestricted);
        this.preserves = acceptsAll
                || (base.equals("string")
                        && "preserve".equals(definition.getLexicalFacetValue(XSSimpleTypeDefinition.FACET_WHITESPACE)));
        this.certainlyValid = !definition.isDefinedFacet(XSSimpleTypeDefinition.FACET_ENUMERATION)
                ? PlainValues.test(definition, builtInBase(definition), datatype)
                : enumeration::contains;
        this.date = base.equals("date");
    }

    /** The XSD 1.0 datatype with this IRI, if there is one. */
    public static @Nullable ValueType builtIn(String iri) {
        if (!iri.startsWith(Names.XSD_TYPES)) {
            return null;
        }
        return BUILT_IN.computeIfAbsent(iri.replace("dateTimeStamp", "dateTime"), known -> {
            XSSimpleType type = SchemaDVFactory.getInstance().getBuiltInType(known.substring(Names.XSD_TYPES.length()));
            return type == null ? null : new ValueType(type);
        });
    }

    public Datatype datatype() {
        return datatype;
    }

    public boolean isList() {
        return definition.getVariety() == XSSimpleTypeDefinition.VARIETY_LIST;
    }

    /** Its variety and facets. */
    public XSSimpleTypeDefinition definition() {
        return definition;
    }

    /** Whether all its values have the one {@link #datatype}, as those of a union do not. */
    public boolean isUniform() {
        return definition.getVariety() != XSSimpleTypeDefinition.VARIETY_UNION;
    }

    /** The only values that it allows, in the schema's order; empty if it does not list them. */
    public List<String> enumeration() {
        return strings(definition.getLexicalEnumeration());
    }

    /** The text of its lower bounds, or of its upper ones, whether or not they are inclusive. */
    public Stream<String> bounds(boolean lower) {
        return Stream.of(
                        lower ? XSSimpleTypeDefinition.FACET_MININCLUSIVE : XSSimpleTypeDefinition.FACET_MAXINCLUSIVE,
                        lower ? XSSimpleTypeDefinition.FACET_MINEXCLUSIVE : XSSimpleTypeDefinition.FACET_MAXEXCLUSIVE)
                .filter(definition::isDefinedFacet)
                .map(definition::getLexicalFacetValue);
    }

    public boolean isDate() {
        return date;
    }

    /** Whether whitespace around a value is part of it. */
    public boolean keepsWhitespace() {
        return preserves;
    }

    /** Whether any text is a value. */
    public boolean acceptsAll() {
        return acceptsAll;
    }

    /** Whether the type's values are kept as text and not looked at. Names need their document to be understood. */
    public static boolean isNotChecked(XSSimpleTypeDefinition type) {
        return type.getVariety() == XSSimpleTypeDefinition.VARIETY_ABSENT
                || Set.of("QName", "NOTATION").contains(builtInName(type));
    }

    /** The datatype that the text has under this type, which for a union depends on the text; null if it is invalid. */
    public @Nullable Datatype check(String text) {
        if (acceptsAll || certainlyValid.test(text)) {
            return datatype;
        }
        if (date && text.indexOf('T') >= 0) {
            return null;
        }
        ValidatedInfo valid = validated(text);
        if (valid == null) {
            return null;
        }
        boolean union = definition.getVariety() == XSSimpleTypeDefinition.VARIETY_UNION;
        return union && valid.memberType != null ? datatypeOf(valid.memberType) : datatype;
    }

    private @Nullable ValidatedInfo validated(String text) {
        try {
            ValidatedInfo valid = new ValidatedInfo();
            definition.validate(text, NO_DOCUMENT, valid);
            return valid;
        } catch (InvalidDatatypeValueException e) {
            return null;
        }
    }

    /** What is allowed, in words. */
    @Override
    public String toString() {
        return describe(definition);
    }

    private static String describe(XSSimpleTypeDefinition type) {
        List<String> values = strings(type.getLexicalEnumeration());
        if (!values.isEmpty()) {
            String listed = values.stream().limit(30).collect(joining(", "));
            return values.size() > 30 ? listed + " and " + (values.size() - 30) + " more" : listed;
        }
        StringJoiner words = new StringJoiner(", ");
        switch (type.getVariety()) {
            case XSSimpleTypeDefinition.VARIETY_LIST -> words.add("a list of " + describe(type.getItemType()));
            case XSSimpleTypeDefinition.VARIETY_UNION ->
                words.add(((List<?>) type.getMemberTypes())
                        .stream()
                                .map(member -> describe((XSSimpleTypeDefinition) member))
                                .collect(joining(" or ")));
            default -> words.add("xsd:" + builtInName(type));
        }
        XSSimpleTypeDefinition base = builtInBase(type);
        facet(words, type, base, XSSimpleTypeDefinition.FACET_MININCLUSIVE, "at least %s");
        facet(words, type, base, XSSimpleTypeDefinition.FACET_MINEXCLUSIVE, "above %s");
        facet(words, type, base, XSSimpleTypeDefinition.FACET_MAXINCLUSIVE, "at most %s");
        facet(words, type, base, XSSimpleTypeDefinition.FACET_MAXEXCLUSIVE, "below %s");
        facet(words, type, base, XSSimpleTypeDefinition.FACET_LENGTH, "of length %s");
        facet(words, type, base, XSSimpleTypeDefinition.FACET_MINLENGTH, "of length %s or more");
        facet(words, type, base, XSSimpleTypeDefinition.FACET_MAXLENGTH, "of length %s or less");
        facet(words, type, base, XSSimpleTypeDefinition.FACET_TOTALDIGITS, "of up to %s digits");
        facet(words, type, base, XSSimpleTypeDefinition.FACET_FRACTIONDIGITS, "of up to %s decimals");
        strings(type.getLexicalPattern()).stream()
                .filter(pattern -> !strings(base.getLexicalPattern()).contains(pattern))
                .forEach(pattern -> words.add("matching " + pattern));
        return words.toString();
    }

    private static void facet(
            StringJoiner words, XSSimpleTypeDefinition type, XSSimpleTypeDefinition base, short facet, String wording) {
        String value = type.isDefinedFacet(facet) ? type.getLexicalFacetValue(facet) : null;
        if (value != null && !(base.isDefinedFacet(facet) && value.equals(base.getLexicalFacetValue(facet)))) {
            // Xerces gives floats in their canonical form, where 25 is 2.5E1.
            String plain = value.matches("-?\\d\\.\\d+E-?\\d")
                    ? new BigDecimal(value).stripTrailingZeros().toPlainString()
                    : value;
            words.add(wording.replace("%s", plain));
        }
    }

    /** The datatype that the type's values have in RDF. */
    public static Datatype datatypeOf(XSSimpleTypeDefinition type) {
        String name = builtInName(type);
        boolean atomic = type.getVariety() == XSSimpleTypeDefinition.VARIETY_ATOMIC;
        return atomic && !READ_AS_STRING.contains(name) ? Datatype.of(Names.XSD_TYPES + name) : Datatype.STRING;
    }

    private static String builtInName(XSSimpleTypeDefinition type) {
        return builtInBase(type).getName();
    }

    /** The nearest built-in type that it derives from. */
    public static XSSimpleTypeDefinition builtInBase(XSSimpleTypeDefinition type) {
        XSTypeDefinition base = type;
        while ((base.getAnonymous() || !XMLConstants.W3C_XML_SCHEMA_NS_URI.equals(base.getNamespace()))
                && base.getBaseType() instanceof XSSimpleTypeDefinition) {
            base = base.getBaseType();
        }
        return (XSSimpleTypeDefinition) base;
    }

    public static List<String> strings(StringList list) {
        return IntStream.range(0, list.getLength()).mapToObj(list::item).toList();
    }

    private static ValidationState noDocument() {
        ValidationState state = new ValidationState();
        state.setExtraChecking(false);
        return state;
    }
}
