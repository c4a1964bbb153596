package org.ontobus.ontology.syntax;

import java.time.Instant;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads XSD dates and dateTimes as instants. One without a zone is in UTC, and a date is its first moment. */
public final class Times {
    private static final int MAX_OFFSET_MINUTES = 14 * 60;
    private static final Pattern LOOSE = Pattern.compile(
            "(\\d{4}-\\d\\d-\\d\\d)[Tt ](\\d\\d:\\d\\d)(:\\d\\d(?:\\.\\d+)?)? ?(?:([Zz]|UTC)|([+-]\\d\\d):?(\\d\\d)?)?");

    private final String text;
    private int at;
    private boolean failed;

    private Times(String text) {
        this.text = text;
    }

    /**
     * A time as databases and logs print it, in the spelling of a dateTime: with a space for the T, no seconds, or no
     * colon in its offset. Any other text is left as it is.
     */
    public static String asDateTime(String text) {
        boolean usual = text.length() >= 20 && text.charAt(10) == 'T' && text.charAt(16) == ':' && text.endsWith("Z");
        Matcher parts = usual ? null : LOOSE.matcher(Text.trim(text));
        if (parts == null || !parts.matches()) {
            return text;
        }
        String zone = parts.group(5) != null
                ? parts.group(5) + ":" + Objects.requireNonNullElse(parts.group(6), "00")
                : parts.group(4) != null ? "Z" : "";
        return parts.group(1) + "T" + parts.group(2) + Objects.requireNonNullElse(parts.group(3), ":00") + zone;
    }

    /** The instant, or null if the text is neither. Several times faster than a formatter, and it never throws. */
    public static @Nullable Instant parse(String text) {
        return new Times(text).instant();
    }

    private @Nullable Instant instant() {
        int sign = skip('-') ? -1 : 1;
        int yearDigits = text.indexOf('-', at) - at;
        if (yearDigits < 4 || yearDigits > 8 || (yearDigits > 4 && text.charAt(at) == '0')) {
            return null;
        }
        int year = sign * digits(yearDigits);
        int month = after('-', 12);
        int day = after('-', 31);
        if (failed || month == 0 || day == 0 || day > Month.of(month).length(Year.isLeap(year))) {
            return null;
        }
        int seconds = 0;
        int nanos = 0;
        if (text.startsWith("T", at)) {
            seconds = after('T', 24) * 3600 + after(':', 59) * 60 + after(':', 59);
            nanos = skip('.') ? fraction() : 0;
            failed |= seconds > 86_400 || (seconds == 86_400 && nanos > 0);
        }
        seconds -= offsetMinutes() * 60;
        if (failed || at != text.length()) {
            return null;
        }
        return Instant.ofEpochSecond(LocalDate.of(year, month, day).toEpochDay() * 86_400 + seconds, nanos);
    }

    private int offsetMinutes() {
        if (at >= text.length() || skip('Z')) {
            return 0;
        }
        boolean west = text.charAt(at) == '-';
        int minutes = after(west ? '-' : '+', 14) * 60 + after(':', 59);
        failed |= minutes > MAX_OFFSET_MINUTES;
        return west ? -minutes : minutes;
    }

    private int fraction() {
        int start = at;
        int nanos = 0;
        for (int scale = 100_000_000; at < text.length() && isDigit(text.charAt(at)); scale /= 10) {
            nanos += (text.charAt(at++) - '0') * scale;
        }
        failed |= at == start;
        return nanos;
    }

    private int after(char separator, int most) {
        failed |= !skip(separator);
        int value = digits(2);
        failed |= value > most;
        return value;
    }

    private int digits(int count) {
        int value = 0;
        for (int i = 0; i < count; i++) {
            if (at >= text.length() || !isDigit(text.charAt(at))) {
                failed = true;
                return 0;
            }
            value = value * 10 + text.charAt(at++) - '0';
        }
        return value;
    }

    private boolean skip(char expected) {
        boolean found = at < text.length() && text.charAt(at) == expected;
        at += found ? 1 : 0;
        return found;
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }
}
