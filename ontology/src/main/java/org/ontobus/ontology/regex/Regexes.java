package org.ontobus.ontology.regex;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ontobus.ontology.work.Budget;

/**
 * XPath's {@code matches}, {@code replace} and {@code tokenize} for one evaluation, which pays for compiling each pattern
 * once. They throw {@link BadRegex} and {@link CutOff}. Used by one thread.
 *
 * <p>Java's and Saxon's matchers can take exponential time, and RE2/J has neither back-references nor a way to count
 * what it does, so the matcher is our own. No program outlives its evaluation, since ten characters can make a large one.
 */
public final class Regexes {
    private final Budget budget;
    private final Map<Written, Program> programs = new HashMap<>();

    /** Comparable, so that patterns with one hash code are still found quickly. */
    private record Written(String pattern, String flags) implements Comparable<Written> {
        @Override
        public int compareTo(Written other) {
            int order = pattern.compareTo(other.pattern);
            return order != 0 ? order : flags.compareTo(other.flags);
        }
    }

    public Regexes(Budget budget) {
        this.budget = budget;
    }

    public boolean matches(String text, String pattern, String flags) {
        return new Matches(program(pattern, flags), text, budget).find();
    }

    public String replace(String text, String pattern, String replacement, String flags) {
        Program program = dividing(pattern, flags);
        budget.spend(2L * replacement.length());
        List<Object> parts = program.flags.literal() ? List.of(replacement) : parts(replacement, program.groups);
        Matches matches = new Matches(program, text, budget);
        StringBuilder result = new StringBuilder();
        int done = 0;
        while (matches.find()) {
            result.append(text, done, matches.start());
            for (Object part : parts) {
                String piece = part instanceof Integer group ? matches.group(group) : (String) part;
                budget.spend(1L + piece.length());
                result.append(piece);
            }
            done = matches.end();
        }
        budget.spendOnText(text.length());
        return result.append(text, done, text.length()).toString();
    }

    public List<String> tokenize(String text, String pattern, String flags) {
        if (text.isEmpty()) {
            return List.of();
        }
        Matches matches = new Matches(dividing(pattern, flags), text, budget);
        List<String> tokens = new ArrayList<>();
        budget.spendOnText(text.length());
        int done = 0;
        while (matches.find()) {
            budget.spend(Budget.OBJECT);
            tokens.add(text.substring(done, matches.start()));
            done = matches.end();
        }
        tokens.add(text.substring(done));
        return tokens;
    }

    private Program program(String pattern, String flags) {
        budget.spendOnText((long) pattern.length() + flags.length());
        return programs.computeIfAbsent(
                new Written(pattern, flags), unused -> new Program(pattern, Flags.of(flags), budget));
    }

    private Program dividing(String pattern, String flags) {
        Program program = program(pattern, flags);
        if (new Matches(program, "", budget).find()) {
            throw new BadRegex("the regular expression matches the empty string, so it cannot replace or divide text");
        }
        return program;
    }

    /** A replacement as texts and the numbers of groups. */
    private static List<Object> parts(String replacement, int groups) {
        List<Object> parts = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        int at = 0;
        while (at < replacement.length()) {
            char c = replacement.charAt(at++);
            if (c == '$' && digit(replacement, at) >= 0) {
                int group = digit(replacement, at++);
                while (digit(replacement, at) >= 0 && group * 10 + digit(replacement, at) <= Math.max(groups, 9)) {
                    group = group * 10 + digit(replacement, at++);
                }
                parts.add(text.toString());
                parts.add(group <= groups ? group : "");
                text.setLength(0);
            } else if (c == '\\' && (replacement.startsWith("\\", at) || replacement.startsWith("$", at))) {
                text.append(replacement.charAt(at++));
            } else if (c == '\\' || c == '$') {
                throw new BadRegex("in a replacement, $ stands before a group's number, and \\ before $ or \\");
            } else {
                text.append(c);
            }
        }
        parts.add(text.toString());
        return parts;
    }

    private static int digit(String text, int at) {
        return at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9' ? text.charAt(at) - '0' : -1;
    }
}
