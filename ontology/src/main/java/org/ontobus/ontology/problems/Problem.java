package org.ontobus.ontology.problems;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/**
 * One thing that is wrong with some input.
 *
 * @param code what kind of problem it is
 * @param file the input's name, or empty
 * @param line counted from 1, or 0 where it is not known
 * @param column counted from 1, or 0 where it is not known
 * @param path the place within the event, such as {@code /alert/info[2]/urgency}, or empty
 * @param message what is wrong
 * @param found the offending value, shortened
 * @param allowed what may stand in its place
 */
public record Problem(
        Code code,
        String file,
        int line,
        int column,
        String path,
        String message,
        @Nullable String found,
        @Nullable String allowed) {
    private static final int MAX_FOUND_CHARS = 120;
    private static final int MAX_MESSAGE_CHARS = 1000;

    public Problem {
        found = found == null ? null : shorten(found, MAX_FOUND_CHARS);
        message = shorten(message, MAX_MESSAGE_CHARS);
    }

    @ApiStatus.Internal
    public static Problem of(Code code, String message) {
        return new Problem(code, "", 0, 0, "", message, null, null);
    }

    @ApiStatus.Internal
    public Problem in(String newFile) {
        return new Problem(code, newFile, line, column, path, message, found, allowed);
    }

    @ApiStatus.Internal
    public Problem at(int newLine, String newPath) {
        return new Problem(code, file, Math.max(newLine, 0), 0, newPath, message, found, allowed);
    }

    @ApiStatus.Internal
    public Problem at(int newLine) {
        return at(newLine, path);
    }

    @ApiStatus.Internal
    public Problem atColumn(int newColumn) {
        return new Problem(code, file, line, Math.max(newColumn, 0), path, message, found, allowed);
    }

    @ApiStatus.Internal
    public Problem saying(String newMessage) {
        return new Problem(code, file, line, column, path, newMessage, found, allowed);
    }

    @ApiStatus.Internal
    public Problem withFound(String value) {
        return new Problem(code, file, line, column, path, message, value, allowed);
    }

    @ApiStatus.Internal
    public Problem withAllowed(String values) {
        return new Problem(code, file, line, column, path, message, found, values);
    }

    /** One line, in the form that editors and terminals turn into a link. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        if (!file.isEmpty()) {
            text.append(file)
                    .append(line > 0 ? ":" + line : "")
                    .append(line > 0 && column > 0 ? ":" + column : "")
                    .append(": ");
        } else if (line > 0) {
            text.append("line ")
                    .append(line)
                    .append(column > 0 ? ", column " + column : "")
                    .append(": ");
        }
        if (!path.isEmpty()) {
            text.append(path).append(": ");
        }
        text.append(message);
        if (found != null) {
            text.append("; found \"").append(found).append('"');
        }
        if (allowed != null) {
            text.append("; allowed: ").append(allowed);
        }
        return printable(text.append(" [").append(code).append(']'));
    }

    /** Input is quoted in messages, and must not add lines to a log or steer a terminal. */
    @ApiStatus.Internal
    public static String printable(CharSequence text) {
        StringBuilder out = new StringBuilder(text.length());
        text.chars().forEach(c -> {
            if (c == '\n') {
                out.append("\\n");
            } else if (Character.isISOControl(c) || isLayoutControl(c)) {
                out.append("\\u%04x".formatted(c));
            } else {
                out.append((char) c);
            }
        });
        return out.toString();
    }

    /** Line and paragraph separators, and what overrides the direction of the text that follows. */
    private static boolean isLayoutControl(int c) {
        return (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
    }

    private static String shorten(String text, int maxChars) {
        if (text.length() <= maxChars) {
            return text;
        }
        int end = maxChars - 3;
        return text.substring(0, Character.isLowSurrogate(text.charAt(end)) ? end - 1 : end) + "...";
    }
}
