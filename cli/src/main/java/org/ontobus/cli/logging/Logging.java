package org.ontobus.cli.logging;

import java.util.Locale;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.ConsoleHandler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ontobus.broker.access.Audit;

/** Sends the log to standard error, one line an entry, without the engines' chatter. */
public final class Logging {
    /** Artemis logs these when a client is refused, which the node has already said, or when a client goes away. */
    private static final Pattern EXPECTED =
            Pattern.compile("^AMQ(224016|212037|222061|222107|222165|222166|224006|222309)\\b");

    /** It logs these for each attempt to reach a node that is away, or each event that will be sent again. Status tells of both. */
    private static final Pattern PER_RETRY = Pattern.compile("^AMQ(224091|224143|222094|222095|222186)\\b");

    /** It says when another node comes. It is held here, since a logger's level goes with its last reference. */
    private static final java.util.logging.Logger GRID = java.util.logging.Logger.getLogger("org.ontobus.broker.grid");

    /** A node that does not trust this one tries twice a second, so each host and reason is said once. */
    private static final Pattern HANDSHAKE = Pattern.compile("^AMQ222208: .* from (.*):\\d+(: .*)");

    private static final int MOST_HANDSHAKES = 1000;
    private static final Set<String> HANDSHAKES = ConcurrentHashMap.newKeySet();

    /** It says when its uplink is back. */
    private static final java.util.logging.Logger GATEWAY =
            java.util.logging.Logger.getLogger("org.ontobus.manet.gateway");

    private static final java.util.logging.Logger AUDIT = java.util.logging.Logger.getLogger(Audit.LOGGER);

    private static final java.util.logging.Logger OURS = java.util.logging.Logger.getLogger("org.ontobus");

    /** Artemis would tell of each message here. */
    private static final java.util.logging.Logger ARTEMIS_AUDIT =
            java.util.logging.Logger.getLogger("org.apache.activemq.audit");

    /** How much is said. */
    enum Detail {
        ERROR,
        WARNING,
        /** Also who changed what, and which nodes come. */
        INFO,
        /** Also the engines' own notes, every repeat, and stack traces. */
        DEBUG;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** How an entry is written. */
    enum Layout {
        TEXT,
        JSON;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private Logging() {}

    public static void toStandardError() {
        toStandardError(Detail.INFO, Layout.TEXT);
    }

    static void toStandardError(Detail detail, Layout layout) {
        LogManager.getLogManager().reset();
        boolean all = detail == Detail.DEBUG;
        ConsoleHandler handler = new ConsoleHandler();
        handler.setLevel(Level.ALL);
        if (!all) {
            Repeats repeats = new Repeats();
            handler.setFilter(entry -> isWorthSaying(entry) && repeats.isLoggable(entry));
        }
        handler.setFormatter(new LogLines(layout == Layout.JSON, all));
        java.util.logging.Logger.getLogger("").addHandler(handler);
        say(detail);
    }

    /** For a command that itself prints all there is to say. */
    public static void errorsOnly() {
        say(Detail.ERROR);
    }

    private static void say(Detail detail) {
        // Never below INFO for the engines, which would then log whole messages and credentials.
        Level engines = switch (detail) {
            case ERROR -> Level.SEVERE;
            case WARNING, INFO -> Level.WARNING;
            case DEBUG -> Level.INFO;
        };
        java.util.logging.Logger.getLogger("").setLevel(engines);
        OURS.setLevel(detail == Detail.DEBUG ? Level.FINE : null);
        Stream.of(GRID, GATEWAY, AUDIT).forEach(each -> each.setLevel(detail == Detail.INFO ? Level.INFO : null));
        ARTEMIS_AUDIT.setLevel(Level.OFF);
    }

    private static boolean isWorthSaying(LogRecord entry) {
        String source = Objects.requireNonNullElse(entry.getLoggerName(), "");
        boolean reportedByUs = source.startsWith("com.apicatalog")
                || source.startsWith("com.espertech")
                || source.startsWith("org.apache.activemq.artemis.core.client");
        Matcher handshake = HANDSHAKE.matcher(String.valueOf(entry.getMessage()));
        if (handshake.find()) {
            return HANDSHAKES.size() < MOST_HANDSHAKES && HANDSHAKES.add(handshake.group(1) + handshake.group(2));
        }
        // A stop right after the start meets Artemis while it connects to itself.
        boolean earlyStop = String.valueOf(entry.getMessage()).startsWith("Server locator is closed");
        // A machine with only loopback, or only a tunnel to its radio, has no hardware address, and needs none.
        boolean noHardware = source.equals("io.netty.util.internal.MacAddressUtil");
        // With users, Artemis says this of its own links, which prove themselves with the grid's secret a moment later.
        boolean ownLink = String.valueOf(entry.getMessage()).startsWith("AMQ224165");
        // Artemis meets this when a link is cut while it is handed an event, which stays on its queue.
        boolean cutLink = source.endsWith(".QueueImpl") && entry.getThrown() instanceof NoSuchElementException;
        return !reportedByUs
                && !cutLink
                && !ownLink
                && !noHardware
                && !earlyStop
                && !PER_RETRY.matcher(String.valueOf(entry.getMessage())).find()
                && !EXPECTED.matcher(String.valueOf(entry.getMessage())).find();
    }
}
