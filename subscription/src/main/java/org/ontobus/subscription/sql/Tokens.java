package org.ontobus.subscription.sql;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/** The tokens of a selector, read one ahead. */
final class Tokens {
    enum Kind {
        /** A keyword, in upper case, or an operator. */
        SYMBOL,
        NAME,
        STRING,
        NUMBER,
        END
    }

    private static final Set<String> KEYWORDS =
            Set.of("AND", "OR", "NOT", "BETWEEN", "LIKE", "ESCAPE", "IN", "IS", "NULL", "TRUE", "FALSE", "XPATH");
    private static final Pattern BLANK =
            Pattern.compile("(?:\\s++|--[^\\r\\n]*+[\\r\\n]|/\\*.*?\\*/)*+", Pattern.DOTALL);
    private static final Pattern NUMBER =
            Pattern.compile("0[xX]\\p{XDigit}+|(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][+-]?\\d+)?[lL]?");
    private static final Pattern WORD = Pattern.compile("\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*");
    private static final Pattern OPERATOR = Pattern.compile("<>|<=|>=|[-+*/%=<>(),]");

    private final String selector;
    private Kind kind = Kind.END;
    private String text = "";
    private int start;
    private int end;

    Tokens(String selector) {
        this.selector = selector;
        advance();
    }

    Kind kind() {
        return kind;
    }

    String text() {
        return text;
    }

    boolean at(String symbol) {
        return kind == Kind.SYMBOL && text.equals(symbol);
    }

    boolean take(String symbol) {
        boolean found = at(symbol);
        if (found) {
            advance();
        }
        return found;
    }

    void expect(String symbol) {
        if (!take(symbol)) {
            throw unexpected(symbol);
        }
    }

    /** The current token's text, after which the next is current. */
    String next() {
        String taken = text;
        advance();
        return taken;
    }

    String string() {
        if (kind != Kind.STRING) {
            throw unexpected("a string in single quotes");
        }
        return next();
    }

    RefusedException unexpected(String allowed) {
        Problem problem = start == selector.length()
                ? Problem.of(Code.BAD_FILTER, "the selector ends too soon")
                : Problem.of(Code.BAD_FILTER, "the selector is wrong at character " + (start + 1))
                        .withFound(selector.substring(start));
        boolean xpath = selector.stripLeading().startsWith("/") || selector.startsWith("[", start);
        return new RefusedException(problem.withAllowed(xpath ? "SQL-92, with any XPath inside XPATH '...'" : allowed));
    }

    private void advance() {
        start = end;
        matches(BLANK);
        start = end;
        if (start == selector.length()) {
            kind = Kind.END;
        } else if (selector.charAt(start) == '\'' || selector.charAt(start) == '"') {
            kind = selector.charAt(start) == '\'' ? Kind.STRING : Kind.NAME;
            quoted(selector.charAt(start));
        } else if (matches(NUMBER)) {
            kind = Kind.NUMBER;
        } else if (matches(WORD)) {
            kind = KEYWORDS.contains(text.toUpperCase(Locale.ROOT)) ? Kind.SYMBOL : Kind.NAME;
            text = kind == Kind.SYMBOL ? text.toUpperCase(Locale.ROOT) : text;
        } else if (matches(OPERATOR)) {
            kind = Kind.SYMBOL;
        } else {
            throw unexpected(
                    selector.startsWith("!=", start) ? "<> for \"not equal\"" : "a name, a value or an operator");
        }
    }

    private boolean matches(Pattern pattern) {
        Matcher matcher = pattern.matcher(selector).region(start, selector.length());
        boolean found = matcher.lookingAt();
        if (found) {
            text = matcher.group();
            end = matcher.end();
        }
        return found;
    }

    private void quoted(char quote) {
        int close = selector.indexOf(quote, start + 1);
        while (close >= 0 && close + 1 < selector.length() && selector.charAt(close + 1) == quote) {
            close = selector.indexOf(quote, close + 2);
        }
        if (close < 0) {
            throw unexpected("a closing " + quote);
        }
        text = selector.substring(start + 1, close).replace("" + quote + quote, "" + quote);
        end = close + 1;
    }
}
