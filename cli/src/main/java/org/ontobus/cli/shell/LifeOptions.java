package org.ontobus.cli.shell;

import java.util.Locale;
import org.ontobus.subscription.Options;
import picocli.CommandLine.Option;

/** The options of a subscription that concern the lives of events. */
public final class LifeOptions {
    enum Expired {
        KEEP,
        DROP;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Option(
            names = "--start",
            paramLabel = "FROM",
            description =
                    "active: first the events that are in force, then new ones. live (the default): only new ones.")
    Options.Start start = Options.Start.LIVE;

    @Option(names = "--follow", description = "Also what supersedes or cancels an event that it got, matching or not.")
    boolean follow;

    @Option(
            names = "--expired",
            paramLabel = "WHAT",
            description = "drop: skip what has expired, but never a cancellation. keep is the default.")
    Expired expired = Expired.KEEP;

    /** As terms of a selector; empty if all are off. */
    public String selector() {
        return new Options(start, follow, expired == Expired.DROP).selector();
    }
}
