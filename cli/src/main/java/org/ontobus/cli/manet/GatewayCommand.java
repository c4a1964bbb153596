package org.ontobus.cli.manet;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.status.Limit;
import org.ontobus.cli.jms.Client;
import org.ontobus.cli.shell.Exit;
import org.ontobus.cli.shell.LoginOptions;
import org.ontobus.cli.shell.OnSignal;
import org.ontobus.cli.shell.Secret;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.cli.shell.TrustOptions;
import org.ontobus.cli.shell.Values;
import org.ontobus.manet.aggregation.language.Queries;
import org.ontobus.manet.gateway.Gateway;
import org.ontobus.ontology.problems.Problem;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

@Command(
        name = "gateway",
        header = {"Example:", "  ontobus manet gateway --data gateway --mesh valley --interface wlan0", ""},
        description = "Join a mesh to a node, and carry what the other side wants.",
        sortOptions = false)
final class GatewayCommand implements Callable<Integer> {
    private static final Duration FIRST_TRY = Duration.ofSeconds(15);

    private final Terminal terminal;

    @Option(
            names = "--url",
            paramLabel = "URL",
            converter = Values.JmsUrl.class,
            description = "The node (default: ${DEFAULT-VALUE}).")
    String url = Client.DEFAULT_URL;

    @Option(
            names = "--mesh",
            paramLabel = "NAME",
            description = "The same for all gateways of one mesh, and for no others (default: ${DEFAULT-VALUE}).")
    String mesh = Gateway.Builder.USUAL_MESH;

    @Option(
            names = "--aggregate",
            paramLabel = "QUERY",
            description =
                    "Ask the mesh a query such as 'SELECT AVG(metres) FROM Reading EVERY 30s', or those in a file, and publish the results. Repeat it for more.")
    List<String> aggregates = new ArrayList<>();

    @Mixin
    RadioOptions radio;

    @Option(
            names = "--secret-file",
            paramLabel = "FILE",
            description = "Holds the grid's secret, which a node on another machine asks for.")
    @Nullable
    Secret secret;

    @Option(names = "--secret", hidden = true, converter = Secret.NotHere.class)
    String misplaced = "";

    @Mixin
    TrustOptions trust;

    @Mixin
    LoginOptions login;

    @Option(
            names = "--max-uplink-store",
            paramLabel = "SIZE",
            converter = Values.LargeSize.class,
            description = "How much may wait for the node (default: 256MiB).")
    long uplinkStore = Gateway.Builder.USUAL_STORE_BYTES;

    @Option(
            names = "--max-peer-store",
            paramLabel = "SIZE",
            converter = Values.LargeSize.class,
            description = "How much may wait for durable peers (default: 256MiB).")
    long peerStore = Gateway.Builder.USUAL_STORE_BYTES;

    @Option(
            names = "--max-fetch-store",
            paramLabel = "SIZE",
            converter = Values.LargeSize.class,
            description = "How much is kept for peers to fetch in full (default: 256MiB).")
    long fetchStore = Gateway.Builder.USUAL_STORE_BYTES;

    @Option(
            names = "--stats",
            paramLabel = "PERIOD",
            converter = Values.Period.class,
            description = "Print its state this often, such as 1m. SIGUSR1 and a stop do too.")
    @Nullable
    Duration stats;

    GatewayCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws InterruptedException {
        Queries queries = Queries.read(aggregates);
        AtomicReference<Runnable> stop = new AtomicReference<>(() -> {});
        try (OnSignal signal =
                        new OnSignal(() -> Objects.requireNonNull(stop.get()).run());
                Gateway gateway = builder().aggregates(queries).start();
                CounterReports reports = new CounterReports(terminal, () -> report(gateway.status()), stats)) {
            stop.set(() -> {
                reports.close();
                gateway.close();
            });
            gateway.awaitFirstTry(FIRST_TRY);
            gateway.check(queries);
            terminal.result(Problem.printable("ready %s (%s of %s, uplink %s)"
                    .formatted(
                            gateway.place(),
                            gateway.name(),
                            mesh,
                            gateway.status().trouble() == null ? "up" : "down")));
            terminal.flush();
            new CountDownLatch(1).await();
            return Exit.DONE;
        }
    }

    private Gateway.Builder builder() {
        if (radio.data == null) {
            throw new ParameterException(radio.command.commandLine(), "Missing required option: '--data=DIR'");
        }
        Gateway.Builder builder = Gateway.builder(
                        Client.forGateway(
                                url,
                                trust.truststore == null
                                        ? null
                                        : trust.trust(null).context()),
                        radio.data)
                .secret(Secret.reveal(secret))
                .login(login.get().name(), login.get().password())
                .uplinkStore(uplinkStore)
                .peerStore(peerStore)
                .fetchStore(fetchStore);
        try {
            return radio.applyTo(builder).mesh(mesh);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(radio.command.commandLine(), e.getMessage());
        }
    }

    /** Says what it holds, and gives the counts that follow that. */
    private Map<String, Long> report(Gateway.Status status) {
        terminal.err()
                .println(
                        "uplink %s; interests of the grid: %d; subscriptions there: %d; waiting for it: %s; for peers: %s; to be fetched: %s"
                                .formatted(
                                        status.trouble() == null ? "up" : "down (" + status.trouble() + ")",
                                        status.gridInterests(),
                                        status.subscriptions(),
                                        held(status.waiting()),
                                        PeerCommand.events(status.underway()),
                                        held(status.kept())));
        return status.counts();
    }

    private static String held(Gateway.Store store) {
        return PeerCommand.events(store.events()) + " (" + Limit.size(store.bytes()) + ")";
    }
}
