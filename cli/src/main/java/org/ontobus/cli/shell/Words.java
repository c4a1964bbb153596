package org.ontobus.cli.shell;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Says counts, sizes and selectors as people read them. */
public final class Words {
    private static final Pattern XPATH_ALONE = Pattern.compile("(?:ob_xpath =|XPATH) '((?:[^']++|'')*+)'");

    private Words() {}

    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    /** Rounded, and short enough for a column. */
    public static String size(long bytes) {
        return bytes < 10 << 10 ? bytes + "B" : bytes < 10 << 20 ? (bytes >> 10) + "KiB" : (bytes >> 20) + "MiB";
    }

    /** A selector that is only XPath, as it was given to {@code --filter}. */
    public static String filter(String selector) {
        Matcher xpath = XPATH_ALONE.matcher(selector);
        return (xpath.matches() ? xpath.group(1).replace("''", "'") : selector)
                .strip()
                .replaceAll("\\s*\\R\\s*", " ");
    }
}
