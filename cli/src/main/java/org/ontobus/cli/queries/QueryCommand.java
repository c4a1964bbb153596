package org.ontobus.cli.queries;

import java.util.concurrent.Callable;
import org.ontobus.broker.querying.ContinuousQueries;
import org.ontobus.cli.http.NodeApi;
import org.ontobus.cli.http.NodeOption;
import org.ontobus.cli.shell.EventFiles;
import org.ontobus.cli.shell.Exit;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.correlation.queries.hosting.Reports;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.syntax.Text;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "query",
        header = {
            "Example:",
            "  ontobus query add busy \"SELECT symbol, volume FROM Stock WHERE volume > 1000 STORE only top 5 volume\"",
            ""
        },
        description = "Ask continuous queries of a grid, at any of its nodes, and get what they have kept.",
        synopsisSubcommandLabel = "COMMAND")
public final class QueryCommand {
    private QueryCommand() {}

    public static CommandLine withSubcommands(Terminal terminal) {
        return new CommandLine(new QueryCommand())
                .addSubcommand(new Add(terminal))
                .addSubcommand(new Listing(terminal))
                .addSubcommand(new Rows(terminal))
                .addSubcommand(new Explain(terminal))
                .addSubcommand(new Remove(terminal))
                .addSubcommand(new HandOff(terminal))
                .addSubcommand(TableCommand.withSubcommands(terminal));
    }

    /** What each of them has. */
    abstract static class OnNode implements Callable<Integer> {
        final Terminal terminal;

        @Mixin
        NodeOption node;

        OnNode(Terminal terminal) {
            this.terminal = terminal;
        }

        abstract void run(NodeApi api);

        @Override
        public Integer call() {
            run(node.api());
            return Exit.DONE;
        }
    }

    @Command(
            name = "add",
            header = {
                "Example:",
                "  ontobus query add rising \"SELECT symbol, price FROM Stock WHERE price ROSE BY 5%% PER symbol\"",
                ""
            },
            description = {
                "Add a query, which runs until it is removed or expires.",
                "Its rows go to the topic queries.NAME, and are kept for 'query results'."
            },
            sortOptions = false)
    static final class Add extends OnNode {
        @Parameters(index = "0", paramLabel = "NAME")
        String name;

        @Parameters(index = "1", paramLabel = "TEXT", description = "The query, or - for standard input.")
        String text;

        @Option(names = "--replace", description = "Take the place of another query of this name, whose rows are lost.")
        boolean replace;

        @Option(names = "--here", description = "Run it on this node, even if another runs a similar one.")
        boolean here;

        Add(Terminal terminal) {
            super(terminal);
        }

        @Override
        void run(NodeApi api) {
            String query = text.equals("-")
                    ? Text.decode(
                            EventFiles.readAll(terminal.in(), Limits.WIDEST.filterBytes()), null, terminal::warning)
                    : text;
            Reports.QueryStatus added = api.addQuery(new ContinuousQueries.Add(name, query, replace, here));
            terminal.result(Problem.printable("added " + added.name() + "; it runs on " + added.node()
                    + ", and its rows go to the topic queries." + added.name()));
        }
    }

    @Command(
            name = "list",
            header = {"Example:", "  ontobus query list", ""},
            description = "List the queries of the grid, and where each runs.",
            sortOptions = false)
    static final class Listing extends OnNode {
        @Option(names = "--json", description = "Print one JSON object.")
        boolean json;

        Listing(Terminal terminal) {
            super(terminal);
        }

        @Override
        void run(NodeApi api) {
            if (json) {
                terminal.json(api.queries());
            } else {
                QueryReports.list(api.queries()).forEach(terminal::result);
            }
        }
    }

    @Command(
            name = "results",
            header = {"Example:", "  ontobus query results busy", ""},
            description = {
                "Print the rows that a query has kept, one JSON object a line.",
                "The oldest come first, or the best. They stay where they are."
            },
            sortOptions = false)
    static final class Rows extends OnNode {
        @Parameters(paramLabel = "NAME")
        String name;

        Rows(Terminal terminal) {
            super(terminal);
        }

        @Override
        void run(NodeApi api) {
            api.results(name)
                    .forEach(row -> terminal.result(
                            org.ontobus.correlation.queries.values.Values.write(row, new StringBuilder())
                                    .toString()));
        }
    }

    @Command(
            name = "explain",
            header = {"Example:", "  ontobus query explain busy", ""},
            description = "Show where a query runs, and which others it is evaluated with.",
            sortOptions = false)
    static final class Explain extends OnNode {
        @Parameters(paramLabel = "NAME")
        String name;

        @Option(names = "--json", description = "Print one JSON object.")
        boolean json;

        Explain(Terminal terminal) {
            super(terminal);
        }

        @Override
        void run(NodeApi api) {
            if (json) {
                terminal.json(api.explainQuery(name));
            } else {
                QueryReports.explanation(api.explainQuery(name)).forEach(terminal::result);
            }
        }
    }

    @Command(
            name = "remove",
            header = {"Example:", "  ontobus query remove busy", ""},
            description = "Remove a query, with the rows that it has kept.",
            sortOptions = false)
    static final class Remove extends OnNode {
        @Parameters(paramLabel = "NAME")
        String name;

        Remove(Terminal terminal) {
            super(terminal);
        }

        @Override
        void run(NodeApi api) {
            api.removeQuery(name);
            terminal.result("removed " + Problem.printable(name));
        }
    }

    @Command(
            name = "hand-off",
            header = {"Example:", "  ontobus query hand-off --node http://127.0.0.1:8162 --to c", ""},
            description = "Move all the queries that a node runs to others, with their rows and open intervals.",
            sortOptions = false)
    static final class HandOff extends OnNode {
        @Option(
                names = "--to",
                paramLabel = "NAME",
                description = "The node to take them (default: for each, one that runs a similar query, or else any).")
        String to = "";

        HandOff(Terminal terminal) {
            super(terminal);
        }

        @Override
        void run(NodeApi api) {
            QueryReports.list(api.handOff(to)).forEach(terminal::result);
        }
    }
}
