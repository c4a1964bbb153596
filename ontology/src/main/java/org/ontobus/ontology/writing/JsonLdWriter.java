package org.ontobus.ontology.writing;

import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.events.Subject;
import org.ontobus.ontology.syntax.Escapes;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Member;
import org.ontobus.ontology.types.Shape;

/**
 * Writes compact JSON-LD on one line, in a shape that follows the schema.
 *
 * <p>What does not fit that shape, such as a second value of a single-valued property, goes into an array under a
 * further key that ends in {@code ~more}. The graph stays whole, and a subscriber's class never meets an array where it expects a value.
 */
public final class JsonLdWriter {
    private static final int HEAD_CHARS = 512;

    private final JsonText body = new JsonText();

    private JsonLdWriter() {}

    public static String write(Event event) {
        EventType type = event.type();
        JsonLdContext context = new JsonLdContext(type.element().namespace());
        JsonLdWriter writer = new JsonLdWriter();
        writer.properties(Subject.of(event), type.shape(), context);

        StringBuilder head = new StringBuilder(HEAD_CHARS).append("{\"@context\":");
        context.write(head);
        Escapes.quotedName(event.id(), head.append(",\"@id\":"));
        // A key of the type's name would redefine it. Where the schema has one, it counts even while it is absent.
        boolean isShort = !type.shape().hasKey(type.name())
                && !context.defines(type.name())
                && type.element().isNameIn(type.element().namespace());
        Escapes.quotedName(isShort ? type.name() : type.iri(), head.append(",\"@type\":"));
        return writer.body.add('}').after(head.toString());
    }

    private void properties(Subject subject, Shape shape, JsonLdContext context) {
        ByProperty all = ByProperty.of(subject);
        for (int from = 0, to; from < all.size(); from = to) {
            to = all.endOfProperty(from);
            Member member = shape.memberOrUndeclared(all.field(from).property());
            JsonLdContext.Term term = context.term(member.key(), member.property());
            int fitting = all.bringForward(from, to, member);
            write(subject, member, term, all, from, fitting, member.repeats());
            if (fitting < to) {
                write(subject, member, context.term(term.key() + "~more", member.property()), all, fitting, to, true);
            }
        }
    }

    private void write(
            Subject subject, Member member, JsonLdContext.Term term, ByProperty all, int from, int to, boolean array) {
        if (from == to) {
            return;
        }
        body.add(',').name(term.key()).add(':');
        for (int i = from; i < to; i++) {
            if (array) {
                body.add(i == from ? '[' : ',');
            }
            value(subject, member, term, all.field(i), all.object(i));
        }
        if (array) {
            body.add(']');
        }
    }

    private void value(Subject subject, Member member, JsonLdContext.Term term, Field field, @Nullable String object) {
        if (object == null) {
            literal(field, term, member.property().facts().tagged());
        } else if (field.isNode()) {
            body.add("{\"@id\":").name(object);
            properties(subject.child(field, object), member.shape(), term.scope());
            body.add('}');
        } else if (term.coerces(Datatype.LINK)) {
            body.name(object);
        } else {
            body.add("{\"@id\":").name(object).add('}');
        }
    }

    /** Text that may have a language is always an object, whichever languages this event has. */
    private void literal(Field field, JsonLdContext.Term term, boolean tagged) {
        Datatype datatype = field.datatype();
        String json = JsonValues.nativeForm(field.lexical(), datatype);
        // JSON-LD would write a fraction with an exponent and call it a decimal, which no decimal may have.
        boolean bare = json != null && datatype.kind() == Datatype.Kind.DECIMAL;
        if (!tagged && term.coerces(bare || datatype.isPlain() ? Datatype.STRING : datatype)) {
            if (json != null) {
                body.add(json);
            } else {
                body.quoted(field.lexical());
            }
            return;
        }
        body.add("{\"@value\":").quoted(field.lexical());
        if (!datatype.language().isEmpty()) {
            body.add(",\"@language\":").quoted(datatype.language());
        } else if (!datatype.isPlain()) {
            body.add(",\"@type\":").name(datatype.iri());
        }
        body.add('}');
    }
}
