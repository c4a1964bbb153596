package org.ontobus.cli.manet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a stream into documents as its lines come. An XML or JSON document ends with the line that closes it, so it may have
 * one line or many. Turtle, N-Triples and UTF-16 run to the end of the stream. Bytes are kept as they are.
 */
final class Documents {
    /** In these, each byte is one character. */
    private static final Pattern RUNS_TO_THE_END = Pattern.compile(
            "(?is)(?:\\xFF\\xFE|\\xFE\\xFF|.?\\x00|#|_:|@prefix|@base|(?:prefix|base)\\s|<(?:[a-z][\\w+.-]*:[^\\s>]*|#[^\\s>]*|)>\\s).*");

    private static final Pattern OPENING = Pattern.compile("\\{|<[^\\s/>]+[\\s/>]");
    private static final String BOM = "\u00EF\u00BB\u00BF";

    private final InputStream in;
    private final int maxBytes;
    private int lines;
    private @Nullable String ahead;

    /** {@code line} is where it begins. One that is too large is cut off after a byte too many. */
    @SuppressWarnings("ArrayRecordComponent") // Never changed or compared.
    record Document(int line, byte[] bytes) {}

    Documents(InputStream in, int maxBytes) {
        this.in = new BufferedInputStream(in);
        this.maxBytes = maxBytes;
    }

    /** Null at the end. */
    @Nullable
    Document next() throws IOException {
        String line = line();
        while (line != null && start(line).isEmpty()) {
            line = line();
        }
        if (line == null) {
            return null;
        }
        int first = lines;
        String start = start(line);
        boolean whole = RUNS_TO_THE_END.matcher(start).matches();
        java.util.regex.Matcher opening = OPENING.matcher(start);
        String again = opening.lookingAt() && !start.startsWith("<!") ? opening.group() : "<?xml ";
        Nesting nesting = new Nesting(start.charAt(0));
        StringBuilder text = new StringBuilder();
        while (line != null) {
            text.append(line, 0, Math.min(line.length(), maxBytes + 1 - text.length()));
            if (!whole && (line.length() > maxBytes || nesting.isClosedBy(line))) {
                break;
            }
            line = line();
            // A document that was cut short must not swallow those that follow.
            if (!whole && line != null && line.startsWith(again) && nesting.cannotGoOnWith(line)) {
                ahead = line;
                break;
            }
        }
        return whole || !nesting.isOnlyComment()
                ? new Document(first, text.toString().getBytes(ISO_8859_1))
                : next();
    }

    private static String start(String line) {
        return (line.startsWith(BOM) ? line.substring(BOM.length()) : line).stripLeading();
    }

    /** With its line break. */
    private @Nullable String line() throws IOException {
        String line = ahead;
        ahead = null;
        if (line != null) {
            return line;
        }
        StringBuilder text = new StringBuilder();
        for (int next = in.read(); next >= 0; next = next == '\n' ? -1 : in.read()) {
            if (text.length() <= maxBytes) {
                text.append((char) next);
            }
        }
        lines++;
        return text.isEmpty() ? null : text.toString();
    }
}
