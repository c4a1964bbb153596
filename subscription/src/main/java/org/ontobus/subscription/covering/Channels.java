package org.ontobus.subscription.covering;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.ontobus.subscription.conditions.OnChannel;

/** Compares patterns of channels. */
public final class Channels {
    private static final int MAX_STEPS = 10_000;

    private Channels() {}

    /**
     * Whether {@code wide} takes every channel that {@code narrow} does. It is enough to try each {@code #} of that at
     * every length up to one more than there are {@code *} to use it up.
     */
    static boolean includes(List<String> wide, List<String> narrow) {
        List<String> items = normal(narrow);
        int lengths = Collections.frequency(wide, "*") + 2;
        double samples = Math.pow(lengths, Collections.frequency(items, "#"));
        if (samples * wide.size() * (items.size() + lengths) > MAX_STEPS) {
            return takes(normal(wide), items);
        }
        for (int sample = 0; sample < samples; sample++) {
            List<String> channel = new ArrayList<>();
            int digits = sample;
            for (String item : items) {
                boolean run = item.equals("#");
                channel.addAll(run ? Collections.nCopies(digits % lengths, "*") : List.of(item));
                digits = run ? digits / lengths : digits;
            }
            if (!takes(wide, channel)) {
                return false;
            }
        }
        return true;
    }

    /** Among the items, a {@code *} is a segment that no pattern names, and only a {@code #} takes a {@code #}. */
    private static boolean takes(List<String> parts, List<String> items) {
        // Whether the parts so far take just the first i items.
        boolean[] taken = new boolean[items.size() + 1];
        taken[0] = true;
        for (String part : parts) {
            boolean run = part.equals("#");
            boolean[] before = taken;
            taken = new boolean[before.length];
            taken[0] = run && before[0];
            for (int i = 1; i < taken.length; i++) {
                String item = items.get(i - 1);
                taken[i] = run
                        ? before[i] || taken[i - 1]
                        : before[i - 1] && !item.equals("#") && (part.equals("*") || part.equals(item));
            }
        }
        return taken[items.size()];
    }

    static boolean isEverything(List<String> pattern) {
        return normal(pattern).equals(List.of("#"));
    }

    /** A pattern that takes the channels of both. Here, as in a filter, an empty one takes all. */
    public static String common(String one, String other) {
        if (one.isEmpty() || other.isEmpty() || one.equals(other)) {
            return one.equals(other) ? one : "";
        }
        List<String> a = OnChannel.of(one).pattern();
        List<String> b = OnChannel.of(other).pattern();
        if (includes(a, b) || includes(b, a)) {
            return includes(a, b) ? one : other;
        }
        List<String> common = new ArrayList<>();
        int shorter = Math.min(a.size(), b.size());
        for (int i = 0; i < shorter && !a.get(i).equals("#") && !b.get(i).equals("#"); i++) {
            common.add(a.get(i).equals(b.get(i)) ? a.get(i) : "*");
        }
        if (common.size() < Math.max(a.size(), b.size())) {
            common.add("#");
        }
        return isEverything(common) ? "" : String.join(".", common);
    }

    /** In a run of wildcards only the count of {@code *} matters, and whether there is a {@code #}, which goes last. */
    private static List<String> normal(List<String> pattern) {
        List<String> normal = new ArrayList<>();
        for (String segment : pattern) {
            boolean afterRun =
                    !normal.isEmpty() && normal.get(normal.size() - 1).equals("#");
            if (afterRun && segment.equals("*")) {
                normal.add(normal.size() - 1, segment);
            } else if (!afterRun || !segment.equals("#")) {
                normal.add(segment);
            }
        }
        return normal;
    }
}
