package org.ontobus.manet.coding.values;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.ontobus.manet.coding.entropy.Choice;
import org.ontobus.manet.coding.entropy.Count;
import org.ontobus.manet.coding.entropy.Tape;

/**
 * Lists of numbers, such as the corners of a polygon in any notation. Each number is told by how far it is from the one
 * on the same axis before it, and each separator is most often that one's too.
 */
final class Coordinates implements Spelling {
    private static final int MOST_SCALE = 15;
    private static final int MOST_AXES = 4;
    private static final int LONGEST_EDGE = 120;
    /** A zero keeps its sign in the separator, and so do digits that there is no room for. */
    private static final Pattern NUMBER =
            Pattern.compile("(?:-(?!0(?:\\.0*)?(?![.\\d])))?(?:0|[1-9]\\d{0,8})(?:\\.\\d{1,15})?");

    private static final Pattern SEPARATOR = Pattern.compile("[\\s,;()\\[\\]]{1,80}-?");
    private static final List<String> USUAL = List.of("", " ", ",", ", ");

    /** A number without its point, and the text before it. */
    private record Item(String before, long digits, int scale) {
        static final Item NONE = new Item("", 0, 0);

        /** Its digits at another scale. They may wrap around, and then only make a poor guess. */
        long at(int other) {
            return other >= scale ? digits * Numbers.power(other - scale) : digits / Numbers.power(scale - other);
        }

        boolean isSameNumber(Item other) {
            return digits == other.digits && scale == other.scale;
        }

        String text() {
            return before + BigDecimal.valueOf(digits, scale).toPlainString();
        }
    }

    private record Parsed(List<Item> items, String tail) {}

    private final Tape tape;
    private final Texts texts;
    private final Choice axisCount = new Choice(6, 48, 8, 2);
    private final Choice closed = Choice.flag(40);
    private final Choice sameSeparator = Choice.flag(56);
    private final Choice separator = new Choice(16, 16, 16, 6, 10);
    private final Choice scales = Choice.even(MOST_SCALE + 1);
    private final Count length = Count.wide();
    private final Count jump = Count.wide();
    private final Count[] steps = new Count[MOST_SCALE + 1];
    private final Item[] origin = {Item.NONE, Item.NONE, Item.NONE, Item.NONE};

    Coordinates(Tape tape, Texts texts) {
        this.tape = tape;
        this.texts = texts;
    }

    @Override
    public boolean fits(String text, Habits habits) {
        List<Item> items = parse(text).items;
        return items.size() >= 4
                || (items.size() >= 2
                        && items.stream().filter(item -> item.scale > 0).count() >= 2);
    }

    @Override
    public String code(String text, Habits habits) {
        Parsed known = parse(text);
        int count = length.upTo(tape, Tape.BUDGET, known.items.size());
        tape.spend(32L * count);
        int axes = 1 + axisCount.code(tape, bestAxes(known.items) - 1);
        boolean ring = count >= 2 * axes && closed.code(tape, isRing(known.items, axes));
        Item[] first = new Item[axes];
        Item[] last = Arrays.copyOf(origin, axes);
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < count; i++) {
            Item item = tape.isReading() ? Item.NONE : known.items.get(i);
            Item previous = last[i % axes];
            String before = i > axes && sameSeparator.code(tape, item.before.equals(previous.before))
                    ? previous.before
                    : separator(item.before, habits);
            tape.spend(before.length());
            if (ring && i >= count - axes) {
                Item start = first[i - (count - axes)];
                item = new Item(before, start.digits, start.scale);
            } else {
                int scale = scales.code(tape, item.scale);
                long guess = previous.at(scale);
                item = new Item(
                        before, guess + (i < axes ? jump : step(scale)).signed(tape, item.digits - guess), scale);
            }
            if (i < axes) {
                first[i] = item;
                origin[i] = item;
            }
            last[i % axes] = item;
            out.append(item.text());
        }
        return out.append(separator(known.tail, habits)).toString();
    }

    private Count step(int scale) {
        if (steps[scale] == null) {
            steps[scale] = Count.wide();
        }
        return steps[scale];
    }

    private String separator(String known, Habits habits) {
        int index = separator.code(tape, USUAL.contains(known) ? USUAL.indexOf(known) : USUAL.size());
        return index < USUAL.size() ? USUAL.get(index) : texts.code(known, habits);
    }

    /** No items, unless the text is a list of numbers with little before and after it. */
    private static Parsed parse(String text) {
        List<Item> items = new ArrayList<>();
        Matcher number = NUMBER.matcher(text);
        int at = 0;
        while (number.region(at, Math.min(text.length(), at + 2 * LONGEST_EDGE)).find()) {
            String before = text.substring(at, number.start());
            BigDecimal value = new BigDecimal(number.group());
            Item item = new Item(before, value.unscaledValue().longValue(), value.scale());
            boolean separated = items.isEmpty()
                    ? before.length() <= LONGEST_EDGE
                    : SEPARATOR.matcher(before).matches();
            if (!separated || !item.text().equals(before + number.group())) {
                return new Parsed(List.of(), "");
            }
            items.add(item);
            at = number.end();
        }
        return text.length() - at > LONGEST_EDGE ? new Parsed(List.of(), "") : new Parsed(items, text.substring(at));
    }

    private static boolean isRing(List<Item> items, int axes) {
        return items.size() >= 2 * axes
                && IntStream.range(0, axes)
                        .allMatch(i -> items.get(i).isSameNumber(items.get(items.size() - axes + i)));
    }

    /** The number of axes that makes the steps shortest. */
    private int bestAxes(List<Item> items) {
        int best = 2;
        long least = cost(items, best);
        for (int axes = 1; axes <= MOST_AXES; axes++) {
            long cost = cost(items, axes);
            if (cost < least) {
                best = axes;
                least = cost;
            }
        }
        return best;
    }

    private long cost(List<Item> items, int axes) {
        long bits = 0;
        for (int i = 0; i < items.size(); i++) {
            Item item = items.get(i);
            Item previous = i < axes ? origin[i] : items.get(i - axes);
            bits += Long.SIZE - Long.numberOfLeadingZeros(Math.abs(item.digits - previous.at(item.scale)));
            bits += i > axes && !item.before.equals(previous.before) ? 4 : 0;
        }
        return bits;
    }
}
