package org.ontobus.cli.logging;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.logging.Formatter;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.access.Audit;
import org.ontobus.broker.http.ApiJson;
import org.ontobus.ontology.problems.Problem;

/** Writes an entry of the log as one line, which no text in it can break. Only a stack trace takes more. */
final class LogLines extends Formatter {
    private final boolean json;
    private final boolean traces;

    LogLines(boolean json, boolean traces) {
        this.json = json;
        this.traces = traces;
    }

    @Override
    public String format(LogRecord entry) {
        Throwable cause = entry.getThrown();
        String message = cause == null ? String.valueOf(entry.getMessage()) : withCause(entry.getMessage(), cause);
        String level = level(entry.getLevel().intValue());
        List<String> trace = cause != null && traces ? trace(cause) : List.of();
        if (json) {
            Map<String, Object> fields = new LinkedHashMap<>();
            fields.put("time", entry.getInstant().truncatedTo(ChronoUnit.MILLIS).toString());
            fields.put("level", level);
            fields.put("logger", Objects.requireNonNullElse(entry.getLoggerName(), ""));
            fields.put("message", message);
            if (!trace.isEmpty()) {
                fields.put("trace", trace);
            }
            return Problem.printable(ApiJson.MAPPER.valueToTree(fields).toString()) + "\n";
        }
        String label =
                Audit.LOGGER.equals(entry.getLoggerName()) ? "audit: " : level.equals("info") ? "" : level + ": ";
        return entry.getInstant().truncatedTo(ChronoUnit.SECONDS) + " " + label + Problem.printable(message) + "\n"
                + trace.stream()
                        .map(line -> "    " + Problem.printable(line) + "\n")
                        .collect(Collectors.joining());
    }

    /** An engine may log an exception that has no words. Then only its place tells anything. */
    private static String withCause(@Nullable String message, Throwable cause) {
        StackTraceElement[] frames = cause.getStackTrace();
        return message != null && !message.equals("null")
                ? message + ": " + cause
                : cause
                        + Stream.of(frames)
                                .limit(2)
                                .map(frame -> " in " + frame)
                                .collect(Collectors.joining());
    }

    private static String level(int weight) {
        if (weight >= Level.WARNING.intValue()) {
            return weight >= Level.SEVERE.intValue() ? "error" : "warning";
        }
        return weight >= Level.INFO.intValue() ? "info" : "debug";
    }

    private static List<String> trace(Throwable cause) {
        StringWriter text = new StringWriter();
        cause.printStackTrace(new PrintWriter(text));
        return text.toString().lines().skip(1).map(String::strip).toList();
    }
}
