package org.ontobus.cli.operating;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.ontobus.broker.http.IncidentRoutes;
import org.ontobus.cli.http.NodeApi;
import org.ontobus.cli.http.NodeOption;
import org.ontobus.cli.shell.Exit;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.cli.shell.TextTable;
import org.ontobus.correlation.aggregation.folding.Silence;
import org.ontobus.correlation.rules.Durations;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "silence",
        header = {"Example:", "  ontobus silence add --for 2h \"site = 'north'\"", ""},
        description = "Mute some of a running node's alerts for a time.",
        synopsisSubcommandLabel = "COMMAND")
public final class SilenceCommand {
    private SilenceCommand() {}

    public static CommandLine withSubcommands(Terminal terminal) {
        return new CommandLine(new SilenceCommand())
                .addSubcommand(new Add(terminal))
                .addSubcommand(new Show(terminal))
                .addSubcommand(new Remove(terminal));
    }

    /** What the three have in common: each prints the silences that the node answers with. */
    abstract static class Asking implements Callable<Integer> {
        private static final List<String> HEADING =
                List.of("RULE", "ID", "STATE", "FROM", "UNTIL", "ALERTS", "WHERE", "AUTHOR", "COMMENT");

        private final Terminal terminal;

        @Option(names = "--rule", paramLabel = "NAME", description = "The rule, where several aggregate alerts.")
        String rule = "";

        @Option(names = "--json", description = "Print the node's answer as JSON.")
        boolean json;

        @Mixin
        NodeOption node;

        Asking(Terminal terminal) {
            this.terminal = terminal;
        }

        abstract IncidentRoutes.Silences ask(NodeApi api);

        @Override
        public Integer call() {
            IncidentRoutes.Silences answer = ask(node.api());
            if (json) {
                terminal.json(answer);
            } else if (answer.silences().isEmpty()) {
                terminal.result("there are no silences");
            } else {
                TextTable.lines(
                                HEADING,
                                answer.silences().stream()
                                        .map(each -> List.of(
                                                each.rule(),
                                                each.id(),
                                                each.state(),
                                                each.from(),
                                                each.until(),
                                                each.alerts(),
                                                each.where(),
                                                each.author(),
                                                each.comment())))
                        .forEach(terminal::result);
            }
            answer.unavailable().forEach(reason -> terminal.warning(Problem.of(Code.UNAVAILABLE, reason)));
            return Exit.DONE;
        }
    }

    @Command(
            name = "add",
            header = {"Example:", "  ontobus silence add --for 2h --comment 'new disks' \"host LIKE 'db%'\"", ""},
            description = {
                "Mute the alerts that a selector fits, until a set end.",
                "Times are on the rule's clock, which follows its events."
            },
            sortOptions = false)
    static final class Add extends Asking {
        static final class End {
            @Option(
                    names = "--for",
                    paramLabel = "DURATION",
                    converter = Length.class,
                    description = "How long it lasts, such as 1h30m.")
            String duration = "";

            @Option(
                    names = "--until",
                    paramLabel = "TIME",
                    converter = Time.class,
                    description = "When it ends, such as 2031-03-14T06:00Z.")
            String until = "";
        }

        @Parameters(paramLabel = "SELECTOR", description = "On the rule's keys, labels and severity. TRUE fits all.")
        String where = "";

        @CommandLine.ArgGroup(multiplicity = "1")
        End end = new End();

        @Option(
                names = "--from",
                paramLabel = "TIME",
                converter = Time.class,
                description = "When it starts (default: at once).")
        String from = "";

        @Option(names = "--comment", paramLabel = "TEXT", description = "Why.")
        String comment = "";

        @Option(
                names = "--author",
                paramLabel = "NAME",
                description = "Whom to ask about it (default: your user name).")
        String author = System.getProperty("user.name", "");

        Add(Terminal terminal) {
            super(terminal);
        }

        @Override
        IncidentRoutes.Silences ask(NodeApi api) {
            return api.addSilence(new IncidentRoutes.Add(rule, where, from, end.until, end.duration, comment, author));
        }
    }

    @Command(
            name = "list",
            header = {"Example:", "  ontobus silence list", ""},
            description = "List the silences that have not ended, those in rule files included.",
            sortOptions = false)
    static final class Show extends Asking {
        Show(Terminal terminal) {
            super(terminal);
        }

        @Override
        IncidentRoutes.Silences ask(NodeApi api) {
            return api.silences(rule);
        }
    }

    @Command(
            name = "remove",
            header = {"Example:", "  ontobus silence remove s1", ""},
            description = {"End a silence early.", "Its alerts surface if they are still active."},
            sortOptions = false)
    static final class Remove extends Asking {
        @Parameters(paramLabel = "ID", description = "As 'silence list' shows it.")
        String id = "";

        Remove(Terminal terminal) {
            super(terminal);
        }

        @Override
        IncidentRoutes.Silences ask(NodeApi api) {
            return api.removeSilence(new IncidentRoutes.Remove(rule, id));
        }
    }

    static final class Length implements CommandLine.ITypeConverter<String> {
        @Override
        public String convert(String text) {
            return checked(text, Durations::parse);
        }
    }

    static final class Time implements CommandLine.ITypeConverter<String> {
        @Override
        public String convert(String text) {
            return checked(text, Silence::time);
        }
    }

    private static String checked(String text, Function<String, ?> read) {
        try {
            var unused = read.apply(text);
            return text;
        } catch (RefusedException e) {
            throw new CommandLine.TypeConversionException(
                    "'" + text + "' is not a value " + e.problems().get(0).allowed());
        }
    }
}
