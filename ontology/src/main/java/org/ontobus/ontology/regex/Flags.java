package org.ontobus.ontology.regex;

/** The letters {@code s}, {@code m}, {@code i}, {@code x} and {@code q}. */
record Flags(boolean dotAll, boolean multiline, boolean ignoreCase, boolean spaced, boolean literal) {
    static Flags of(String letters) {
        if (!letters.chars().allMatch(letter -> "smixq".indexOf(letter) >= 0)) {
            throw new BadRegex("the flags of a regular expression are s, m, i, x and q");
        }
        return new Flags(
                letters.contains("s"),
                letters.contains("m"),
                letters.contains("i"),
                letters.contains("x"),
                letters.contains("q"));
    }
}
