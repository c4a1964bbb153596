package org.ontobus.manet.coding.values;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Pattern;
import org.ontobus.manet.coding.entropy.Choice;
import org.ontobus.manet.coding.entropy.Count;
import org.ontobus.manet.coding.entropy.Tape;
import org.ontobus.manet.wire.Garbage;
import org.ontobus.ontology.syntax.Times;

/** Dates and dateTimes, with their fraction and zone as they are written. Each is told from the one before. */
final class Moments implements Spelling {
    private static final Pattern TIME = Pattern.compile(
            "(\\d{4}-\\d\\d-\\d\\d)(?:T([01]\\d|2[0-3]):([0-5]\\d):([0-5]\\d)(?:\\.(\\d{1,9}))?)?(Z|[+-][01]\\d:[0-5]\\d)?");
    private static final int DAY = 86_400;
    private static final int[] UNITS = {DAY, 3600, 60, 1};
    private static final long FIRST_DAY = LocalDate.of(0, 1, 1).toEpochDay();
    private static final long DAYS = LocalDate.of(10_000, 1, 1).toEpochDay() - FIRST_DAY;
    private static final long YEAR_2020 = LocalDate.of(2020, 1, 1).toEpochDay();
    private static final long NEAR = 1 << 25;
    private static final List<String> ZONES = List.of("Z", "", "+00:00", "-00:00");

    private final Tape tape;
    private final Choice sameStyle = Choice.flag(52);
    /** A date alone, then a time with from 0 to 9 digits in its fraction. */
    private final Choice precision = new Choice(8, 28, 2, 3, 14, 1, 1, 4, 1, 1, 1);

    private final Choice zoneKind = new Choice(26, 8, 6, 6, 14, 4);
    private final Choice near = Choice.flag(56);
    private final Choice unit = new Choice(8, 12, 14, 30);
    private final Choice round = Choice.flag(16);
    private final Count distance = Count.wide();

    private boolean anyStyle;
    private int digits;
    private String zone = "";
    private boolean anyTime;
    private long previous;

    Moments(Tape tape) {
        this.tape = tape;
    }

    @Override
    public boolean fits(String text, Habits habits) {
        return TIME.matcher(text).matches() && Times.parse(text.substring(0, 10)) != null;
    }

    @Override
    public String code(String text, Habits habits) {
        List<String> parts = Numbers.groups(TIME, text);
        int knownDigits = parts.get(2).isEmpty() ? -1 : parts.get(5).length();
        if (!anyStyle || !sameStyle.code(tape, digits == knownDigits && zone.equals(parts.get(6)))) {
            digits = precision.code(tape, knownDigits + 1) - 1;
            zone = zone(parts.get(6));
            anyStyle = true;
        }
        long known = text.isEmpty() ? 0 : LocalDate.parse(parts.get(1)).toEpochDay() * DAY;
        for (int i = 1; knownDigits >= 0 && i < UNITS.length; i++) {
            known += UNITS[i] * Long.parseLong(parts.get(i + 1));
        }
        LocalDateTime time = LocalDateTime.ofEpochSecond(seconds(known), 0, ZoneOffset.UTC);
        StringBuilder out = new StringBuilder(time.toLocalDate().toString());
        if (digits >= 0) {
            out.append('T').append(Numbers.padded(time.getHour(), 2));
            out.append(':').append(Numbers.padded(time.getMinute(), 2));
            out.append(':').append(Numbers.padded(time.getSecond(), 2));
        }
        if (digits > 0) {
            String zeros = "0".repeat(digits);
            boolean whole = round.code(tape, parts.get(5).equals(zeros));
            out.append('.').append(whole ? zeros : Numbers.digits(tape, digits, parts.get(5)));
        }
        return out.append(zone).toString();
    }

    Instant instant(Instant known) {
        long second = known.getEpochSecond();
        second = tape.flag(255, 256, isWithin(Math.floorDiv(second, DAY), FIRST_DAY, DAYS))
                ? seconds(second)
                : distance.signed(tape, second);
        int nano = known.getNano();
        int thousands = (int) tape.among(4, nano == 0 ? 0 : nano % 1_000_000 == 0 ? 1 : nano % 1000 == 0 ? 2 : 3);
        long step = Numbers.power(9 - 3 * thousands);
        if (second < Instant.MIN.getEpochSecond() || second > Instant.MAX.getEpochSecond()) {
            throw new Garbage("a time is out of range");
        }
        return Instant.ofEpochSecond(second, step * tape.among(Numbers.power(3 * thousands), nano / step));
    }

    private long seconds(long known) {
        if (anyTime && near.code(tape, Math.abs(known - previous) < NEAR)) {
            int step = unitOf(known - previous);
            previous += step * distance.signed(tape, (known - previous) / step);
        } else {
            long day = day(Math.floorDiv(known, DAY));
            int step = unitOf(known);
            previous = day * DAY + step * tape.among(DAY / step, Math.floorMod(known, DAY) / step);
        }
        if (!isWithin(Math.floorDiv(previous, DAY), FIRST_DAY, DAYS)) {
            throw new Garbage("a time is out of range");
        }
        anyTime = true;
        return previous;
    }

    private int unitOf(long seconds) {
        int largest = 0;
        while (seconds % UNITS[largest] != 0) {
            largest++;
        }
        return UNITS[unit.code(tape, largest)];
    }

    private long day(long known) {
        if (tape.flag(5, 8, isWithin(known, YEAR_2020, 1 << 13))) {
            return YEAR_2020 + tape.bits(13, known - YEAR_2020);
        }
        return tape.flag(7, 8, isWithin(known, 0, 1 << 15))
                ? tape.bits(15, known)
                : FIRST_DAY + tape.among(DAYS, known - FIRST_DAY);
    }

    private String zone(String known) {
        int wholeHours = ZONES.size();
        int kind = zoneKind.code(
                tape,
                ZONES.contains(known) ? ZONES.indexOf(known) : known.endsWith(":00") ? wholeHours : wholeHours + 1);
        if (kind < wholeHours) {
            return ZONES.get(kind);
        }
        String offset = known.isEmpty() ? "+00:00" : known;
        return (tape.flag(offset.startsWith("-")) ? "-" : "+")
                + Numbers.padded(tape.among(20, Long.parseLong(offset.substring(1, 3))), 2)
                + ":"
                + Numbers.padded(kind == wholeHours ? 0 : tape.among(60, Long.parseLong(offset.substring(4))), 2);
    }

    private static boolean isWithin(long value, long first, long count) {
        return value >= first && value < first + count;
    }
}
