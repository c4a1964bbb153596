package org.ontobus.subscription.conditions;

import java.math.BigInteger;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Times;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.work.Budget;

/** The values of SQL selectors: {@code String}, {@code Number}, {@code Boolean}, {@code Instant} and {@link Untyped}. */
public final class TypedValues {
    private static final int MAX_EXACT_CHARS = 40;

    private static final Datatype NUMBER = Datatype.of(Names.XSD_TYPES + "double");
    private static final Datatype BOOLEAN = Datatype.of(Names.XSD_TYPES + "boolean");

    private TypedValues() {}

    /** Text with no type in any schema, which is taken as whatever it is compared with. */
    public record Untyped(String text) {}

    /** The same as {@link #of(Field)}, paid for. */
    public static @Nullable Object of(Field field, Candidate candidate) {
        candidate.spend(Budget.OBJECT + (long) field.children().size());
        if (field.valueField() != null) {
            String unused = candidate.text(field);
        }
        return of(field);
    }

    /** The same as {@link #compare(Object, Operator, Object)}, paid for. */
    public static boolean compare(Object first, Operator operator, Object second, Candidate candidate) {
        candidate.spend(2 + steps(first, second) + steps(second, first));
        return compare(first, operator, second);
    }

    /** What it takes to read a value as the same kind as the other. */
    public static long steps(Object value, Object other) {
        Object plain = value instanceof Untyped untyped ? untyped.text : value;
        if (!(plain instanceof String text)) {
            return 0;
        }
        return other instanceof String || other instanceof Untyped
                ? text.length() / Budget.CHARS_PER_STEP
                : Budget.OBJECT + (long) text.length();
    }

    /** A field's value, or null if it has none. */
    public static @Nullable Object of(Field field) {
        Field value = field.valueField();
        if (value == null) {
            return null;
        }
        String text = field.stringValue();
        return switch (value.datatype().kind()) {
            case INTEGER, DECIMAL, FLOATING -> number(text);
            case BOOLEAN -> truth(text);
            case UNTYPED -> new Untyped(text);
            default -> text;
        };
    }

    /** A property of a message as the fields that a step leads to: none, or one. */
    static List<Field> asFields(@Nullable Object value) {
        if (value == null) {
            return List.of();
        }
        Datatype datatype = value instanceof Number ? NUMBER : value instanceof Boolean ? BOOLEAN : Datatype.STRING;
        String text = value instanceof Number number && !isWhole(number)
                ? Double.toString(number.doubleValue()).replace("Infinity", "INF")
                : value.toString();
        return List.of(new Field(Property.VALUE, Field.Role.ELEMENT, datatype, text, text, List.of(), 0));
    }

    /** Values of different kinds are unequal, as in Artemis, and in no order. */
    public static boolean compare(Object first, Operator operator, Object second) {
        if (operator == Operator.NOT_EQUAL) {
            return !compare(first, Operator.EQUAL, second);
        }
        Object left = like(first, second);
        Object right = like(second, first);
        if (left instanceof String a && right instanceof String b) {
            return operator.holds(a, b);
        }
        if (left instanceof Number a && right instanceof Number b) {
            boolean tooClose = a.doubleValue() == b.doubleValue() && isWhole(a) && isWhole(b);
            return tooClose
                    ? operator.holds(new BigInteger(a.toString()).compareTo(new BigInteger(b.toString())), 0)
                    : operator.holds(a.doubleValue(), b.doubleValue());
        }
        if (left instanceof Instant a && right instanceof Instant b) {
            return operator.holds(a.compareTo(b), 0);
        }
        return left instanceof Boolean a && right instanceof Boolean b && operator.holds(a.compareTo(b), 0);
    }

    /** The value as the same kind as the other, where it is text that can be read so; else as it is, or null. */
    public static @Nullable Object like(Object value, Object other) {
        Object plain = value instanceof Untyped untyped ? untyped.text : value;
        if (plain instanceof String text && other instanceof Instant) {
            return Times.parse(text);
        }
        if (value instanceof Untyped untyped && (other instanceof Number || other instanceof Boolean)) {
            return other instanceof Number ? number(untyped.text) : truth(untyped.text);
        }
        return plain;
    }

    public static boolean isWhole(Number number) {
        return !(number instanceof Double || number instanceof Float);
    }

    private static @Nullable Number number(String text) {
        double value = Numbers.parse(text);
        if (Double.isNaN(value)) {
            return text.equals("NaN") ? Double.valueOf(value) : null;
        }
        if (text.length() > MAX_EXACT_CHARS || !Numbers.isInteger(text)) {
            return value;
        }
        return Math.abs(value) < 1e18 ? Long.valueOf(text) : new BigInteger(text);
    }

    public static @Nullable Boolean truth(String text) {
        return switch (text) {
            case "true", "1" -> true;
            case "false", "0" -> false;
            default -> null;
        };
    }
}
