package org.ontobus.manet.coding.values;

import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.ontobus.manet.coding.entropy.Choice;
import org.ontobus.manet.coding.entropy.Count;
import org.ontobus.manet.coding.entropy.Tape;

/** Hexadecimal and base64 as the bytes that they spell, also in a {@code data:} URI, or broken into even lines. */
final class Binaries implements Spelling {
    private static final int SHORTEST = 16;
    private static final int LONGEST_EDGE = 120;
    private static final Pattern BINARY =
            Pattern.compile("(\\s*+(?:data:[^,]{0,100},)?+)([\\w+/=-]++)(\\s*+)", Pattern.DOTALL);

    private enum Alphabet {
        LOWER_HEX,
        UPPER_HEX,
        BASE64,
        BASE64_URL;

        String spell(byte[] bytes) {
            return switch (this) {
                case LOWER_HEX -> HexFormat.of().formatHex(bytes);
                case UPPER_HEX -> HexFormat.of().withUpperCase().formatHex(bytes);
                case BASE64 -> Base64.getEncoder().encodeToString(bytes);
                case BASE64_URL -> Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
            };
        }

        byte[] read(String text) {
            return switch (this) {
                case LOWER_HEX, UPPER_HEX -> HexFormat.of().parseHex(text);
                case BASE64 -> Base64.getDecoder().decode(text);
                case BASE64_URL -> Base64.getUrlDecoder().decode(text);
            };
        }
    }

    /** {@code gap} stands after every {@code width} characters but the last, unless the width is 0. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Parsed(String head, Alphabet alphabet, int width, String gap, String tail, byte[] bytes) {
        static final Parsed NONE = new Parsed("", Alphabet.BASE64, 0, "", "", new byte[0]);

        String text() {
            String spelt = alphabet.spell(bytes);
            StringBuilder out = new StringBuilder(head);
            int line = width == 0 ? spelt.length() : width;
            for (int at = 0; at < spelt.length(); at += line) {
                out.append(at == 0 ? "" : gap).append(spelt, at, Math.min(spelt.length(), at + line));
            }
            return out.append(tail).toString();
        }
    }

    private final Tape tape;
    private final Texts texts;
    private final Choice alphabets = new Choice(20, 12, 28, 4);
    private final Choice present = Choice.flag(12);
    private final Count length = Count.wide();

    Binaries(Tape tape, Texts texts) {
        this.tape = tape;
        this.texts = texts;
    }

    @Override
    public boolean fits(String text, Habits habits) {
        return parse(text).isPresent();
    }

    @Override
    public String code(String text, Habits habits) {
        Parsed known = parse(text).orElse(Parsed.NONE);
        String head = edge(known.head, habits);
        Alphabet alphabet = alphabets.code(tape, List.of(Alphabet.values()), known.alphabet);
        String gap = edge(known.gap, habits);
        int width = gap.isEmpty() ? 0 : 1 + length.upTo(tape, Tape.BUDGET, known.width - 1);
        String tail = edge(known.tail, habits);
        byte[] bytes = tape.bytes(length.code(tape, known.bytes.length), known.bytes);
        tape.spend(width == 0 ? 0 : 2L * bytes.length / width * gap.length());
        return new Parsed(head, alphabet, width, gap, tail, bytes).text();
    }

    private String edge(String known, Habits habits) {
        return present.code(tape, !known.isEmpty()) ? texts.code(known, habits) : "";
    }

    private static Optional<Parsed> parse(String text) {
        Matcher line = BINARY.matcher(text);
        if (text.length() < SHORTEST || !line.lookingAt() || line.group(2).length() < SHORTEST) {
            return Optional.empty();
        }
        String body = text.substring(line.end(1)).stripTrailing();
        String tail = text.substring(line.end(1) + body.length());
        String gap = line.end() == text.length() ? "" : line.group(3);
        String spelt = gap.isEmpty() ? body : body.replace(gap, "");
        for (Alphabet alphabet : Alphabet.values()) {
            try {
                byte[] bytes = alphabet.read(spelt);
                Parsed parsed = new Parsed(
                        line.group(1),
                        alphabet,
                        gap.isEmpty() ? 0 : line.group(2).length(),
                        gap,
                        tail,
                        bytes);
                boolean worthwhile = alphabet.compareTo(Alphabet.BASE64) < 0 || looksRandom(spelt);
                if (worthwhile && gap.length() <= LONGEST_EDGE && parsed.text().equals(text)) {
                    return Optional.of(parsed);
                }
            } catch (IllegalArgumentException otherAlphabet) {
                // The next one may fit.
            }
        }
        return Optional.empty();
    }

    /** Words that run together can be read as base64 too, but cost less as letters. */
    private static boolean looksRandom(String text) {
        long changes = IntStream.range(1, text.length())
                .filter(i -> Character.getType(text.charAt(i)) != Character.getType(text.charAt(i - 1)))
                .count();
        return text.length() >= 200 || changes * 2 >= text.length();
    }
}
