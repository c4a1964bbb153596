package org.ontobus.ontology.reading;

import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Supplier;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.events.Digest;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.events.KeyedIds;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.syntax.Text;
import org.ontobus.ontology.syntax.Times;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Property;

/** Makes the IRI of an event whose source gave it none. */
final class Identities {
    /** Beyond this a number is taken as it is written, since arithmetic on it would be slow. */
    private static final int MAX_NUMBER_CHARS = 100;

    private Identities() {}

    static String of(Draft draft, Reading reading, Supplier<UUID> ids) {
        EventType.Key key = draft.types().get(0).key();
        if (key == null) {
            return "urn:uuid:" + ids.get();
        }
        List<Field> fields = draft.root().children();
        for (Property part : key.properties()) {
            if (fields.stream().noneMatch(field -> gives(field, part))) {
                reading.note(
                        Problem.of(
                                Code.MISSING,
                                part.name() + " is part of the key but missing, so repeats cannot be told"),
                        draft.line());
                return "urn:uuid:" + ids.get();
            }
        }
        return of(key, fields);
    }

    static String of(EventType.Key key, List<Field> fields) {
        Digest firm = new Digest().add(key.owner());
        Digest loose = key.loose().isEmpty() ? firm : new Digest();
        for (Property part : key.properties()) {
            List<String> values = fields.stream()
                    .filter(field -> gives(field, part))
                    .map(Identities::byValue)
                    .distinct()
                    .sorted()
                    .toList();
            Digest digest = key.loose().contains(part) ? loose : firm;
            digest.add(Integer.toString(values.size()));
            values.forEach(digest::add);
        }
        return key.loose().isEmpty() ? KeyedIds.of(firm) : KeyedIds.of(firm, loose);
    }

    private static boolean gives(Field field, Property part) {
        return field.property().equals(part) && field.datatype().kind() != Datatype.Kind.NIL;
    }

    /** One text for all the ways of writing a value, so that {@code 001} from one source is {@code 1} from another. */
    static String byValue(Field field) {
        String text = field.isNode() ? field.stringValue() : Text.trim(field.lexical());
        return switch (field.datatype().kind()) {
            case INTEGER, DECIMAL, FLOATING -> byNumber(text);
            case BOOLEAN -> Boolean.toString(text.equals("true") || text.equals("1"));
            case TIME -> Objects.toString(Times.parse(text), text);
            default -> text;
        };
    }

    private static String byNumber(String text) {
        try {
            BigDecimal number = text.length() > MAX_NUMBER_CHARS ? null : new BigDecimal(text).stripTrailingZeros();
            return number == null || Math.abs((long) number.scale()) > MAX_NUMBER_CHARS ? text : number.toPlainString();
        } catch (NumberFormatException | ArithmeticException beyondAnyScale) {
            return text;
        }
    }
}
