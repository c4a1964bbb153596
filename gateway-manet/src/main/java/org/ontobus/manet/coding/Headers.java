package org.ontobus.manet.coding;

import java.time.Instant;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.ontobus.manet.coding.entropy.Count;
import org.ontobus.manet.coding.entropy.Tape;
import org.ontobus.manet.coding.values.Habits;
import org.ontobus.manet.coding.values.Values;
import org.ontobus.manet.wire.Garbage;
import org.ontobus.ontology.events.Event;

/** Codes what an {@link Envelope} says about its event. */
final class Headers {
    /** A gateway sets this on every event, and the next on many. */
    private static final String FROM_GRID = Envelope.FROM_GRID;

    private static final String RULE = "ob_rule";
    private static final int MOST_PROPERTIES = 1 << 12;
    private static final List<Class<?>> KINDS = List.of(String.class, Long.class, Double.class, Boolean.class);

    private final Tape tape;
    private final Values values;
    private final Habits names = new Habits("@header");
    private final Habits texts = new Habits("@value");
    private final Count numbers = Count.wide();

    Headers(Tape tape, Values values) {
        this.tape = tape;
        this.values = values;
    }

    Envelope code(Envelope known, Event event) {
        if (tape.flag(3, 4, known.equals(Envelope.of(known.event())))) {
            return Envelope.of(event);
        }
        if (known.priority() < 0 || known.priority() > 9) {
            throw new Garbage("its priority is " + known.priority() + ", but must be from 0 to 9");
        }
        Instant expires = known.expires();
        return new Envelope(
                event,
                text(known.channel()),
                text(known.publisher()),
                properties(known.properties()),
                tape.flag(known.priority() == Envelope.USUAL_PRIORITY)
                        ? Envelope.USUAL_PRIORITY
                        : (int) tape.among(10, known.priority()),
                tape.flag(expires != null) ? values.instant(expires != null ? expires : Instant.EPOCH) : null,
                tape.flag(known.abridged()));
    }

    private String text(String known) {
        return tape.flag(known.isEmpty()) ? "" : values.code(known, names, Values.Guess.TEXT);
    }

    private Map<String, Object> properties(Map<String, Object> known) {
        Map<String, Object> others = new TreeMap<>(known);
        Map<String, Object> coded = new TreeMap<>();
        if (tape.flag(others.remove(FROM_GRID, true))) {
            coded.put(FROM_GRID, true);
        }
        Iterator<Map.Entry<String, Object>> sorted = others.entrySet().iterator();
        for (int left = Count.small().upTo(tape, MOST_PROPERTIES, others.size()); left > 0; left--) {
            Map.Entry<String, Object> entry = sorted.hasNext() ? sorted.next() : Map.entry("", "");
            String name = tape.flag(entry.getKey().equals(RULE))
                    ? RULE
                    : values.code(entry.getKey(), names, Values.Guess.TEXT);
            coded.put(name, value(entry.getValue()));
        }
        return Collections.unmodifiableMap(coded);
    }

    private Object value(Object known) {
        if (!KINDS.contains(known.getClass())) {
            throw new Garbage("a message property is a " + known.getClass().getSimpleName());
        }
        return switch ((int) tape.among(KINDS.size(), KINDS.indexOf(known.getClass()))) {
            case 0 -> values.code(known.toString(), texts, Values.Guess.TEXT);
            case 1 -> Long.valueOf(numbers.signed(tape, known instanceof Long number ? number : 0));
            case 2 -> Double.valueOf(fraction(known instanceof Double number ? number : 0));
            default -> Boolean.valueOf(tape.flag(known.equals(true)));
        };
    }

    /** Most are whole thousandths. */
    private double fraction(double known) {
        long thousandths = Math.round(known * 1000);
        return tape.flag(Double.compare(thousandths / 1000.0, known) == 0)
                ? numbers.signed(tape, thousandths) / 1000.0
                : Double.longBitsToDouble(tape.bits(Long.SIZE, Double.doubleToLongBits(known)));
    }
}
