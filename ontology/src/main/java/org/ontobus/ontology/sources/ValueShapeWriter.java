package org.ontobus.ontology.sources;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import org.apache.xerces.xs.XSAnnotation;
import org.apache.xerces.xs.XSMultiValueFacet;
import org.apache.xerces.xs.XSObjectList;
import org.apache.xerces.xs.XSSimpleTypeDefinition;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.constraints.ValueType;
import org.ontobus.ontology.sources.Layout.Atom;
import org.ontobus.ontology.sources.Layout.Block;
import org.ontobus.ontology.sources.Layout.Items;
import org.ontobus.ontology.sources.Layout.Term;
import org.ontobus.ontology.syntax.Names;

/** States simple types in SHACL, each with all the facets that it has beyond its built-in type. */
final class ValueShapeWriter {
    private static final Pattern PLAIN_NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?(E-?\\d)?");

    private final Prefixes prefixes;
    private final String fallbackStem;
    private final IdentityHashMap<XSSimpleTypeDefinition, Block> uses = new IdentityHashMap<>();
    private final StringBuilder named = new StringBuilder();

    /** {@code fallbackStem} names the types that have no namespace. */
    ValueShapeWriter(Prefixes prefixes, String fallbackStem) {
        this.prefixes = prefixes;
        this.fallbackStem = fallbackStem;
    }

    /** What a shape says of a value of this type. A named type with facets gets a shape of its own. */
    Block use(XSSimpleTypeDefinition type) {
        Block known = uses.get(type);
        if (known == null) {
            known = describe(type);
            if (!type.getAnonymous()
                    && !XMLConstants.W3C_XML_SCHEMA_NS_URI.equals(type.getNamespace())
                    && !isBare(type, known)) {
                known = declare(type, known);
            }
            uses.put(type, known);
        }
        return known;
    }

    /** The shapes of the named types that were used. */
    CharSequence named() {
        return named;
    }

    /** A value as RDF has it when an event holds it. */
    static String literal(@Nullable XSSimpleTypeDefinition type, String lexical) {
        return literal(type == null ? null : new ValueType(type).check(lexical), lexical);
    }

    private static String literal(@Nullable Datatype datatype, String lexical) {
        String name = datatype == null ? "string" : Names.localName(datatype.iri());
        boolean bare = switch (name) {
            case "integer" -> lexical.matches("[+-]?\\d+");
            case "decimal" -> lexical.matches("[+-]?\\d*\\.\\d+");
            case "boolean" -> lexical.matches("true|false");
            default -> false;
        };
        return bare ? lexical : Layout.quoted(lexical) + (name.equals("string") ? "" : "^^xsd:" + name);
    }

    private static boolean isBare(XSSimpleTypeDefinition type, Block description) {
        return description.size() == 1 && !isUnion(type);
    }

    private Block declare(XSSimpleTypeDefinition type, Block description) {
        String name = prefixes.mint(
                (type.getNamespace() == null ? fallbackStem : Names.stem(type.getNamespace())) + type.getName());
        Block shape = new Block()
                .add("a", "sh:NodeShape, ob:SourceShape")
                .addText("rdfs:comment", Documentation.of(type.getAnnotations()));
        Layout.subject(name, shape.addAll(description), named);
        return datatype(type).add("sh:node", name);
    }

    private static Block datatype(XSSimpleTypeDefinition type) {
        return isUnion(type)
                ? new Block()
                : new Block()
                        .add(
                                "sh:datatype",
                                "xsd:"
                                        + Names.localName(
                                                ValueType.datatypeOf(type).iri()));
    }

    private Block describe(XSSimpleTypeDefinition type) {
        XSSimpleTypeDefinition base = ValueType.builtInBase(type);
        Block shape = datatype(type);
        if (isUnion(type)) {
            shape.add(
                    "sh:or",
                    new Items(((List<?>) type.getMemberTypes())
                            .stream()
                                    .<Term>map(member -> use((XSSimpleTypeDefinition) member))
                                    .toList()));
        } else if (type.getVariety() != base.getVariety()) {
            shape.add("ob:listOf", use(type.getItemType()));
        } else if (!ValueType.datatypeOf(type).iri().equals(Names.XSD_TYPES + base.getName())) {
            shape.add("ob:xmlType", "xsd:" + base.getName());
        }
        if (ValueType.isNotChecked(type)) {
            return shape;
        }
        for (Facet facet : Facet.values()) {
            String value = facet.valueIn(type);
            if (value != null && !value.equals(facet.valueIn(base)) && facet.appliesTo(type)) {
                shape.add(
                        facet.term,
                        facet == Facet.WHITE_SPACE
                                ? Layout.quoted(value)
                                : facet.isBound() ? bound(type, value) : value);
            }
        }
        if (type.getLexicalEnumeration().getLength() > 0) {
            shape.add("sh:in", enumeration(type));
        }
        // Each step of a derivation may add a pattern, and a shape may have only one.
        List<String> patterns = new ArrayList<>(ValueType.strings(type.getLexicalPattern()));
        patterns.removeAll(ValueType.strings(base.getLexicalPattern()));
        for (int i = 0; i < patterns.size(); i++) {
            Block pattern = new Block().add("sh:pattern", Layout.quoted(Patterns.toShacl(patterns.get(i))));
            shape.addAll(i == 0 ? pattern : new Block().add("sh:node", pattern));
        }
        return shape;
    }

    private static String bound(XSSimpleTypeDefinition type, String value) {
        Datatype datatype = ValueType.datatypeOf(type);
        return datatype.isNumber() && PLAIN_NUMBER.matcher(value).matches()
                ? new BigDecimal(value).stripTrailingZeros().toPlainString()
                : literal(datatype, value);
    }

    private static Items enumeration(XSSimpleTypeDefinition type) {
        List<String> values = ValueType.strings(type.getLexicalEnumeration());
        XSObjectList notes =
                ((XSMultiValueFacet) type.getFacet(XSSimpleTypeDefinition.FACET_ENUMERATION)).getAnnotations();
        ValueType checked = new ValueType(type);
        List<Term> items = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            String note = notes.getLength() == values.size() ? Documentation.of((XSAnnotation) notes.item(i)) : "";
            items.add(new Atom(literal(checked.check(values.get(i)), values.get(i)), note));
        }
        return new Items(items);
    }

    private static boolean isUnion(XSSimpleTypeDefinition type) {
        return type.getVariety() == XSSimpleTypeDefinition.VARIETY_UNION;
    }
}
