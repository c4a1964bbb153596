package org.ontobus.correlation.queries.language;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.queries.values.Values;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/** A place in a query's text. Keywords are in any case, and blanks and comments are passed over. */
final class Cursor {
    private static final Pattern BLANKS = Pattern.compile("(?s)[\\s\u00a0\ufeff]++|(?:--|#)[^\r\n]*+|/\\*.*?\\*/");
    private static final Pattern WORD = Pattern.compile("[\\p{L}_][\\p{L}\\p{M}\\p{N}_]*+");
    private static final Pattern NUMBER = Pattern.compile("(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][+-]?\\d{1,3})?");
    private static final Pattern SHOWN = Pattern.compile("\\S{1,40}");

    private final String text;
    private int at;

    Cursor(String text) {
        this.text = text;
        skipBlanks();
    }

    int at() {
        return at;
    }

    void returnTo(int earlier) {
        at = earlier;
    }

    boolean atEnd() {
        return at == text.length();
    }

    /** Takes these keywords or signs, all of them or none. */
    boolean take(String... tokens) {
        int start = at;
        for (String token : tokens) {
            int end = at + token.length();
            boolean whole = !Character.isLetter(token.charAt(0))
                    || end >= text.length()
                    || !(Character.isLetterOrDigit(text.charAt(end)) || text.charAt(end) == '_');
            if (!whole || !text.regionMatches(true, at, token, 0, token.length())) {
                at = start;
                return false;
            }
            at = end;
            skipBlanks();
        }
        return true;
    }

    /** The first of these that is here. */
    @Nullable
    String takeAny(Collection<String> tokens) {
        return tokens.stream().filter(this::take).findFirst().orElse(null);
    }

    boolean isAtAny(Collection<String> tokens) {
        int start = at;
        boolean found = takeAny(tokens) != null;
        at = start;
        return found;
    }

    void expect(String token) {
        if (!take(token)) {
            throw unexpected(token);
        }
    }

    @Nullable
    MatchResult take(Pattern pattern) {
        Matcher matcher = pattern.matcher(text).region(at, text.length());
        if (!matcher.lookingAt()) {
            return null;
        }
        at = matcher.end();
        skipBlanks();
        return matcher.toMatchResult();
    }

    @Nullable
    BigDecimal number() {
        int start = at;
        MatchResult found = take(NUMBER);
        BigDecimal number = found == null ? null : Values.number(found.group());
        if (found != null && number == null) {
            at = start;
            throw unexpected("a number of the size that a double can hold");
        }
        return number;
    }

    /** Text in single quotes, also the curly ones that come with copying from a document. */
    @Nullable
    String string() {
        String straight = quoted('\'', '\'');
        return straight != null ? straight : quoted('\u2018', '\u2019');
    }

    /** A word, or any text in double quotes. */
    @Nullable
    String word() {
        MatchResult word = take(WORD);
        return word != null ? word.group() : quoted('"', '"');
    }

    RefusedException unexpected(String allowed) {
        Matcher shown = SHOWN.matcher(text).region(at, text.length());
        Problem problem = shown.lookingAt()
                ? Problem.of(Code.BAD_QUERY, "the query cannot go on like this").withFound(shown.group())
                : Problem.of(Code.BAD_QUERY, "the query ends too soon");
        return refuse(at, problem.withAllowed(allowed));
    }

    RefusedException refuse(int place, String message) {
        return refuse(place, Problem.of(Code.BAD_QUERY, message));
    }

    RefusedException refuse(int place, Problem problem) {
        String[] lines = text.substring(0, place).split("\r\n|\r|\n", -1);
        return new RefusedException(problem.at(lines.length).atColumn(lines[lines.length - 1].length() + 1));
    }

    private @Nullable String quoted(char opening, char closing) {
        if (atEnd() || text.charAt(at) != opening) {
            return null;
        }
        String doubled = "" + closing + closing;
        int close = text.indexOf(closing, at + 1);
        while (close >= 0 && text.startsWith(doubled, close)) {
            close = text.indexOf(closing, close + 2);
        }
        if (close < 0) {
            throw refuse(at, "this quote is never closed");
        }
        String inside = text.substring(at + 1, close).replace(doubled, "" + closing);
        at = close + 1;
        skipBlanks();
        return inside;
    }

    private void skipBlanks() {
        Matcher blanks = BLANKS.matcher(text);
        while (blanks.region(at, text.length()).lookingAt()) {
            at = blanks.end();
        }
    }
}
