package org.ontobus.manet.coding.values;

import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.ontobus.manet.coding.entropy.Choice;
import org.ontobus.manet.coding.entropy.Count;
import org.ontobus.manet.coding.entropy.Tape;

/** Integers and decimals, with their sign, leading zeros, scale and exponent as they are written. */
final class Numbers implements Spelling {
    private static final int MOST_DIGITS = 18;
    private static final Pattern NUMBER =
            Pattern.compile("([+-]?)(0{0,18}?)(0|[1-9]\\d{0,17})(?:\\.(\\d{1,18}))?(?:([eE][+-]?)(\\d{1,3}))?");
    private static final List<String> SIGNS = List.of("", "-", "+");
    private static final List<String> EXPONENTS = List.of("e", "e-", "e+", "E", "E-", "E+");
    private static final int[] SIGN = {55, 8, 1};
    private static final int[] SCALE = {48, 20, 20, 8, 6, 5, 5, 3, 2, 1, 1, 1, 1, 2, 2, 2, 1, 1, 1};

    /** How the numbers at one place are written. */
    static final class Style {
        private final Choice sign = new Choice(SIGN);
        private final Choice padded = Choice.flag(6);
        private final Count zeros = Count.small();
        private final Count whole = Count.wide();
        private final Choice scale = new Choice(SCALE);
        private final Choice round = Choice.flag(16);
        private final Choice exponent = Choice.flag(1);
    }

    private final Tape tape;

    Numbers(Tape tape) {
        this.tape = tape;
    }

    static long power(int digits) {
        long power = 1;
        for (int i = 0; i < digits; i++) {
            power *= 10;
        }
        return power;
    }

    /** Exactly so many digits, of which there is at least one. */
    static String digits(Tape tape, int count, String known) {
        return padded(tape.among(power(count), known.isEmpty() ? 0 : Long.parseLong(known)), count);
    }

    static String padded(long value, int width) {
        String digits = Long.toString(value);
        return "0".repeat(Math.max(0, width - digits.length())) + digits;
    }

    /** The groups of a match, with empty ones for those that are absent or for a text that does not match. */
    static List<String> groups(Pattern pattern, String text) {
        Matcher matcher = pattern.matcher(text);
        boolean matches = matcher.matches();
        return IntStream.rangeClosed(0, matcher.groupCount())
                .mapToObj(group -> matches ? Objects.requireNonNullElse(matcher.group(group), "") : "")
                .toList();
    }

    @Override
    public boolean fits(String text, Habits habits) {
        return NUMBER.matcher(text).matches();
    }

    @Override
    public String code(String text, Habits habits) {
        List<String> parts = groups(NUMBER, text);
        Style style = habits.numbers;
        StringBuilder out = new StringBuilder(SIGNS.get(style.sign.code(tape, SIGNS.indexOf(parts.get(1)))));
        if (style.padded.code(tape, !parts.get(2).isEmpty())) {
            out.append("0"
                    .repeat(1 + style.zeros.upTo(tape, MOST_DIGITS, parts.get(2).length() - 1)));
        }
        out.append(Long.toUnsignedString(style.whole.code(tape, text.isEmpty() ? 0 : Long.parseLong(parts.get(3)))));
        String fraction = parts.get(4);
        int scale = style.scale.code(tape, fraction.length());
        if (scale > 0) {
            String zeros = "0".repeat(scale);
            out.append('.')
                    .append(style.round.code(tape, fraction.equals(zeros)) ? zeros : digits(tape, scale, fraction));
        }
        if (style.exponent.code(tape, !parts.get(5).isEmpty())) {
            out.append(tape.oneOf(EXPONENTS, EXPONENTS.indexOf(parts.get(5))));
            out.append(digits(tape, 1 + (int) tape.among(3, parts.get(6).length() - 1), parts.get(6)));
        }
        return out.toString();
    }
}
