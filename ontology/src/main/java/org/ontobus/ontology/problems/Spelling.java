package org.ontobus.ontology.problems;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jetbrains.annotations.ApiStatus;

/** Finds what a mistyped name was meant to be. */
@ApiStatus.Internal
public final class Spelling {
    private static final int MAX_LISTED = 8;
    private static final int MAX_COMPARED_CHARS = 64;

    private Spelling() {}

    /** The names as a list for a message, nearest first. */
    public static String nearest(String typed, Collection<String> names) {
        List<String> sorted = names.stream()
                .distinct()
                .sorted(Comparator.<String>comparingInt(name -> distance(typed, name))
                        .thenComparing(Comparator.naturalOrder()))
                .toList();
        if (sorted.size() <= MAX_LISTED) {
            return sorted.isEmpty() ? "nothing" : String.join(", ", sorted);
        }
        return String.join(", ", sorted.subList(0, MAX_LISTED)) + " and " + (sorted.size() - MAX_LISTED) + " more";
    }

    /** Whether the two differ only in case, or by a slip after the first letter. */
    public static boolean isSlip(String typed, String name) {
        return typed.equalsIgnoreCase(name)
                || (typed.regionMatches(0, name, 0, 1) && distance(typed, name) <= (name.length() > 4 ? 2 : 1));
    }

    private static int distance(String a, String b) {
        return LevenshteinDistance.getDefaultInstance().apply(comparable(a), comparable(b));
    }

    private static String comparable(String name) {
        return name.substring(0, Math.min(name.length(), MAX_COMPARED_CHARS)).toLowerCase(Locale.ROOT);
    }
}
