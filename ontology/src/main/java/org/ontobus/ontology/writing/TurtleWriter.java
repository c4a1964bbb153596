package org.ontobus.ontology.writing;

import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.events.Subject;
import org.ontobus.ontology.syntax.Escapes;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.types.EventType;

/** Writes Turtle, and the subset of it that is N-Triples. */
public final class TurtleWriter {
    private final StringBuilder out = new StringBuilder(512);
    private final String stem;

    private TurtleWriter(String stem) {
        this.stem = stem;
    }

    public static String turtle(Event event) {
        String stem = Names.stemOf(event.type().iri());
        TurtleWriter writer = new TurtleWriter(stem);
        writer.out.append("@prefix : <").append(stem).append("> .\n@prefix xsd: <" + Names.XSD_TYPES + "> .\n");
        for (Subject subject : Subject.all(event)) {
            writer.block(subject, subject.iri().equals(event.id()) ? event.type() : null);
        }
        return writer.out.toString();
    }

    public static String nTriples(Event event) {
        TurtleWriter writer = new TurtleWriter("");
        writer.iri(event.id()).append(" <" + Names.RDF_SYNTAX + "type> ");
        writer.iri(event.type().iri()).append(" .\n");
        for (Subject subject : Subject.all(event)) {
            subject.forEachStatement((field, object) -> {
                writer.iri(subject.iri()).append(' ');
                writer.predicateAndObject(field, object).append(" .\n");
            });
        }
        return writer.out.toString();
    }

    private void block(Subject subject, @Nullable EventType type) {
        int before = out.length();
        out.append('\n');
        int bare = iri(subject.iri()).length();
        if (type != null) {
            out.append(" a ");
            term(type.iri());
        }
        subject.forEachStatement((field, object) -> {
            out.append(out.length() > bare ? " ;\n    " : "\n    ");
            predicateAndObject(field, object);
        });
        if (out.length() > bare) {
            out.append(" .\n");
        } else {
            out.setLength(before);
        }
    }

    private StringBuilder predicateAndObject(Field field, @Nullable String object) {
        term(field.property().iri()).append(' ');
        if (object != null) {
            return iri(object);
        }
        Escapes.quoted(field.lexical(), out);
        Datatype datatype = field.datatype();
        if (!datatype.language().isEmpty()) {
            return out.append('@').append(datatype.language());
        }
        if (datatype.isPlain()) {
            return out;
        }
        out.append("^^");
        return term(datatype.iri());
    }

    private StringBuilder term(String iri) {
        if (!stem.isEmpty() && isShort(iri, stem)) {
            return out.append(':').append(iri, stem.length(), iri.length());
        }
        if (!stem.isEmpty() && isShort(iri, Names.XSD_TYPES)) {
            return out.append("xsd:").append(iri, Names.XSD_TYPES.length(), iri.length());
        }
        return iri(iri);
    }

    private StringBuilder iri(String iri) {
        return out.append('<').append(iri).append('>');
    }

    private static boolean isShort(String iri, String prefix) {
        return iri.startsWith(prefix)
                && iri.chars()
                        .skip(prefix.length())
                        .allMatch(c -> c == '_' || (c < 0x80 && Character.isLetterOrDigit(c)));
    }
}
