package org.ontobus.manet.aggregation.folding;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.wire.Garbage;
import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.syntax.Json;
import org.ontobus.ontology.syntax.Times;
import org.ontobus.subscription.conditions.Numbers;
import org.ontobus.subscription.conditions.TypedValues;

/** A group's key, or what an aggregate has come to. Values are ordered by kind first, and equal numbers are one value. */
public record Value(Kind kind, BigDecimal number, String text) implements Comparable<Value> {
    public static final Value ABSENT = new Value(Kind.ABSENT, BigDecimal.ZERO, "");
    static final int MAX_CHARS = 200;

    /** On either side of the point. It takes every double, and keeps an exact sum small. */
    private static final int MAX_DIGITS = 350;
    /** What a sum can have beyond that. */
    private static final int CARRIED_DIGITS = 20;

    private static final List<Kind> KINDS = List.of(Kind.values());
    private static final Comparator<Value> ORDER =
            Comparator.comparing(Value::kind).thenComparing(Value::number).thenComparing(Value::text);

    /** The position is the code on the air. */
    public enum Kind {
        ABSENT,
        NUMBER,
        /** Seconds since 1970. */
        TIME,
        BOOLEAN,
        TEXT
    }

    public static Value of(BigDecimal number) {
        return new Value(Kind.NUMBER, number.stripTrailingZeros(), "");
    }

    /** Null if it is too long. */
    static @Nullable Value ofText(String text) {
        return text.length() > MAX_CHARS ? null : new Value(Kind.TEXT, BigDecimal.ZERO, text);
    }

    /** Null for what has no place in an exact answer: NaN, an infinity, or a value that is too long. */
    static @Nullable Value of(Field field, boolean untypedAsNumber) {
        String text = field.datatype().kind() == Datatype.Kind.LINK ? field.lexical() : field.trimmed();
        return switch (field.datatype().kind()) {
            case INTEGER, DECIMAL, FLOATING -> ofNumber(text);
            case UNTYPED -> untypedAsNumber && !Double.isNaN(Numbers.parse(text)) ? ofNumber(text) : ofText(text);
            case BOOLEAN ->
                new Value(Kind.BOOLEAN, BigDecimal.ZERO, String.valueOf(Boolean.TRUE.equals(TypedValues.truth(text))));
            case TIME -> ofTime(Times.parse(text));
            default -> ofText(text);
        };
    }

    @Override
    public int compareTo(Value other) {
        return ORDER.compare(this, other);
    }

    /** As an application gets it. */
    public @Nullable Object plain() {
        return switch (kind) {
            case ABSENT -> null;
            case NUMBER -> new BigDecimal(number.toPlainString());
            case TIME -> instant(number);
            case BOOLEAN -> Boolean.valueOf(text);
            case TEXT -> text;
        };
    }

    public Json json(String key) {
        Json.Kind json = switch (kind) {
            case ABSENT -> Json.Kind.NULL;
            case NUMBER -> Json.Kind.NUMBER;
            case BOOLEAN -> Json.Kind.BOOLEAN;
            case TIME, TEXT -> Json.Kind.STRING;
        };
        return new Json(json, key, toString(), List.of(), 0);
    }

    @Override
    public String toString() {
        return switch (kind) {
            case ABSENT -> "null";
            case NUMBER -> number.toPlainString();
            case TIME -> instant(number).toString();
            case BOOLEAN, TEXT -> text;
        };
    }

    void write(Packer out) {
        out.u8(KINDS.indexOf(kind));
        if (kind == Kind.NUMBER || kind == Kind.TIME) {
            out.signed(number.scale()).bytes(number.unscaledValue().toByteArray());
        } else if (kind == Kind.BOOLEAN) {
            out.u8(text.equals("true") ? 1 : 0);
        } else if (kind == Kind.TEXT) {
            out.text(text);
        }
    }

    static Value read(Unpacker in) {
        Value value = switch (KINDS.get(in.upTo(KINDS.size() - 1))) {
            case ABSENT -> ABSENT;
            case NUMBER -> of(readNumber(in));
            case TIME -> {
                BigDecimal seconds = readNumber(in);
                yield seconds.abs().doubleValue() < 1e16 ? ofTime(instant(seconds)) : null;
            }
            case BOOLEAN -> new Value(Kind.BOOLEAN, BigDecimal.ZERO, String.valueOf(in.upTo(1) == 1));
            case TEXT -> ofText(in.text());
        };
        if (value == null) {
            throw new Garbage("a value is too large");
        }
        return value;
    }

    private static BigDecimal readNumber(Unpacker in) {
        long scale = in.signed();
        byte[] digits = in.raw(in.upTo(MAX_DIGITS));
        BigDecimal number =
                digits.length == 0 || scale != (int) scale ? null : new BigDecimal(new BigInteger(digits), (int) scale);
        if (number == null || !fits(number, MAX_DIGITS + CARRIED_DIGITS)) {
            throw new Garbage("a number is too long");
        }
        return number;
    }

    private static @Nullable Value ofNumber(String text) {
        try {
            BigDecimal number = text.length() > 2 * MAX_DIGITS ? null : new BigDecimal(text);
            return number != null && fits(number, MAX_DIGITS) ? of(number) : null;
        } catch (NumberFormatException e) {
            return null;
        }
    }

    private static boolean fits(BigDecimal number, int wholeDigits) {
        return number.scale() <= MAX_DIGITS && (long) number.precision() - number.scale() <= wholeDigits;
    }

    private static @Nullable Value ofTime(@Nullable Instant time) {
        if (time == null) {
            return null;
        }
        BigDecimal seconds = BigDecimal.valueOf(time.getEpochSecond()).add(BigDecimal.valueOf(time.getNano(), 9));
        return new Value(Kind.TIME, seconds.stripTrailingZeros(), "");
    }

    private static Instant instant(BigDecimal seconds) {
        return Instant.ofEpochSecond(
                seconds.longValue(),
                seconds.remainder(BigDecimal.ONE).movePointRight(9).longValue());
    }
}
