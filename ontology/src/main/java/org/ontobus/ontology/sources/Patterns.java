package org.ontobus.ontology.sources;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Translates between XSD's patterns, which match a whole value and have no anchors, and SHACL's, which are XPath's and
 * match any part of it.
 */
public final class Patterns {
    private static final String ANYTHING = "[\\s\\S]*";

    private Patterns() {}

    /** A text that is the same for an XSD pattern and for what comes back from its translation. */
    public static String comparable(String xsd) {
        String bare = xsd;
        while (isOneGroup(bare)) {
            bare = bare.substring(1, bare.length() - 1);
        }
        return toShacl(bare);
    }

    private static boolean isOneGroup(String pattern) {
        int depth = 0;
        int at = 0;
        while (at < pattern.length() && (at == 0 || depth > 0)) {
            char first = pattern.charAt(at);
            depth += first == '(' ? 1 : first == ')' ? -1 : 0;
            at = endOfToken(pattern, at);
        }
        return pattern.startsWith("(") && at == pattern.length();
    }

    static String toShacl(String xsd) {
        List<List<String>> branches = branches(xsd);
        String body = branches.stream()
                .map(tokens -> tokens.stream()
                        .map(token -> isAnchor(token) ? "\\" + token : token)
                        .collect(joining()))
                .collect(joining("|"));
        return branches.size() > 1 ? "^(" + body + ")$" : "^" + body + "$";
    }

    /** Null if an anchor stands anywhere but at either end of a branch. */
    static @Nullable String toXsd(String shacl) {
        StringJoiner xsd = new StringJoiner("|");
        for (List<String> tokens : branches(shacl)) {
            int from = tokens.indexOf("^") == 0 ? 1 : 0;
            int to = tokens.size() > from && tokens.get(tokens.size() - 1).equals("$")
                    ? tokens.size() - 1
                    : tokens.size();
            StringBuilder branch = new StringBuilder(from == 0 ? ANYTHING : "");
            for (int i = from; i < to; i++) {
                String token = tokens.get(i);
                if (isAnchor(token)) {
                    return null;
                }
                // A group that captures nothing, or a reluctant quantifier, matches the same values as the plain one.
                boolean reluctant =
                        token.equals("?") && i > 0 && Set.of("*", "+", "?", "}").contains(tokens.get(i - 1));
                branch.append(reluctant ? "" : token.equals("(?:") ? "(" : token.equals("\\$") ? "$" : token);
            }
            xsd.add(branch.append(to == tokens.size() ? ANYTHING : ""));
        }
        return xsd.toString();
    }

    private static boolean isAnchor(String token) {
        return token.equals("^") || token.equals("$");
    }

    /** The outermost alternatives, each cut into escapes, character classes and single characters. */
    private static List<List<String>> branches(String pattern) {
        List<List<String>> branches = new ArrayList<>(List.of(new ArrayList<>()));
        int depth = 0;
        for (int at = 0; at < pattern.length(); ) {
            String token = pattern.substring(at, endOfToken(pattern, at));
            at += token.length();
            depth += token.startsWith("(") ? 1 : token.equals(")") ? -1 : 0;
            if (depth == 0 && token.equals("|")) {
                branches.add(new ArrayList<>());
            } else {
                branches.get(branches.size() - 1).add(token);
            }
        }
        return branches;
    }

    private static int endOfToken(String pattern, int start) {
        if (pattern.startsWith("(?:", start)) {
            return start + "(?:".length();
        }
        if (pattern.regionMatches(true, start, "\\p{", 0, "\\p{".length()) && pattern.indexOf('}', start) > 0) {
            return pattern.indexOf('}', start) + 1;
        }
        int at = start;
        int classes = 0;
        do {
            char c = pattern.charAt(at);
            classes += c == '[' ? 1 : c == ']' ? -1 : 0;
            at += c == '\\' ? 2 : 1;
        } while (classes > 0 && at < pattern.length());
        return Math.min(at, pattern.length());
    }
}
