package org.ontobus.cli.manet;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;
import org.ontobus.cli.shell.Exit;
import org.ontobus.cli.shell.OnSignal;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.cli.shell.Values;
import org.ontobus.manet.Backlog;
import org.ontobus.manet.Peer;
import org.ontobus.manet.Selection;
import org.ontobus.manet.aggregation.language.Queries;
import org.ontobus.manet.custody.CustodySettings;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.problems.Problem;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

@Command(
        name = "peer",
        header = {
            "Examples:",
            "  ontobus manet peer --subscribe Hazard --filter '/Hazard[severity=Severe]'",
            "  ontobus manet peer --schemas samples/flood/schemas samples/flood/events",
            ""
        },
        description = {
            "Publish, subscribe and relay on a mesh.",
            "A peer that only publishes ends once all is sent. SIGUSR1 shows its counters."
        },
        sortOptions = false)
final class PeerCommand implements Callable<Integer> {
    /** How long a signal leaves it for what is under way. */
    private static final Duration GRACE = Duration.ofSeconds(1);

    /** That of its one durable subscription. */
    private static final String DURABLE_NAME = "peer";

    private final Terminal terminal;

    @Option(
            names = "--schemas",
            paramLabel = "PATH",
            description = "A file or folder of schemas. Repeat it for more. What it lacks, it obtains from the mesh.")
    List<Path> schemas = new ArrayList<>();

    @Mixin
    Printer printer;

    @Mixin
    PublishingOptions publishing;

    @Mixin
    ResultPrinter results;

    @Option(
            names = "--durable",
            description = "Have what it publishes acknowledged end to end, and events kept for it while it is away.")
    boolean durable;

    @Option(names = "--unsubscribe", description = "End the durable subscription of an earlier run.")
    boolean unsubscribe;

    @Option(names = "--carry", description = "Take others' durable events along, and hand them over wherever it comes.")
    boolean carry;

    @Option(
            names = "--max-store",
            paramLabel = "SIZE",
            converter = Values.LargeSize.class,
            description = "The most of its own durable events, and again of those it carries (default: 16MiB).")
    long storeBytes = CustodySettings.DEFAULT.bytes();

    @Option(
            names = "--max-store-events",
            paramLabel = "N",
            converter = Values.Count.class,
            description = "The same, as a count (default: ${DEFAULT-VALUE}).")
    int storeEvents = CustodySettings.DEFAULT.letters();

    @Option(
            names = "--wait",
            paramLabel = "DURATION",
            description =
                    "How long it waits for a type's definition, and at the end for company or a receipt (default: 15s).")
    Duration patience = Peer.USUAL_PATIENCE;

    @Option(names = "--stay", description = "Go on relaying afterwards, until Ctrl-C.")
    boolean stay;

    @Option(
            names = "--stats",
            paramLabel = "PERIOD",
            converter = Values.Period.class,
            description = "Show the counters this often, and not only at the end.")
    @Nullable
    Duration stats;

    @Mixin
    RadioOptions radio;

    @CommandLine.Spec
    CommandLine.Model.CommandSpec command;

    private volatile boolean signalled;

    PeerCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws InterruptedException {
        Selection selection;
        Queries queries;
        Peer.Builder builder;
        try {
            selection = printer.selection();
            queries = results.queries();
            publishing.of(new byte[0]);
            builder = radio.applyTo(Peer.builder())
                    .carry(carry)
                    .store(storeEvents, storeBytes)
                    .patience(patience)
                    .maxEventBytes(publishing.maxBytes);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(command.commandLine(), e.getMessage());
        }
        if (radio.data != null) {
            builder.data(radio.data);
        }
        Peer peer = builder.schemas(Schemas.read(schemas))
                .onWarning(terminal::warning)
                .start();
        try {
            if (unsubscribe) {
                peer.unsubscribe(DURABLE_NAME);
            }
            CompletableFuture<Boolean> printed = selection == null
                    ? CompletableFuture.completedFuture(true)
                    : printer.subscribe(peer, durable ? selection.durable(DURABLE_NAME) : selection, terminal);
            boolean relaying = selection == null
                    && queries.isEmpty()
                    && printer.fetched.isEmpty()
                    && (publishing.sources().isEmpty() || publishing.aggregateOnly);
            return run(peer, both(printed, results.ask(peer, queries, terminal)), stay || relaying)
                    ? Exit.DONE
                    : Exit.REFUSED;
        } catch (RuntimeException e) {
            // What was under way fails once a signal has closed the peer, and that is no fault.
            if (signalled) {
                return Exit.DONE;
            }
            throw e;
        } finally {
            peer.close(GRACE);
        }
    }

    private boolean run(Peer peer, CompletableFuture<Boolean> printed, boolean endless) throws InterruptedException {
        try (CounterReports reports = new CounterReports(terminal, peer::counters, stats);
                OnSignal stop = new OnSignal(() -> {
                    signalled = true;
                    peer.close(GRACE);
                    reports.close();
                })) {
            terminal.err().println("ready " + peer.place());
            CompletableFuture<Boolean> fed = CompletableFuture.supplyAsync(
                    new Feed(terminal, peer, publishing, durable)::publishAll, PeerCommand::inBackground);
            boolean allFetched = printer.fetch(peer, terminal);
            // A wrong filter ends it at once, however much input is yet to come.
            if (!outcome(printed)) {
                terminal.error(
                        results.arguments.isEmpty() ? "the filter cannot be used" : "a query or filter cannot be used");
                return false;
            }
            boolean allTaken = outcome(fed);
            if (endless) {
                new CountDownLatch(1).await();
            }
            boolean allSent = explain(peer.drain(patience), peer.counters());
            peer.close(Duration.ZERO);
            return allTaken && allSent && allFetched;
        }
    }

    /** As {@code join}, but an interrupt ends the wait. */
    private static boolean outcome(CompletableFuture<Boolean> future) throws InterruptedException {
        try {
            return future.get();
        } catch (ExecutionException e) {
            throw new CompletionException(e.getCause());
        }
    }

    /** False as soon as either is. */
    private static CompletableFuture<Boolean> both(CompletableFuture<Boolean> one, CompletableFuture<Boolean> other) {
        return one.applyToEither(other, first -> first)
                .thenCompose(first ->
                        first ? one.thenCombine(other, Boolean::logicalAnd) : CompletableFuture.completedFuture(false));
    }

    /** Says what did not get out, and tells whether all did. */
    private boolean explain(Backlog backlog, Map<String, Long> counters) {
        boolean alone = !counters.containsKey("heard.datagrams");
        if (alone && !backlog.isEmpty()) {
            terminal.error("this peer stayed alone: it understood no other node"
                    + (counters.containsKey("dropped.wrong-key")
                            ? ", and some have another mesh key"
                            : "; the port, the interface and the mesh key must be the others'"));
        }
        long lost = durable ? 0 : counters.getOrDefault("dropped.outbox-full", 0L) + backlog.unsent();
        if (lost > 0) {
            terminal.error(events(lost)
                    + " could not be sent; --wait and --stay give it longer, and --durable with --data keeps them");
        }
        String fate = radio.data == null
                ? ", and without --data nothing is kept"
                : "; the next run on " + radio.data + " goes on sending";
        if (backlog.unconfirmed() > 0) {
            terminal.error(Problem.printable("no receipt has come from " + String.join(", ", backlog.awaited())
                    + " for " + events(backlog.unconfirmed()) + fate));
        }
        boolean inVain = backlog.unclaimed() > 0 && !counters.containsKey("acknowledged.letters");
        String unclaimed = "no gateway or durable subscriber is known to want " + events(backlog.unclaimed()) + fate;
        if (inVain) {
            terminal.error(unclaimed);
        } else if (backlog.unclaimed() > 0) {
            terminal.err().println("warning: " + Problem.printable(unclaimed));
        }
        return lost == 0 && backlog.unconfirmed() == 0 && !inVain;
    }

    static String events(long count) {
        return count + (count == 1 ? " event" : " events");
    }

    private static void inBackground(Runnable work) {
        Thread thread = new Thread(work, "ontobus-input");
        thread.setDaemon(true);
        thread.start();
    }
}
