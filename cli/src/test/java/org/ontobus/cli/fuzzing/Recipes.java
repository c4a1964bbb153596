package org.ontobus.cli.fuzzing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Makes an input from the fuzzer's bytes. Most are the input themselves. But changing bytes seldom keeps to a grammar,
 * and never nests a thousand deep, so those that start with {@link #MARK} are a recipe: two bytes choose a seed, and
 * each four after them make one edit of its tokens.
 */
final class Recipes {
    private static final byte MARK = (byte) 0xFD;
    private static final int HEAD_BYTES = 3;
    /** The fuzzer favours short inputs, which as text would nearly all be refused at once. So they are recipes too. */
    private static final int SHORT_BYTES = 14;

    private static final int MOST_EDITS = 5;
    private static final int MOST_TOKENS = 40_000;

    private static final Pattern TOKEN = Pattern.compile("(?s)[A-Za-z_][A-Za-z0-9_]*|[0-9]+(?:\\.[0-9]+)?|[ \\n]+|.");
    private static final List<String> NUMBERS =
            List.of(("0 -1 -0 00 0.0 .5 1. 13 24 32 61 90 181 366 999 65536 99999 1000000"
                            + " 2147483647 2147483648 -2147483649 999999999 99999999999 9007199254740993 9223372036854775807"
                            + " 9223372036854775808 -9223372036854775808 1e3 1e19 1e308 1e999 1e-999 1e999999999 1e-999999999"
                            + " 1e2147483647 1e-2147483647 100e2147483647 1e99999999999 0x 0xFFFFFFFFFFFFFFFFF 09 NaN INF 0.0000000001 \u0663 "
                            + "9".repeat(400))
                    .split(" ", -1));
    private static final List<String> ODD = List.of(
            "\0",
            "\r",
            "\t",
            "\n",
            "\\",
            "%",
            "$1",
            "\u00a0",
            "\u0130",
            "\u00df",
            "\u2028",
            "\ufeff",
            "\uffff",
            "\ud83d\ude00",
            "&#0;",
            "&#xD800;",
            "&#10;",
            "\\u0000",
            "\\ud800",
            "''",
            "\"\"",
            "()",
            "[]",
            "{}",
            "null",
            "true",
            "*",
            "//",
            "/*",
            ":",
            "@");

    /** As the mesh packs them: 127, the largest int, the largest long, and -1. */
    private static final List<String> PACKED =
            List.of("\177", "\377".repeat(4) + "\7", "\377".repeat(8) + "\177", "\377".repeat(9) + "\1");

    private final List<List<String>> seeds;
    private final List<String> words;
    private final List<String> signs;

    Recipes(List<byte[]> inputs) {
        seeds = inputs.stream()
                .map(seed -> TOKEN.matcher(new String(seed, ISO_8859_1))
                        .results()
                        .map(MatchResult::group)
                        .toList())
                .filter(tokens -> !tokens.isEmpty())
                .toList();
        List<String> all = seeds.stream().flatMap(List::stream).distinct().toList();
        words = all.stream().filter(Recipes::isWord).toList();
        signs = all.stream().filter(token -> !isWord(token) && !isNumber(token)).toList();
    }

    /** A recipe of some edits of any seed. */
    static byte[] any(Random random, int edits) {
        byte[] recipe = new byte[HEAD_BYTES + Integer.BYTES * edits];
        random.nextBytes(recipe);
        recipe[0] = MARK;
        return recipe;
    }

    byte[] input(byte[] data) {
        if (data.length < HEAD_BYTES || (data[0] != MARK && data.length > SHORT_BYTES)) {
            return data;
        }
        int seed = ByteBuffer.wrap(data).getChar(1);
        List<String> tokens = new ArrayList<>(seeds.get(seed % seeds.size()));
        int edits = Math.min(MOST_EDITS, (data.length - HEAD_BYTES + Integer.BYTES - 1) / Integer.BYTES);
        for (int i = 0; i < edits && !tokens.isEmpty() && tokens.size() < MOST_TOKENS; i++) {
            int from = HEAD_BYTES + Integer.BYTES * i;
            int to = i == edits - 1 ? data.length : from + Integer.BYTES;
            edit(tokens, new SplittableRandom(Arrays.hashCode(Arrays.copyOfRange(data, from, to))));
        }
        return String.join("", tokens).getBytes(ISO_8859_1);
    }

    private void edit(List<String> tokens, RandomGenerator random) {
        int at = random.nextInt(tokens.size());
        List<String> part = span(tokens, at, random);
        if (tokens.contains("\0") && random.nextBoolean()) {
            tokens.set(at, pick(PACKED, random));
            return;
        }
        switch (random.nextInt(32)) {
            case 0, 1, 2, 3, 4, 5, 6 -> replace(tokens, at, Recipes::isNumber, bytes(pick(NUMBERS, random)));
            case 7, 8, 9, 10, 11 -> replace(tokens, at, Recipes::isWord, pick(words, random));
            case 12, 13 -> replace(tokens, at, Recipes::isWord, pick(pick(seeds, random), random));
            case 14 -> replace(tokens, at, Recipes::isWord, bytes(pick(NUMBERS, random)));
            case 15 -> replace(tokens, at, Recipes::isWord, "");
            case 16, 17 -> tokens.add(at, bytes(pick(ODD, random)));
            case 18 -> tokens.set(at, pick(signs, random));
            case 19, 20 -> part.clear();
            case 21 -> tokens.subList(at, tokens.size()).clear();
            case 22, 23 -> tokens.addAll(at, List.copyOf(part));
            case 24 -> tokens.addAll(at, repeated(part, times(random)));
            case 25 -> nest(tokens, at, part.size(), random);
            default -> splice(tokens, at, random);
        }
    }

    /** Puts in some of another seed, from where that has the same token. */
    private void splice(List<String> tokens, int at, RandomGenerator random) {
        List<String> other = pick(seeds, random);
        int from = next(other, random.nextInt(other.size()), tokens.get(at)::equals);
        List<String> part = span(other, from, random);
        int end = random.nextBoolean() ? at : next(tokens, at, part.get(part.size() - 1)::equals) + 1;
        tokens.subList(at, Math.max(at, end)).clear();
        tokens.addAll(at, part);
    }

    /** Repeats one span, and as often a later one, which may close it. */
    private static void nest(List<String> tokens, int at, int length, RandomGenerator random) {
        int times = times(random);
        int closing = next(tokens, Math.min(at + length, tokens.size() - 1), token -> ")]}<".contains(token));
        if (closing >= at + length) {
            tokens.addAll(
                    closing,
                    repeated(
                            random.nextBoolean() ? tokens.subList(closing, closing + 1) : span(tokens, closing, random),
                            times));
        }
        tokens.addAll(at, repeated(tokens.subList(at, at + length), times));
    }

    private static int times(RandomGenerator random) {
        return pick(List.of(5, 30, 60, 500, 5000, 5000), random);
    }

    private static List<String> repeated(List<String> part, int times) {
        return Collections.nCopies(Math.min(times, MOST_TOKENS / part.size()), part).stream()
                .flatMap(List::stream)
                .toList();
    }

    private static List<String> span(List<String> tokens, int from, RandomGenerator random) {
        return tokens.subList(from, Math.min(tokens.size(), from + 1 + random.nextInt(1 << random.nextInt(6))));
    }

    private static void replace(List<String> tokens, int from, Predicate<String> kind, String token) {
        tokens.set(next(tokens, from, kind), token);
    }

    /** Goes round, and comes back to {@code from} if there is none. */
    private static int next(List<String> tokens, int from, Predicate<String> kind) {
        return IntStream.range(0, tokens.size())
                .map(i -> (from + i) % tokens.size())
                .filter(i -> kind.test(tokens.get(i)))
                .findFirst()
                .orElse(from);
    }

    private static boolean isWord(String token) {
        return !token.isEmpty() && token.charAt(0) < 128 && Character.isLetter(token.charAt(0));
    }

    private static boolean isNumber(String token) {
        return !token.isEmpty() && Character.isDigit(token.charAt(0));
    }

    private static String bytes(String text) {
        return new String(text.getBytes(UTF_8), ISO_8859_1);
    }

    private static <T> T pick(List<T> choices, RandomGenerator random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
