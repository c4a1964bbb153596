package org.ontobus.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ontobus.cli.demo.DemoCommand;
import org.ontobus.cli.logging.Logging;
import org.ontobus.cli.manet.ManetCommand;
import org.ontobus.cli.messaging.PublishCommand;
import org.ontobus.cli.messaging.SubscribeCommand;
import org.ontobus.cli.operating.ActiveCommand;
import org.ontobus.cli.operating.GridCommand;
import org.ontobus.cli.operating.IncidentsCommand;
import org.ontobus.cli.operating.SilenceCommand;
import org.ontobus.cli.operating.StatusCommand;
import org.ontobus.cli.operating.SubscriptionCommand;
import org.ontobus.cli.operating.WebhookCommand;
import org.ontobus.cli.queries.QueryCommand;
import org.ontobus.cli.rules.RuleCommand;
import org.ontobus.cli.schemas.ResendCommand;
import org.ontobus.cli.schemas.SchemaCommand;
import org.ontobus.cli.serving.BackupCommand;
import org.ontobus.cli.serving.ConfigCommand;
import org.ontobus.cli.serving.RestoreCommand;
import org.ontobus.cli.serving.ServeCommand;
import org.ontobus.cli.serving.UserCommand;
import org.ontobus.cli.shell.Exit;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.cli.shell.Values;
import org.ontobus.cli.trying.ConformCommand;
import org.ontobus.cli.trying.ExplainCommand;
import org.ontobus.cli.trying.MatchCommand;
import org.ontobus.cli.trying.NormalizeCommand;
import org.ontobus.ontology.problems.RefusedException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The entry point. It exits with 0 when done, 1 when input was refused, and 2 on wrong usage. */
@Command(
        name = "ontobus",
        header = {"Example:", "  ontobus demo", ""},
        description = "An event broker that understands what it carries.",
        footer = {"", "Run 'ontobus COMMAND --help' for a command's example and options."},
        synopsisSubcommandLabel = "COMMAND",
        versionProvider = Main.Version.class)
public final class Main {

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    private Main() {}

    public static void main(String[] arguments) {
        Logging.toStandardError();
        System.exit(run(Terminal.system(), arguments));
    }

    static int run(Terminal terminal, String... arguments) {
        CommandLine command = commandLine(terminal, arguments);
        if (arguments.length == 0) {
            command.usage(command.getErr());
            return Exit.WRONG_USAGE;
        }
        int status = command.execute(arguments);
        terminal.out().flush();
        return status;
    }

    /** With the commands that these arguments may need. */
    static CommandLine commandLine(Terminal terminal, String... arguments) {
        CommandLine command = new CommandLine(new Main());
        Map<String, Supplier<Object>> all = commands(terminal);
        // Reading every command's annotations would be a third of a short run.
        boolean alone = arguments.length > 0 && all.containsKey(arguments[0]) && !arguments[0].equals("completion");
        for (String name : alone ? List.of(arguments[0]) : all.keySet()) {
            command.addSubcommand(name, Objects.requireNonNull(all.get(name)).get());
        }
        command.setExpandAtFiles(false)
                .setOut(new PrintWriter(terminal.out(), true, UTF_8))
                .setErr(new PrintWriter(terminal.err(), true, UTF_8))
                .setParameterExceptionHandler((e, unused) -> wrongUsage(e, terminal))
                .setExecutionExceptionHandler((e, unused, parsed) -> failed(e, terminal));
        listBySummary(Values.register(command));
        return command;
    }

    /** By name, in the order of the help. */
    static Map<String, Supplier<Object>> commands(Terminal terminal) {
        Map<String, Supplier<Object>> all = new LinkedHashMap<>();
        all.put("demo", () -> new DemoCommand(terminal));
        all.put("serve", () -> new ServeCommand(terminal));
        all.put("config", () -> ConfigCommand.withSubcommands(terminal));
        all.put("publish", () -> new PublishCommand(terminal));
        all.put("subscribe", () -> new SubscribeCommand(terminal));
        all.put("normalize", () -> new NormalizeCommand(terminal));
        all.put("match", () -> new MatchCommand(terminal));
        all.put("explain", () -> new ExplainCommand(terminal));
        all.put("status", () -> new StatusCommand(terminal));
        all.put("active", () -> ActiveCommand.withSubcommands(terminal));
        all.put("subscription", () -> SubscriptionCommand.withSubcommands(terminal));
        all.put("webhook", () -> WebhookCommand.withSubcommands(terminal));
        all.put("schema", () -> SchemaCommand.withSubcommands(terminal));
        all.put("rule", () -> RuleCommand.withSubcommands(terminal));
        all.put("query", () -> QueryCommand.withSubcommands(terminal));
        all.put("incidents", () -> new IncidentsCommand(terminal));
        all.put("silence", () -> SilenceCommand.withSubcommands(terminal));
        all.put("grid", () -> GridCommand.withSubcommands(terminal));
        all.put("user", () -> UserCommand.withSubcommands(terminal));
        all.put("manet", () -> ManetCommand.withSubcommands(terminal));
        all.put("conform", () -> new ConformCommand(terminal));
        all.put("resend", () -> new ResendCommand(terminal));
        all.put("backup", () -> new BackupCommand(terminal));
        all.put("restore", () -> new RestoreCommand(terminal));
        all.put("completion", () -> new CompletionCommand(terminal));
        return all;
    }

    /** A command's header is its example, which picocli would also show in the list of commands. */
    private static void listBySummary(CommandLine command) {
        CommandLine.Model.UsageMessageSpec usage = command.getCommandSpec().usageMessage();
        usage.headerHeading(String.join("\n", usage.header()).replace("%", "%%") + "%n");
        usage.header(new String[0]);
        command.getSubcommands().values().forEach(Main::listBySummary);
    }

    private static int wrongUsage(ParameterException e, Terminal terminal) {
        String message = String.valueOf(e.getMessage());
        terminal.error(
                message.equals("Missing required subcommand")
                        ? message + ": "
                                + String.join(
                                        ", ",
                                        e.getCommandLine().getSubcommands().keySet())
                        : message);
        CommandLine.UnmatchedArgumentException.printSuggestions(
                e, e.getCommandLine().getErr());
        terminal.err()
                .println("Run '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help' for an example.");
        return Exit.WRONG_USAGE;
    }

    private static int failed(Exception e, Terminal terminal) {
        if (e instanceof RefusedException refused) {
            terminal.errors(refused);
        } else {
            terminal.error("Ontobus itself failed: " + e
                    + Stream.of(e.getStackTrace())
                            .findFirst()
                            .map(at -> " in " + at)
                            .orElse(""));
        }
        return Exit.REFUSED;
    }

    /** Takes the version from the jar's manifest. */
    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "ontobus "
                        + Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(unpackaged)")
            };
        }
    }
}
