package org.ontobus.cli.logging;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a node logs, and how. */
public final class LogOptions {
    @Option(names = "--log-level", paramLabel = "LEVEL", description = "error, warning, info (the default) or debug.")
    Logging.@Nullable Detail level;

    @Option(names = "--log-format", paramLabel = "F", description = "text (the default), or json for an object a line.")
    Logging.@Nullable Layout format;

    public void apply() {
        if (level != null || format != null) {
            Logging.toStandardError(
                    Objects.requireNonNullElse(level, Logging.Detail.INFO),
                    Objects.requireNonNullElse(format, Logging.Layout.TEXT));
        }
    }
}
