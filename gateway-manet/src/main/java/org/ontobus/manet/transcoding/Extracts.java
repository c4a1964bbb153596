package org.ontobus.manet.transcoding;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes a text short. It finds sentences by itself, since the JDK's rules for that change with its version. */
final class Extracts {
    private static final String MARK = "…";
    private static final Pattern SPACE = Pattern.compile("\\s+");
    /** A stop before a word in lower case, or a number, more likely ends an abbreviation. */
    private static final Pattern SENTENCE_END = Pattern.compile("[.!?؟।][\"'’”»)]*(?= [^\\p{Ll}\\d])|[。！？][」』）]*");

    private Extracts() {}

    /** The summary or else an extract, if the text is too long. With no limit, it is too long if the summary is shorter. */
    static Optional<String> shorten(String text, String summary, int maxChars) {
        if (maxChars == 0) {
            return Optional.of(summary).filter(each -> !each.isEmpty() && length(each) < length(text));
        } else if (length(text) <= maxChars) {
            return Optional.empty();
        }
        String tidy = tidy(text);
        return Optional.of(cut(length(tidy) <= maxChars || summary.isEmpty() ? tidy : tidy(summary), maxChars));
    }

    /** At the last sentence that fits, or word, if that uses half of the room. The mark says that there was more. */
    private static String cut(String text, int maxChars) {
        if (length(text) <= maxChars) {
            return text;
        }
        int room = text.offsetByCodePoints(0, maxChars - 1);
        int sentence = 0;
        for (Matcher end = SENTENCE_END.matcher(text); end.find() && end.end() < room; ) {
            sentence = end.end();
        }
        if (sentence > room / 2) {
            return text.substring(0, sentence) + (text.charAt(sentence) == ' ' ? " " : "") + MARK;
        }
        int word = text.lastIndexOf(' ', room);
        if (word > room / 2) {
            return text.substring(0, word) + MARK;
        }
        while (room > 0 && isAccent(text.codePointAt(room))) {
            room = text.offsetByCodePoints(room, -1);
        }
        return text.substring(0, room) + MARK;
    }

    private static boolean isAccent(int c) {
        return Character.getType(c) == Character.NON_SPACING_MARK
                || Character.getType(c) == Character.COMBINING_SPACING_MARK;
    }

    private static String tidy(String text) {
        return SPACE.matcher(text).replaceAll(" ");
    }

    private static int length(String text) {
        return text.codePointCount(0, text.length());
    }
}
