package org.ontobus.ontology.sources;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.Vector;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.xerces.impl.dv.InvalidDatatypeFacetException;
import org.apache.xerces.impl.dv.SchemaDVFactory;
import org.apache.xerces.impl.dv.XSFacets;
import org.apache.xerces.impl.dv.XSSimpleType;
import org.apache.xerces.impl.validation.ValidationState;
import org.apache.xerces.impl.xs.util.XSObjectListImpl;
import org.apache.xerces.xs.XSSimpleTypeDefinition;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.constraints.ValueType;
import org.ontobus.ontology.problems.Spelling;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Stated;

/** Makes the simple type that a shape describes, so that its values are checked exactly as an XSD's are. */
final class ValueShapeReader {
    private static final String[] KINDS = {"sh:datatype", "ob:xmlType", "ob:listOf"};
    private static final String[] FACETS = Stream.concat(
                    Stream.of("sh:in", "sh:pattern"), Stream.of(Facet.values()).map(facet -> facet.term))
            .toArray(String[]::new);

    private final SchemaDVFactory factory = SchemaDVFactory.getInstance();
    private final Map<Description.Key, XSSimpleType> known = new HashMap<>();
    private final Set<Description.Key> open = new HashSet<>();

    /** Whether the shape says anything of a literal. */
    static boolean describesValue(Description shape) {
        return leadsTo(shape, each -> each.has(KINDS) || each.has(FACETS), new HashSet<>());
    }

    private static boolean leadsTo(Description shape, Predicate<Description> test, Set<Description.Key> seen) {
        return seen.add(shape.key())
                && (test.test(shape)
                        || Stream.concat(
                                        shape.peek("sh:node").stream(),
                                        shape.peek("sh:or", "sh:xone").stream().flatMap(or -> shape.items(or).stream()))
                                .map(shape::follow)
                                .anyMatch(next -> !next.has("sh:path") && leadsTo(next, test, seen)));
    }

    /** A shape that says nothing but what its value is. */
    XSSimpleType whole(Description shape) {
        XSSimpleType type = known.get(shape.key());
        if (type == null) {
            type = read(shape, null);
            shape.finish();
            known.put(shape.key(), type);
        }
        return type;
    }

    /** {@code around} is the type to restrict if the shape names none. */
    XSSimpleType read(Description shape, @Nullable XSSimpleType around) {
        if (!open.add(shape.key())) {
            throw Description.mistake(shape.origin, "the shape is defined by itself");
        }
        try {
            List<Description> further = new ArrayList<>();
            XSSimpleType type = base(shape, further);
            type = type != null ? type : around != null ? around : implied(shape);
            for (Description restriction : further) {
                type = read(restriction, type);
                restriction.finish();
            }
            return restrict(type, shape);
        } finally {
            open.remove(shape.key());
        }
    }

    /** The type that the shape starts from, if it says; the shapes that only add facets go to {@code further}. */
    private @Nullable XSSimpleType base(Description shape, List<Description> further) {
        Stated source = shape.one("ob:xmlType", "ob:listOf", "sh:or");
        XSSimpleType type = source == null ? null : constructed(shape, source);
        for (Stated link : shape.all("sh:node")) {
            Description other = shape.follow(link);
            if (other.has("sh:property", "ob:part")) {
                throw Description.mistake(
                        link, "sh:node names a shape with properties, but the rest describes a plain value");
            } else if (!leadsTo(other, each -> each.has(KINDS), new HashSet<>())) {
                further.add(other);
            } else if (source != null) {
                throw Description.mistake(
                        link, "the value already has a type, from " + source.predicate() + " on line " + source.line());
            } else {
                source = link;
                type = whole(other);
            }
        }
        Stated datatype = shape.one("sh:datatype");
        if (datatype == null) {
            return type;
        }
        XSSimpleType stated = builtIn(datatype);
        if (source == null || type == null) {
            return stated;
        }
        if (!ValueType.datatypeOf(type).equals(ValueType.datatypeOf(stated))) {
            throw Description.mistake(
                    datatype,
                    "sh:datatype contradicts " + source.predicate() + ", which gives xsd:"
                            + Names.localName(ValueType.datatypeOf(type).iri()) + "; change or remove that too");
        }
        return type;
    }

    private XSSimpleType constructed(Description shape, Stated source) {
        if (source.predicate().equals("ob:xmlType")) {
            return builtIn(source);
        }
        if (source.predicate().equals("ob:listOf")) {
            XSSimpleType item = whole(shape.follow(source));
            if (item.getVariety() == XSSimpleTypeDefinition.VARIETY_LIST) {
                throw Description.mistake(source, "the items of a list cannot be lists");
            }
            return factory.createTypeList(null, null, (short) 0, item, XSObjectListImpl.EMPTY_LIST);
        }
        XSSimpleType[] members = shape.items(source).stream()
                .map(member -> whole(shape.follow(member)))
                .toArray(XSSimpleType[]::new);
        if (members.length == 0) {
            throw Description.badValue(source, "one shape or more");
        }
        return factory.createTypeUnion(null, null, (short) 0, members, XSObjectListImpl.EMPTY_LIST);
    }

    private XSSimpleType builtIn(Stated statement) {
        String iri = statement.object().isURI() ? statement.text() : "";
        XSSimpleType type = iri.startsWith(Names.XSD_TYPES)
                ? factory.getBuiltInType(iri.substring(Names.XSD_TYPES.length()))
                : null;
        if (type == null) {
            Object[] all = new Object[factory.getBuiltInTypes().getLength()];
            factory.getBuiltInTypes().getValues(all, 0);
            throw Description.badValue(
                    statement,
                    Spelling.nearest(
                            "xsd:" + Names.localName(iri),
                            Stream.of(all)
                                    .map(each -> "xsd:" + ((XSSimpleType) each).getName())
                                    .toList()));
        }
        return type;
    }

    /** With no datatype, a bound says that the value is a number, or of the bound's own type. */
    private XSSimpleType implied(Description shape) {
        String name = Stream.of(Facet.values())
                .filter(Facet::isBound)
                .flatMap(facet -> shape.peek(facet.term).stream())
                .filter(bound -> bound.object().isLiteral())
                .map(bound -> Datatype.of(bound.object().getLiteralDatatypeURI()))
                .map(datatype -> datatype.isNumber() ? "double" : Names.localName(datatype.iri()))
                .findFirst()
                .orElse("string");
        return Objects.requireNonNullElse(factory.getBuiltInType(name), factory.getBuiltInType("string"));
    }

    private XSSimpleType restrict(XSSimpleType base, Description shape) {
        List<Stated> facets = Stream.of(FACETS)
                .flatMap(term -> Stream.ofNullable(shape.one(term)))
                .toList();
        if (facets.isEmpty()) {
            return base;
        }
        // The facets are applied together, as one restriction's are; each alone first, to find the line of a wrong one.
        if (facets.size() > 1) {
            facets.forEach(facet -> restrict(base, List.of(facet), shape));
        }
        return restrict(base, facets, shape);
    }

    private XSSimpleType restrict(XSSimpleType base, List<Stated> statements, Description shape) {
        Stated last = statements.get(statements.size() - 1);
        XSSimpleType type = factory.createTypeRestriction(null, null, (short) 0, base, XSObjectListImpl.EMPTY_LIST);
        try {
            if (ValueType.isNotChecked(base)) {
                throw new IllegalArgumentException(
                        "xsd:" + ValueType.builtInBase(base).getName() + " takes no facets here");
            }
            XSFacets facets = new XSFacets();
            int present = 0;
            for (Stated statement : statements) {
                present |= set(facets, statement, base, shape);
            }
            type.applyFacets(facets, (short) present, (short) 0, new ValidationState());
            return type;
        } catch (InvalidDatatypeFacetException | IllegalArgumentException e) {
            throw Description.mistake(
                    last,
                    last.predicate() + " cannot be applied: "
                            + String.valueOf(e.getMessage())
                                    .replaceFirst("^[\\w.-]+: ", "")
                                    .replaceAll("In the definition of null, | (for|by) type '?null'?", ""));
        }
    }

    @SuppressWarnings("JdkObsolete") // Xerces asks for a Vector.
    private static short set(XSFacets facets, Stated statement, XSSimpleType base, Description shape) {
        if (statement.predicate().equals("sh:in")) {
            facets.enumeration = new Vector<>(shape.items(statement).stream()
                    .map(ValueShapeReader::lexical)
                    .toList());
            return XSSimpleTypeDefinition.FACET_ENUMERATION;
        }
        if (statement.predicate().equals("sh:pattern")) {
            facets.pattern = Patterns.toXsd(lexical(statement));
            if (facets.pattern == null) {
                throw new IllegalArgumentException("^ and $ may stand only at its ends");
            }
            return XSSimpleTypeDefinition.FACET_PATTERN;
        }
        Facet facet = Stream.of(Facet.values())
                .filter(each -> each.term.equals(statement.predicate()))
                .findFirst()
                .orElseThrow();
        if (!facet.appliesTo(base)) {
            throw new IllegalArgumentException(
                    "text has sh:minLength, sh:maxLength and ob:whiteSpace, and a list or a binary value ob:minSize and ob:maxSize");
        }
        facet.set(facets, statement.text());
        return facet.bit;
    }

    /** With its whitespace. */
    static String lexical(Stated statement) {
        if (statement.object().isBlank()) {
            throw Description.badValue(statement, "a literal");
        }
        return statement.object().isLiteral() ? statement.object().getLiteralLexicalForm() : statement.text();
    }
}
