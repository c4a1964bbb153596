package org.ontobus.cli.serving;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.Node;
import org.ontobus.cli.logging.LogOptions;
import org.ontobus.cli.shell.Exit;
import org.ontobus.cli.shell.OnSignal;
import org.ontobus.cli.shell.SchemaOptions;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.cli.shell.Values;
import org.ontobus.correlation.Rules;
import org.ontobus.ontology.Schemas;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

@Command(
        name = "serve",
        header = {"Example:", "  ontobus serve --data data --schemas samples/flood/schemas", ""},
        description = {
            "Run a node, until SIGTERM or Ctrl-C.",
            "It prints a line that starts with \"ready\" once it takes clients, and one that starts with \"standby\" while the other of its pair serves. It keeps the schemas and rules that were added to it; of two versions of a file, the one changed last wins."
        },
        sortOptions = false)
public final class ServeCommand implements Callable<Integer> {
    private final Terminal terminal;

    @CommandLine.Spec
    CommandLine.Model.CommandSpec command;

    @Option(
            names = ConfigFile.OPTION,
            paramLabel = "FILE",
            description = "A YAML file with a key for any of the options below. Flags win over it.")
    @Nullable
    Path config;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Where the journal is kept; made if it is missing. Required.")
    @Nullable
    Path data;

    @Option(
            names = "--port",
            paramLabel = "PORT",
            converter = Values.Port.class,
            description = "For JMS clients (default: 61616; 0 takes a free one).")
    int port = 61616;

    @Option(
            names = "--http-port",
            paramLabel = "PORT",
            converter = Values.Port.class,
            description = "For HTTP (default: 8161; 0 takes a free one).")
    int httpPort = 8161;

    @Option(names = "--name", paramLabel = "NAME", description = "The node's name (default: ontobus).")
    String name = "ontobus";

    @Option(
            names = "--backup",
            description = "Stand by for the node that has the same --data, and take over when it stops or dies.")
    boolean backup;

    @Mixin
    GridOptions grid;

    @Mixin
    NetworkOptions network;

    @Mixin
    WebOptions web;

    @Mixin
    AccessOptions access;

    @Mixin
    SchemaOptions schemas;

    @Option(
            names = "--reset-schemas",
            description = "Drop the schemas that were pushed, and start with --schemas alone.")
    boolean resetSchemas;

    @Option(
            names = "--rules",
            paramLabel = "PATH",
            description = "A file or folder of rules: .epl, .pattern or .incidents. Repeat it for more.")
    List<Path> rules = new ArrayList<>();

    @Option(names = "--reset-rules", description = "Drop the rules that were added, and start with --rules alone.")
    boolean resetRules;

    @Mixin
    AllowanceOptions allowance;

    @Mixin
    BoundsOptions bounds;

    @Mixin
    QueryOptions queries;

    @Option(
            names = "--max-late",
            paramLabel = "N",
            converter = Values.Count.class,
            description = "How many late events ontobus.late keeps (default: 1000).")
    @Nullable
    Integer maxLate;

    @Option(
            names = "--repeat-window",
            paramLabel = "TIME",
            description = "How long an event with a key holds back identical repeats (default: 24h; 0 for not at all).")
    @Nullable
    Duration repeatWindow;

    @Option(
            names = "--max-rejected",
            paramLabel = "N",
            converter = Values.Count.class,
            description = "How many refused messages ontobus.rejected keeps (default: 1000).")
    @Nullable
    Integer maxRejected;

    @Option(
            names = "--expiry-scan",
            paramLabel = "TIME",
            converter = Values.Period.class,
            description = "How often expired messages are taken out of the backlogs (default: 30s).")
    @Nullable
    Duration expiryScan;

    @Mixin
    LogOptions log;

    @Option(
            names = "--artemis",
            paramLabel = "KEY=VALUE",
            converter = ArtemisSetting.Converter.class,
            description = "One of Artemis' own settings, as in its broker properties. Repeat it for more.")
    List<ArtemisSetting> artemis = new ArrayList<>();

    public ServeCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws InterruptedException {
        if (config != null) {
            ConfigFile.apply(config, command);
        }
        if (data == null) {
            throw new ParameterException(
                    command.commandLine(),
                    "Missing required option: '--data=DIR'" + (config == null ? "" : ", or the key data in " + config));
        }
        Node.Builder builder = builder(data);
        log.apply();
        // Until it serves, a node has promised nothing that it has not stored, so it can simply end.
        AtomicReference<Runnable> stop = new AtomicReference<>(() -> {});
        try (OnSignal signal =
                        new OnSignal(() -> Objects.requireNonNull(stop.get()).run());
                Node node = builder.start()) {
            stop.set(node::close);
            node.ontology().warnings().forEach(terminal::warning);
            terminal.result("ready %s %s (%d types, ontology %s)"
                    .formatted(
                            node.url(),
                            node.httpUrl(),
                            node.ontology().types().size(),
                            node.ontology().version()));
            terminal.flush();
            Optional<String> failure = node.awaitStop();
            failure.ifPresent(reason -> terminal.error("the node has stopped, because its storage failed: " + reason));
            return failure.isEmpty() ? Exit.DONE : Exit.REFUSED;
        }
    }

    /** Reads the files that the options name. */
    Node.Builder builder(Path folder) {
        Node.Builder builder = Node.builder(folder)
                .name(name)
                .backup(backup)
                .onStandby(this::sayStandby)
                .port(port)
                .httpPort(httpPort)
                .limits(schemas.limits())
                .resetSchemas(resetSchemas)
                .resetRules(resetRules)
                .bounds(bounds.bounds())
                .queries(queries.conduct())
                .active(bounds.capacity())
                .allowance(allowance.allowance());
        grid.apply(builder);
        network.apply(builder);
        web.apply(builder);
        access.apply(builder);
        Optional.ofNullable(expiryScan).ifPresent(builder::expiryScan);
        Optional.ofNullable(maxLate).ifPresent(builder::lateCapacity);
        Optional.ofNullable(repeatWindow).ifPresent(builder::repeatWindow);
        Optional.ofNullable(maxRejected).ifPresent(builder::rejectedCapacity);
        if (!schemas.paths.isEmpty()) {
            builder.schemas(Schemas.read(schemas.paths));
        }
        if (!rules.isEmpty()) {
            builder.rules(Rules.read(rules));
        }
        artemis.forEach(setting -> builder.artemis(setting.key(), setting.value()));
        return builder;
    }

    private void sayStandby(String url) {
        terminal.result("standby %s (waiting for the other node on %s to stop)".formatted(url, data));
        terminal.flush();
    }
}
