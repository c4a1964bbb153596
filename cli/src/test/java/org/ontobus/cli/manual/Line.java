package org.ontobus.cli.manual;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A command of a shell block, with its words unquoted. A line that is only a comment has no words. */
record Line(String command, List<String> words, String comment) {
    private static final String WORD = "(?:'[^']*'|\"[^\"]*\"|[^\\s'\"\\\\])+";
    private static final Pattern TOKEN = Pattern.compile("#([^\n]*)|(\n)|\\\\\n|(" + WORD + "+)");
    private static final Pattern QUOTED = Pattern.compile("'([^']*)'|\"([^\"]*)\"");

    static List<Line> of(String script) {
        List<Line> lines = new ArrayList<>();
        List<String> words = new ArrayList<>();
        String comment = "";
        int start = 0;
        int end = 0;
        for (Matcher token = TOKEN.matcher(script + "\n"); token.find(); ) {
            if (token.group(1) != null) {
                comment = token.group(1).strip();
            } else if (token.group(3) != null) {
                start = words.isEmpty() ? token.start() : start;
                end = token.end();
                words.add(QUOTED.matcher(token.group()).replaceAll("$1$2"));
            } else if (token.group(2) != null && !(words.isEmpty() && comment.isEmpty())) {
                lines.add(new Line(words.isEmpty() ? "" : script.substring(start, end), List.copyOf(words), comment));
                words.clear();
                comment = "";
            }
        }
        return lines;
    }

    String program() {
        return words.isEmpty() ? "" : words.get(0);
    }

    boolean isOntobus() {
        return !words.isEmpty() && words.get(launcher()).matches("(.*/)?ontobus");
    }

    /** Those of the command itself, up to whatever the shell would act on. */
    List<String> arguments() {
        return words.stream()
                .skip(launcher() + 1L)
                .takeWhile(word -> !List.of(">", "<", "|", "&").contains(word))
                .toList();
    }

    Optional<String> outputFile() {
        return words.contains(">") ? Optional.of(words.get(words.indexOf(">") + 1)) : Optional.empty();
    }

    boolean keepsRunning() {
        return comment.startsWith("keeps running");
    }

    /** Whether it ends by itself, but only because of later commands. */
    boolean waits() {
        return comment.startsWith("waits for");
    }

    int status() {
        return comment.startsWith("exits with 1") ? 1 : 0;
    }

    /** Variables may be set before it. */
    private int launcher() {
        return words.size() > 1 && words.get(0).matches("[A-Z_]+=.*") ? 1 : 0;
    }
}
