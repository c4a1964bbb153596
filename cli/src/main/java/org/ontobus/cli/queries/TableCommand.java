package org.ontobus.cli.queries;

import java.nio.file.Path;
import org.ontobus.broker.http.QueryRoutes;
import org.ontobus.broker.querying.ContinuousQueries;
import org.ontobus.cli.http.NodeApi;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.correlation.queries.tables.Table;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Folders;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "table",
        header = {"Example:", "  ontobus query table add companies samples/stocks/companies.csv", ""},
        description = "Load the reference tables that queries join to.",
        synopsisSubcommandLabel = "COMMAND")
final class TableCommand {
    private TableCommand() {}

    static CommandLine withSubcommands(Terminal terminal) {
        return new CommandLine(new TableCommand())
                .addSubcommand(new Add(terminal))
                .addSubcommand(new Listing(terminal))
                .addSubcommand(new Remove(terminal));
    }

    private static void print(ContinuousQueries.Tables tables, Terminal terminal) {
        tables.warnings().forEach(terminal::warning);
        QueryReports.tables(tables.tables()).forEach(terminal::result);
    }

    @Command(
            name = "add",
            header = {"Example:", "  ontobus query table add companies samples/stocks/companies.csv", ""},
            description = "Load a table on every node, or replace one while its queries run.",
            sortOptions = false)
    static final class Add extends QueryCommand.OnNode {
        @Parameters(index = "0", paramLabel = "NAME")
        String name;

        @Parameters(
                index = "1",
                paramLabel = "FILE",
                description = "RDF if it ends in .ttl, .nt, .rdf, .owl, .xml or .jsonld, and else CSV.")
        Path file;

        Add(Terminal terminal) {
            super(terminal);
        }

        @Override
        void run(NodeApi api) {
            byte[] content;
            try {
                content = Folders.read(file, Table.MOST_BYTES + 1);
            } catch (RefusedException e) {
                throw e.map(problem -> problem.in(file.toString()));
            }
            print(api.putTable(new QueryRoutes.Load(name, file.toString(), content)), terminal);
        }
    }

    @Command(
            name = "list",
            header = {"Example:", "  ontobus query table list", ""},
            description = "List the tables, with their columns.")
    static final class Listing extends QueryCommand.OnNode {
        Listing(Terminal terminal) {
            super(terminal);
        }

        @Override
        void run(NodeApi api) {
            print(api.tables(), terminal);
        }
    }

    @Command(
            name = "remove",
            header = {"Example:", "  ontobus query table remove companies", ""},
            description = "Remove a table that no query joins to.")
    static final class Remove extends QueryCommand.OnNode {
        @Parameters(paramLabel = "NAME")
        String name;

        Remove(Terminal terminal) {
            super(terminal);
        }

        @Override
        void run(NodeApi api) {
            print(api.removeTable(name), terminal);
        }
    }
}
