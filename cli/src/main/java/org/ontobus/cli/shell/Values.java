package org.ontobus.cli.shell;

import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ontobus.broker.grid.Endpoint;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Spelling;
import picocli.CommandLine;
import picocli.CommandLine.TypeConversionException;

/** Reads the values of options, with errors that say what is allowed. */
public final class Values {
    private static final Pattern DURATION = Pattern.compile("(\\d{1,9})(ms|s|m|h|d)");
    private static final Pattern SIZE = Pattern.compile("(\\d{1,10})(KiB|MiB)?");

    private Values() {}

    /** Teaches a command the types that any option may have. */
    public static CommandLine register(CommandLine command) {
        return command.registerConverter(Format.class, Values::format)
                .registerConverter(Duration.class, Values::duration)
                .registerConverter(Secret.class, file -> Secret.in(Path.of(file)));
    }

    public static Format format(String text) {
        try {
            return Format.named(text);
        } catch (RefusedException e) {
            throw wrong(text, "one of " + e.problems().get(0).allowed());
        }
    }

    public static Duration duration(String text) {
        Matcher parts = DURATION.matcher(text.equals("0") ? "0s" : text);
        if (!parts.matches()) {
            throw wrong(text, "a duration such as 500ms, 30s, 10m, 2h or 1d");
        }
        ChronoUnit unit = switch (parts.group(2)) {
            case "ms" -> ChronoUnit.MILLIS;
            case "s" -> ChronoUnit.SECONDS;
            case "m" -> ChronoUnit.MINUTES;
            case "h" -> ChronoUnit.HOURS;
            default -> ChronoUnit.DAYS;
        };
        return Duration.of(Long.parseLong(parts.group(1)), unit);
    }

    public static int within(String text, int least, int most) {
        return whole(text, least, most, "a whole number from " + least + " to " + most);
    }

    private static int whole(String text, int least, int most, String allowed) {
        if (!text.matches("\\d{1,10}") || Long.parseLong(text) < least || Long.parseLong(text) > most) {
            throw wrong(text, allowed);
        }
        return Integer.parseInt(text);
    }

    private static String url(String text, String form, String allowed) {
        if (text.matches("(?s)[^?]*@.*")) {
            throw new TypeConversionException("a URL may hold no name or password; give --user");
        }
        // Its options may hold a password.
        String shown = text.replaceFirst("(?s)\\?.+", "?...");
        Matcher parts = Pattern.compile(form).matcher(text);
        try {
            if (parts.matches()
                    && new URI(text).getHost() != null
                    && (parts.group(1) == null || Integer.parseInt(parts.group(1)) <= 65_535)) {
                return text;
            }
        } catch (URISyntaxException e) {
            throw wrong(shown, allowed);
        }
        throw wrong(shown, allowed);
    }

    private static TypeConversionException wrong(String text, String allowed) {
        return new TypeConversionException("'" + text + "' is not " + allowed);
    }

    public static final class Port implements CommandLine.ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return whole(text, 0, 65_535, "a port from 1 to 65535, or 0 for a free one");
        }
    }

    public static final class Host implements CommandLine.ITypeConverter<String> {
        @Override
        public String convert(String text) {
            try {
                return Endpoint.host(text);
            } catch (RefusedException e) {
                throw wrong(text, String.valueOf(e.problems().get(0).allowed()));
            }
        }
    }

    public static final class Address implements CommandLine.ITypeConverter<String> {
        @Override
        public String convert(String text) {
            try {
                return Endpoint.parse(text).toString();
            } catch (RefusedException e) {
                throw wrong(text, String.valueOf(e.problems().get(0).allowed()));
            }
        }
    }

    public static final class Period implements CommandLine.ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            Duration period = duration(text);
            if (period.isZero()) {
                throw wrong(text, "longer than zero");
            }
            return period;
        }
    }

    public static final class JmsUrl implements CommandLine.ITypeConverter<String> {
        @Override
        public String convert(String text) {
            return url(text, "tcp://[^/?#\\s]+:(\\d{1,5})/?(?:\\?\\S*)?", "a URL of the form tcp://HOST:PORT");
        }
    }

    public static final class HttpUrl implements CommandLine.ITypeConverter<URI> {
        @Override
        public URI convert(String text) {
            return URI.create(
                    url(text, "https?://[^/?#\\s]+?(?::(\\d{1,5}))?/?", "a URL of the form http://HOST:PORT"));
        }
    }

    public static final class ProblemCode implements CommandLine.ITypeConverter<String> {
        @Override
        public String convert(String text) {
            List<String> codes = Stream.of(Code.values()).map(Code::toString).toList();
            if (!codes.contains(text)) {
                throw wrong(text, "a problem's code, such as " + Spelling.nearest(text, codes));
            }
            return text;
        }
    }

    public static final class Count implements CommandLine.ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return whole(text, 1, Integer.MAX_VALUE, "a whole number of 1 or more");
        }
    }

    public static final class DemoNodes implements CommandLine.ITypeConverter<Integer> {
        private static final int MOST = 9;

        @Override
        public Integer convert(String text) {
            return whole(text, 1, MOST, "a number of nodes from 1 to " + MOST);
        }
    }

    public static final class Depth implements CommandLine.ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return whole(text, 1, Limits.WIDEST.eventDepth(), "a depth from 1 to " + Limits.WIDEST.eventDepth());
        }
    }

    /** For backlogs and disks. */
    public static final class LargeSize implements CommandLine.ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            Matcher parts = Pattern.compile("(\\d{1,18})(|KiB|MiB|GiB|TiB)").matcher(text);
            long count = parts.matches() ? Long.parseLong(parts.group(1)) : 0;
            int shift = count == 0
                    ? 0
                    : 10 * List.of("", "KiB", "MiB", "GiB", "TiB").indexOf(parts.group(2));
            if (count == 0 || count > (Long.MAX_VALUE >> shift)) {
                throw wrong(text, "a size such as 4096, 64KiB, 16MiB or 2GiB");
            }
            return count << shift;
        }
    }

    public static final class Size implements CommandLine.ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            Matcher parts = SIZE.matcher(text);
            long bytes = !parts.matches()
                    ? 0
                    : Long.parseLong(parts.group(1)) << (parts.group(2) == null ? 0 : text.endsWith("KiB") ? 10 : 20);
            if (bytes < 1 || bytes > Limits.WIDEST.eventBytes()) {
                throw wrong(
                        text,
                        "a size such as 4096, 64KiB or 16MiB, of up to " + (Limits.WIDEST.eventBytes() >> 20) + "MiB");
            }
            return (int) bytes;
        }
    }
}
