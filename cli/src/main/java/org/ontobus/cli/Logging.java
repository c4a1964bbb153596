package org.ontobus.cli;

import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.ConsoleHandler;
import java.util.logging.Formatter;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ontobus.ontology.problems.Problem;

/** Sends the log to standard error, one line an entry, without the engines' chatter. */
final class Logging {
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

    private Logging() {}

    static void toStandardError() {
        LogManager.getLogManager().reset();
        ConsoleHandler handler = new ConsoleHandler();
        handler.setFilter(Logging::isWorthSaying);
        handler.setFormatter(new Formatter() {
            @Override
            public String format(LogRecord entry) {
                int weight = entry.getLevel().intValue();
                String level = weight >= Level.SEVERE.intValue()
                        ? "error: "
                        : weight >= Level.WARNING.intValue() ? "warning: " : "";
                String cause = entry.getThrown() == null ? "" : ": " + entry.getThrown();
                return entry.getInstant().truncatedTo(ChronoUnit.SECONDS) + " " + level
                        + Problem.printable(entry.getMessage() + cause) + "\n";
            }
        });
        java.util.logging.Logger root = java.util.logging.Logger.getLogger("");
        root.setLevel(Level.WARNING);
        root.addHandler(handler);
        GRID.setLevel(Level.INFO);
        GATEWAY.setLevel(Level.INFO);
    }

    /** For a command that itself prints all there is to say. */
    static void errorsOnly() {
        java.util.logging.Logger.getLogger("").setLevel(Level.SEVERE);
        GRID.setLevel(Level.SEVERE);
        GATEWAY.setLevel(Level.SEVERE);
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
        return !reportedByUs
                && !noHardware
                && !earlyStop
                && !PER_RETRY.matcher(String.valueOf(entry.getMessage())).find()
                && !EXPECTED.matcher(String.valueOf(entry.getMessage())).find();
    }
}
