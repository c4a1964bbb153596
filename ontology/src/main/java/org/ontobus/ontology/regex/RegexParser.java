package org.ontobus.ontology.regex;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;

/** Reads the syntax of XPath 3.1: XSD's, with anchors, reluctant quantifiers, back-references and {@code (?:…)}. */
final class RegexParser {
    private static final int DEEPEST = 64;
    private static final int END = -1;
    private static final String ESCAPABLE = "\\|.-^?*+{}()[]$";

    /** The dearest test, which is a search for a character's block or its other case. */
    private static final int LOOK_UP = 2;

    private final String pattern;
    private final Flags flags;
    private final BitSet closed = new BitSet();
    private int at;
    private int groups;
    private int depth;
    private boolean inClass;

    RegexParser(String pattern, Flags flags) {
        this.pattern = pattern;
        this.flags = flags;
    }

    Term parse() {
        if (flags.literal()) {
            return new Term.Sequence(
                    pattern.codePoints().<Term>mapToObj(c -> range(c, c)).toList());
        }
        Term term = choice();
        if (peek() != END) {
            throw wrong("this ) closes nothing");
        }
        return term;
    }

    int groups() {
        return groups;
    }

    private Term choice() {
        descend();
        List<Term> branches = new ArrayList<>();
        do {
            List<Term> terms = new ArrayList<>();
            while (peek() != END && peek() != '|' && peek() != ')') {
                terms.add(repeated(atom()));
            }
            branches.add(new Term.Sequence(terms));
        } while (accept('|'));
        depth--;
        return branches.size() == 1 ? branches.get(0) : new Term.Choice(branches);
    }

    private Term repeated(Term atom) {
        int min = 0;
        int max = Term.UNBOUNDED;
        if (accept('?')) {
            max = 1;
        } else if (accept('+')) {
            min = 1;
        } else if (accept('{')) {
            min = count();
            max = !accept(',') ? min : peek() == '}' ? Term.UNBOUNDED : count();
            expect('}');
            if (max != Term.UNBOUNDED && max < min) {
                throw wrong("the counts are in the wrong order");
            }
        } else if (!accept('*')) {
            return atom;
        }
        return new Term.Repeat(atom, min, max, !accept('?'));
    }

    private int count() {
        if (!isDigit(peek())) {
            throw wrong("a count is missing");
        }
        long count = 0;
        while (isDigit(peek())) {
            count = Math.min(count * 10 + next() - '0', Integer.MAX_VALUE);
        }
        return (int) count;
    }

    private Term atom() {
        int c = next();
        return switch (c) {
            case '(' -> group();
            case '[' -> characterClass();
            case '^', '$' -> new Term.Anchor(c == '^');
            case '.' -> new Term.One(flags.dotAll() ? any -> true : any -> any != '\n' && any != '\r', 1);
            case '\\' -> isDigit(peek()) ? backReference() : escape();
            case '?', '*', '+', '{' -> throw wrong((char) c + " has nothing to repeat");
            case ']', '}' -> throw wrong((char) c + " needs a backslash before it");
            default -> range(c, c);
        };
    }

    private Term group() {
        boolean captures = !accept('?');
        if (!captures && !accept(':')) {
            throw wrong("XPath has no look-around and no inline flags: give flags, such as 'i', as the last argument");
        }
        int number = captures ? ++groups : 0;
        Term inside = choice();
        expect(')');
        closed.set(number);
        return captures ? new Term.Group(number, inside) : inside;
    }

    private Term backReference() {
        int number = next() - '0';
        while (number > 0 && isDigit(peek()) && number * 10 + peek() - '0' <= groups) {
            number = number * 10 + next() - '0';
        }
        if (number == 0 || !closed.get(number)) {
            throw wrong("no group " + number + " ends before this back-reference");
        }
        return new Term.BackReference(number);
    }

    private Term.One escape() {
        int letter = next();
        int single = single(letter);
        if (single != END) {
            return range(single, single);
        }
        IntPredicate set = letter == 'p' || letter == 'P' ? property() : Characters.escaped(letter);
        if (set == null) {
            throw wrong("XPath has no escape \\" + Character.toString(letter));
        }
        return new Term.One(letter == 'P' ? set.negate() : set, letter == 'p' || letter == 'P' ? LOOK_UP : 1);
    }

    private IntPredicate property() {
        expect('{');
        StringBuilder name = new StringBuilder();
        while (!accept('}')) {
            name.appendCodePoint(next());
        }
        IntPredicate set = Characters.named(name.toString());
        if (set == null) {
            throw wrong("Unicode has no such category or block");
        }
        return set;
    }

    private Term.One characterClass() {
        descend();
        boolean outer = inClass;
        inClass = true;
        boolean negated = accept('^');
        List<Term.One> parts = new ArrayList<>();
        while (peek() != ']' && !pattern.startsWith("-[", at)) {
            parts.add(classPart());
        }
        if (parts.isEmpty()) {
            throw wrong("the class is empty");
        }
        Term.One without = accept('-') && accept('[') ? characterClass() : new Term.One(c -> false, 0);
        expect(']');
        inClass = outer;
        depth--;
        IntPredicate[] sets = parts.stream().map(Term.One::admits).toArray(IntPredicate[]::new);
        return new Term.One(
                c -> anyAdmits(sets, c) != negated && !without.admits().test(c),
                (parts.stream().mapToInt(Term.One::cost).sum() + 1) / 2 + without.cost());
    }

    private Term.One classPart() {
        if (peek() == '\\' && at + 1 < pattern.length() && single(pattern.charAt(at + 1)) == END) {
            next();
            return escape();
        }
        int first = classCharacter();
        if (peek() != '-'
                || pattern.startsWith("-]", at)
                || pattern.startsWith("-[", at)
                || pattern.startsWith("--[", at)) {
            return range(first, first);
        }
        next();
        int last = classCharacter();
        if (last < first) {
            throw wrong("the range does not go from one character up to another");
        }
        return range(first, last);
    }

    private int classCharacter() {
        int c = next();
        if (c == '[') {
            throw wrong("[ needs a backslash before it");
        }
        return c == '\\' ? single(next()) : c;
    }

    private Term.One range(int first, int last) {
        return new Term.One(
                Characters.range(first, last, flags.ignoreCase()), flags.ignoreCase() && first != last ? LOOK_UP : 1);
    }

    private static boolean anyAdmits(IntPredicate[] sets, int c) {
        for (IntPredicate set : sets) {
            if (set.test(c)) {
                return true;
            }
        }
        return false;
    }

    /** The one character that an escape stands for, or {@link #END}. */
    private static int single(int letter) {
        return switch (letter) {
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 't' -> '\t';
            default -> ESCAPABLE.indexOf(letter) >= 0 ? letter : END;
        };
    }

    private static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    private void descend() {
        if (++depth > DEEPEST) {
            throw wrong("it nests deeper than " + DEEPEST + " levels");
        }
    }

    private int peek() {
        while (flags.spaced() && !inClass && at < pattern.length() && Characters.isSpace(pattern.charAt(at))) {
            at++;
        }
        return at < pattern.length() ? pattern.codePointAt(at) : END;
    }

    private int next() {
        int c = peek();
        if (c == END) {
            throw wrong("it ends too soon");
        }
        at += Character.charCount(c);
        return c;
    }

    private boolean accept(char c) {
        boolean there = peek() == c;
        at += there ? 1 : 0;
        return there;
    }

    private void expect(char c) {
        if (!accept(c)) {
            throw wrong(c + " is missing");
        }
    }

    private BadRegex wrong(String reason) {
        return new BadRegex("the regular expression is wrong at character " + Math.max(at, 1) + ": " + reason);
    }
}
