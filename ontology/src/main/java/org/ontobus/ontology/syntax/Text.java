package org.ontobus.ontology.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/** Decodes and trims text as people really save it. */
public final class Text {
    private static final Pattern DECLARED = Pattern.compile("\\s*<\\?xml[^>]*?encoding\\s*=\\s*[\"']([^\"']+)[\"']");
    private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");
    private static final int PROLOG_BYTES = 200;
    private static final char BOM = '\uFEFF';

    private Text() {}

    /**
     * Decodes by the byte order mark, else by the stated charset, else by the XML declaration, else as UTF-8. Bytes
     * that are not UTF-8 and name no other encoding are read as Windows-1252, with a warning.
     */
    public static String decode(byte[] bytes, @Nullable String statedCharset, Consumer<Problem> warnings) {
        Charset charset = byFirstBytes(bytes);
        if (charset == null) {
            charset = statedCharset != null ? named(statedCharset) : declared(bytes);
        }
        String text = new String(bytes, charset);
        int bad = text.indexOf('\uFFFD');
        if (bad >= 0 && !decodes(bytes, charset)) {
            int line = 1 + (int) text.chars().limit(bad).filter(c -> c == '\n').count();
            String message = "the bytes are not " + charset.name();
            if (!charset.equals(UTF_8) || hasUtf8Sequence(text)) {
                throw new RefusedException(Problem.of(Code.ENCODING, message).at(line));
            }
            warnings.accept(Problem.of(Code.ENCODING, message + ", and were read as Windows-1252")
                    .at(line));
            text = new String(bytes, WINDOWS_1252);
        }
        return withoutBom(text);
    }

    public static String withoutBom(String text) {
        return !text.isEmpty() && text.charAt(0) == BOM ? text.substring(1) : text;
    }

    /** Removes XML's four whitespace characters from both ends, and no others. */
    public static String trim(String text) {
        return trim(text, true, true);
    }

    public static String trim(String text, boolean start, boolean end) {
        int from = start ? firstNonSpace(text, 0) : 0;
        int to = text.length();
        while (end && to > from && isSpace(text.charAt(to - 1))) {
            to--;
        }
        return text.substring(from, to);
    }

    public static boolean isBlank(String text) {
        return firstNonSpace(text, 0) == text.length();
    }

    public static boolean exceedsAsUtf8(String text, int maxBytes) {
        return text.length() > maxBytes || (text.length() > maxBytes / 3 && text.getBytes(UTF_8).length > maxBytes);
    }

    static int firstNonSpace(String text, int from) {
        int at = from;
        while (at < text.length() && isSpace(text.charAt(at))) {
            at++;
        }
        return at;
    }

    static boolean isSpace(char c) {
        return c <= ' ' && (c == ' ' || c == '\n' || c == '\t' || c == '\r');
    }

    private static @Nullable Charset byFirstBytes(byte[] b) {
        if (b.length < 4) {
            return null;
        }
        if (b[0] == (byte) 0xEF && b[1] == (byte) 0xBB && b[2] == (byte) 0xBF) {
            return UTF_8;
        }
        if (b[0] == 0 || (b[0] == (byte) 0xFE && b[1] == (byte) 0xFF)) {
            return b[1] == 0 ? named("UTF-32BE") : StandardCharsets.UTF_16BE;
        }
        if (b[1] == 0 || (b[0] == (byte) 0xFF && b[1] == (byte) 0xFE)) {
            return b[2] == 0 && b[3] == 0 ? named("UTF-32LE") : StandardCharsets.UTF_16LE;
        }
        return null;
    }

    private static Charset declared(byte[] bytes) {
        if (bytes.length < 2 || (bytes[0] > ' ' && bytes[1] != '?')) {
            return UTF_8;
        }
        Matcher declaration = DECLARED.matcher(
                new String(bytes, 0, Math.min(bytes.length, PROLOG_BYTES), StandardCharsets.ISO_8859_1));
        if (!declaration.lookingAt()) {
            return UTF_8;
        }
        Charset charset = named(declaration.group(1));
        // The declaration was just read a byte a character, so it is mistaken if it names a wide encoding.
        return charset.name().startsWith("UTF-") ? UTF_8 : charset;
    }

    private static Charset named(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new RefusedException(Problem.of(Code.ENCODING, "the encoding is unknown")
                    .withFound(name)
                    .at(1));
        }
    }

    private static boolean decodes(byte[] bytes, Charset charset) {
        try {
            charset.newDecoder().decode(ByteBuffer.wrap(bytes));
            return true;
        } catch (CharacterCodingException e) {
            return false;
        }
    }

    /** Text that is partly good UTF-8 is damaged, and reading it as another encoding would garble the good part. */
    private static boolean hasUtf8Sequence(String decoded) {
        return decoded.chars().anyMatch(c -> c > 0x7F && c != '\uFFFD');
    }
}
