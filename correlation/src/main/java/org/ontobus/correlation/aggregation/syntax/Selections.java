package org.ontobus.correlation.aggregation.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Escapes;

/** Reads which events a line is about. A selector ends where it is complete and does not go on, so it may span lines. */
final class Selections {
    /** After these a value must come. */
    private static final Set<String> OPERATORS = Set.of(
            "and", "or", "not", "in", "is", "like", "between", "escape", "xpath", "=", "<", ">", "!", "+", "-", "*",
            "/", "%", "(");

    private static final Set<String> ENDINGS =
            Set.of("while", "equal", "from", "until", "every", "for", "because", ",");

    private final Cursor cursor;

    Selections(Cursor cursor) {
        this.cursor = cursor;
    }

    /** {@code TYPE [where SELECTOR]}. */
    Script.Selection typed() {
        Token type = cursor.take("the name of a type", Token.Kind.WORD, Token.Kind.TEXT);
        return new Script.Selection(type, type, cursor.take("where") ? selector() : null);
    }

    /** The same, or a selector alone. */
    Script.Selection any() {
        Token first = cursor.peek();
        Token second = cursor.peek(1);
        if (first.kind() == Token.Kind.WORD
                && !first.is("where")
                && !first.is("true")
                && (second.is("where") || second.isOneOf(ENDINGS) || (second.first() && !second.isOneOf(OPERATORS)))) {
            return typed();
        }
        cursor.take("where");
        return new Script.Selection(first, null, selector());
    }

    Script.Selector selector() {
        List<Token> tokens = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        List<Integer> offsets = new ArrayList<>();
        int depth = 0;
        while (cursor.peek().kind() != Token.Kind.END && (depth > 0 || !isOver())) {
            Token token = cursor.next();
            depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
            if (token.is("!") && cursor.peek().is("=")) {
                throw new RefusedException(cursor.refused(token, "a selector has no !=")
                        .problems()
                        .get(0)
                        .withAllowed("<>"));
            }
            text.append(!tokens.isEmpty() && tokens.get(tokens.size() - 1).end() < token.start() ? " " : "");
            offsets.add(text.length());
            text.append(token.kind() == Token.Kind.TEXT ? Escapes.singleQuoted(token.text()) : token.text());
            tokens.add(token);
        }
        if (tokens.isEmpty()) {
            throw cursor.unexpected("a selector, such as level > 2");
        } else if (depth > 0) {
            throw cursor.refused(
                    tokens.stream().filter(token -> token.is("(")).findFirst().orElseThrow(),
                    "a parenthesis in this selector is never closed");
        }
        return new Script.Selector(text.toString(), tokens, offsets);
    }

    private boolean isOver() {
        Token last = cursor.peek(-1);
        Token next = cursor.peek();
        if (last.isOneOf(OPERATORS)
                || last.is("where")
                || last.is("when")
                || (last.first() && last.isOneOf(Set.of("silence", "inhibit")))
                || last.is("while")) {
            // Or a forgotten value would swallow the next line, and the error be shown there.
            return next.first()
                    && next.isOneOf(ScriptParser.KEYWORDS)
                    && !cursor.peek(1).isOneOf(OPERATORS);
        }
        return next.isOneOf(ENDINGS) || (next.first() && !next.isOneOf(OPERATORS));
    }
}
