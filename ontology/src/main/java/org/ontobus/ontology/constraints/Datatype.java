package org.ontobus.ontology.constraints;

import org.ontobus.ontology.syntax.Names;

/**
 * What a field holds: a literal of some datatype, a link, a nested node or nothing.
 *
 * @param kind how the value is compared and written
 * @param iri the RDF datatype, or empty for what is not a literal
 * @param language the language tag, or empty
 */
public record Datatype(Kind kind, String iri, String language) {
    public enum Kind {
        /** Text that no schema gives a type. */
        UNTYPED,
        STRING,
        BOOLEAN,
        INTEGER,
        DECIMAL,
        FLOATING,
        /** A date or a dateTime. */
        TIME,
        LINK,
        NODE,
        NIL
    }

    public static final Datatype UNTYPED = new Datatype(Kind.UNTYPED, Names.XSD_TYPES + "string", "");
    public static final Datatype STRING = new Datatype(Kind.STRING, Names.XSD_TYPES + "string", "");
    public static final Datatype DATE_TIME = new Datatype(Kind.TIME, Names.XSD_TYPES + "dateTime", "");
    public static final Datatype DATE = new Datatype(Kind.TIME, Names.XSD_TYPES + "date", "");
    public static final Datatype LINK = new Datatype(Kind.LINK, "", "");
    public static final Datatype NODE = new Datatype(Kind.NODE, "", "");
    public static final Datatype NIL = new Datatype(Kind.NIL, "", "");

    public static Datatype of(String iri) {
        Kind kind = switch (iri.startsWith(Names.XSD_TYPES) ? iri.substring(Names.XSD_TYPES.length()) : "") {
            case "boolean" -> Kind.BOOLEAN;
            case "integer", "long", "int", "short", "byte" -> Kind.INTEGER;
            case "unsignedLong", "unsignedInt", "unsignedShort", "unsignedByte" -> Kind.INTEGER;
            case "positiveInteger", "negativeInteger", "nonPositiveInteger", "nonNegativeInteger" -> Kind.INTEGER;
            case "decimal" -> Kind.DECIMAL;
            case "float", "double" -> Kind.FLOATING;
            case "date", "dateTime", "dateTimeStamp" -> Kind.TIME;
            default -> Kind.STRING;
        };
        // Writers put it between quotes or angle brackets as it is.
        String escaped = kind == Kind.STRING ? Names.escape(iri) : iri;
        return new Datatype(kind, escaped.startsWith(Names.XSD_TYPES) ? escaped.intern() : escaped, "");
    }

    public static Datatype tagged(String language) {
        return new Datatype(Kind.STRING, Names.RDF_SYNTAX + "langString", language);
    }

    public boolean isNumber() {
        return kind == Kind.INTEGER || kind == Kind.DECIMAL || kind == Kind.FLOATING;
    }

    /** Whether RDF writes it with neither a datatype nor a language. */
    public boolean isPlain() {
        return iri.equals(STRING.iri);
    }
}
