package org.ontobus.manet.aggregation.language;

import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/** The words of a query, read one ahead. Keywords are not reserved, so a property may be called {@code count}. */
final class Cursor {
    private static final Pattern BLANK = Pattern.compile("(?:[\\s\\h]++|(?:--|#)[^\\n]*+|/\\*(?s:.*?)\\*/)*+");
    private static final Pattern NAME =
            Pattern.compile("[\\p{L}_][\\p{L}\\p{M}\\p{N}_]*+(?:[.:-][\\p{L}_][\\p{L}\\p{M}\\p{N}_]*+|-\\d++)*+");
    private static final Pattern TOKEN =
            Pattern.compile(NAME + "|\\d++(?:\\.\\d++)?|'(?:[^']++|'')*+'|\"(?:[^\"]++|\"\")*+\"|(?s:.)");

    private final Source source;
    private final String text;
    private int start;
    private int end;

    Cursor(Source source) {
        this.source = source;
        text = source.text();
        advance();
    }

    boolean isOver() {
        return start == text.length();
    }

    boolean isNumber() {
        return !isOver() && text.charAt(start) >= '0' && text.charAt(start) <= '9';
    }

    /** Whether this keyword or sign is next. */
    boolean at(String word) {
        return peek().text().equalsIgnoreCase(word);
    }

    /** Whether this holds after the next word. */
    boolean then(Predicate<Cursor> test) {
        int from = start;
        advance();
        boolean holds = test.test(this);
        rewind(from);
        return holds;
    }

    boolean take(String word) {
        boolean found = at(word);
        if (found) {
            advance();
        }
        return found;
    }

    void expect(String word) {
        if (!take(word)) {
            throw unexpected(word);
        }
    }

    Word peek() {
        return new Word(text.substring(start, end), source, start);
    }

    Word next() {
        Word word = peek();
        if (at("'") || at("\"")) {
            throw word.refusal(Code.MALFORMED, "the quotes are never closed", "a second " + word.text());
        }
        advance();
        return word;
    }

    /** A name, which in double quotes may be anything. */
    Word name(String what) {
        String word = peek().text();
        if (NAME.matcher(word).matches()) {
            return next();
        } else if (!word.startsWith("\"") || word.equals("\"\"")) {
            throw unexpected(what);
        }
        int offset = next().offset();
        return new Word(word.substring(1, word.length() - 1).replace("\"\"", "\""), source, offset);
    }

    /** A query's name and its colon, if those are next. */
    @Nullable
    Word label() {
        Word word = peek();
        int colon = word.text().indexOf(':');
        if (colon > 0 && NAME.matcher(word.text()).matches()) {
            // With no space after the colon, it was taken for a prefixed name.
            rewind(start + colon + 1);
            return new Word(word.text().substring(0, colon), source, word.offset());
        } else if (!then(after -> after.at(":"))) {
            return null;
        }
        Word label = name("a name");
        advance();
        return label;
    }

    /** The text up to where this holds, with a space for each character of a comment or line break. */
    Word until(Predicate<Cursor> over) {
        int from = start;
        StringBuilder kept = new StringBuilder();
        while (!isOver() && !over.test(this)) {
            kept.append(" ".repeat(start - from - kept.length())).append(next().text());
        }
        return new Word(kept.toString(), source, from);
    }

    RefusedException unexpected(String allowed) {
        return isOver()
                ? new RefusedException(source.at(
                        start,
                        Problem.of(Code.MALFORMED, "the query ends too soon").withAllowed(allowed)))
                : peek().refusal(Code.MALFORMED, "the query is wrong here", allowed);
    }

    private void rewind(int offset) {
        end = offset;
        advance();
    }

    private void advance() {
        start = after(BLANK, end);
        end = after(TOKEN, start);
    }

    private int after(Pattern pattern, int from) {
        Matcher matcher = pattern.matcher(text).region(from, text.length());
        return matcher.lookingAt() ? matcher.end() : from;
    }
}
