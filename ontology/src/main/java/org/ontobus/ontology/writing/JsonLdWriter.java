package org.ontobus.ontology.writing;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.events.Subject;
import org.ontobus.ontology.syntax.Escapes;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Member;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.Shape;

/**
 * Writes compact JSON-LD on one line, in a shape that follows the schema.
 *
 * <p>What does not fit that shape, such as a second value of a single-valued property, goes into an array under a
 * further key that ends in {@code ~more}. The graph stays whole, and a subscriber's class never meets an array where it expects a value.
 */
public final class JsonLdWriter {
    private static final int FEW_FIELDS = 16;

    private final StringBuilder body = new StringBuilder(256);

    private JsonLdWriter() {}

    public static String write(Event event) {
        EventType type = event.type();
        JsonLdContext context = new JsonLdContext(type.element().namespace());
        JsonLdWriter writer = new JsonLdWriter();
        writer.properties(Subject.of(event), type.shape(), context);

        StringBuilder out = new StringBuilder(writer.body.length() + 512).append("{\"@context\":");
        context.write(out);
        Escapes.quotedName(event.id(), out.append(",\"@id\":"));
        // A key of the type's name would redefine it. Where the schema has one, it counts even while it is absent.
        boolean isShort = !type.shape().hasKey(type.name())
                && !context.defines(type.name())
                && type.element().isNameIn(type.element().namespace());
        Escapes.quotedName(isShort ? type.name() : type.iri(), out.append(",\"@type\":"));
        return out.append(writer.body).append('}').toString();
    }

    private void properties(Subject subject, Shape shape, JsonLdContext context) {
        List<Value> all = new ArrayList<>(subject.fields().size());
        subject.forEachStatement((field, object) -> all.add(new Value(field, object)));
        if (areOfDifferentProperties(all)) {
            for (Value value : all) {
                property(subject, shape.memberOrUndeclared(value.field.property()), List.of(value), context);
            }
            return;
        }
        Map<Property, List<Value>> byProperty = new LinkedHashMap<>();
        all.forEach(value -> byProperty
                .computeIfAbsent(value.field.property(), unused -> new ArrayList<>())
                .add(value));
        byProperty.forEach(
                (property, values) -> property(subject, shape.memberOrUndeclared(property), values, context));
    }

    /** For the few fields of most nodes, comparing each with each is quicker than grouping them. False if there are many. */
    private static boolean areOfDifferentProperties(List<Value> values) {
        if (values.size() > FEW_FIELDS) {
            return false;
        }
        for (int i = 1; i < values.size(); i++) {
            int hash = values.get(i).field.property().hashCode();
            for (int j = 0; j < i; j++) {
                if (values.get(j).field.property().hashCode() == hash) {
                    return false;
                }
            }
        }
        return true;
    }

    private void property(Subject subject, Member member, List<Value> values, JsonLdContext context) {
        JsonLdContext.Term term = context.term(member.key(), member.property());

        List<Value> fitting = values;
        List<Value> surplus = List.of();
        if (values.size() > 1 || values.get(0).field.isNode()) {
            fitting = new ArrayList<>();
            surplus = new ArrayList<>();
            for (Value value : values) {
                boolean fits = (member.repeats() || fitting.isEmpty())
                        && !(value.field.isNode() && member.shape().isValue());
                (fits ? fitting : surplus).add(value);
            }
        }
        write(subject, member, term, fitting, member.repeats());
        if (!surplus.isEmpty()) {
            write(subject, member, context.term(term.key() + "~more", member.property()), surplus, true);
        }
    }

    private void write(Subject subject, Member member, JsonLdContext.Term term, List<Value> values, boolean array) {
        if (values.isEmpty()) {
            return;
        }
        Escapes.quotedName(term.key(), body.append(',')).append(array ? ":[" : ":");
        for (int i = 0; i < values.size(); i++) {
            Value value = values.get(i);
            body.append(i == 0 ? "" : ",");
            if (value.object == null) {
                literal(value.field, term, member.property().facts().tagged());
            } else if (value.field.isNode()) {
                Escapes.quotedName(value.object, body.append("{\"@id\":"));
                properties(subject.child(value.field, value.object), member.shape(), term.scope());
                body.append('}');
            } else if (term.coerces(Datatype.LINK)) {
                Escapes.quotedName(value.object, body);
            } else {
                Escapes.quotedName(value.object, body.append("{\"@id\":")).append('}');
            }
        }
        body.append(array ? "]" : "");
    }

    /** Text that may have a language is always an object, whichever languages this event has. */
    private void literal(Field field, JsonLdContext.Term term, boolean tagged) {
        Datatype datatype = field.datatype();
        String json = JsonValues.nativeForm(field.lexical(), datatype);
        // JSON-LD would write a fraction with an exponent and call it a decimal, which no decimal may have.
        boolean bare = json != null && datatype.kind() == Datatype.Kind.DECIMAL;
        if (!tagged && term.coerces(bare || datatype.isPlain() ? Datatype.STRING : datatype)) {
            if (json != null) {
                body.append(json);
            } else {
                Escapes.quoted(field.lexical(), body);
            }
            return;
        }
        Escapes.quoted(field.lexical(), body.append("{\"@value\":"));
        if (!datatype.language().isEmpty()) {
            Escapes.quoted(datatype.language(), body.append(",\"@language\":"));
        } else if (!datatype.isPlain()) {
            Escapes.quotedName(datatype.iri(), body.append(",\"@type\":"));
        }
        body.append('}');
    }

    private record Value(Field field, @Nullable String object) {}
}
