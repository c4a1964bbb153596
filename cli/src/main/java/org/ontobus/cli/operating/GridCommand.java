package org.ontobus.cli.operating;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.Callable;
import org.ontobus.broker.http.GridRoutes;
import org.ontobus.broker.registering.Membership;
import org.ontobus.cli.http.NodeApi;
import org.ontobus.cli.http.NodeOption;
import org.ontobus.cli.shell.Exit;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.cli.shell.TextTable;
import org.ontobus.ontology.problems.Problem;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "grid",
        header = {"Example:", "  ontobus grid log", ""},
        description = {
            "Look at a grid's log, and change its members.",
            "Any node will do. 'ontobus status' shows the nodes and links."
        },
        synopsisSubcommandLabel = "COMMAND")
public final class GridCommand {
    private GridCommand() {}

    public static CommandLine withSubcommands(Terminal terminal) {
        return new CommandLine(new GridCommand())
                .addSubcommand(new Log(terminal))
                .addSubcommand(new Types(terminal))
                .addSubcommand(new Retire(terminal))
                .addSubcommand(new Appoint(terminal));
    }

    /** What they have in common: each asks a node, and prints its answer. */
    abstract static class Asking<A> implements Callable<Integer> {
        private final Terminal terminal;

        @Mixin
        NodeOption node;

        @Option(names = "--json", description = "Print the node's answer as JSON.")
        boolean json;

        Asking(Terminal terminal) {
            this.terminal = terminal;
        }

        abstract A ask(NodeApi api);

        abstract List<String> lines(A answer);

        @Override
        public Integer call() {
            A answer = ask(node.api());
            if (json) {
                terminal.json(answer);
            } else {
                lines(answer).forEach(terminal::result);
            }
            return Exit.DONE;
        }
    }

    @Command(
            name = "log",
            header = {"Example:", "  ontobus grid log", ""},
            description = {
                "List the latest changes of schemas, rules and members.",
                "They are in the registrar's order, as far as the node has them."
            },
            sortOptions = false)
    static final class Log extends Asking<GridRoutes.Log> {
        Log(Terminal terminal) {
            super(terminal);
        }

        @Override
        GridRoutes.Log ask(NodeApi api) {
            return api.log();
        }

        @Override
        List<String> lines(GridRoutes.Log log) {
            return log.entries().isEmpty()
                    ? List.of("the node has no log, since it has heard of no registrar")
                    : TextTable.lines(
                            List.of("ENTRY", "TIME", "CHANGE"),
                            log.entries().stream()
                                    .map(entry -> List.of(
                                            entry.number(),
                                            Instant.parse(entry.time()).truncatedTo(ChronoUnit.SECONDS),
                                            entry.change())));
        }
    }

    @Command(
            name = "types",
            header = {"Example:", "  ontobus grid types Hazard", ""},
            description = {
                "Show each type's rendezvous node.",
                "That node keeps the type's advertisements, and is the default home of new rules on it."
            },
            sortOptions = false)
    static final class Types extends Asking<GridRoutes.Meetings> {
        @Parameters(paramLabel = "TYPE", arity = "0..1", description = "Only this one.")
        String type = "";

        Types(Terminal terminal) {
            super(terminal);
        }

        @Override
        GridRoutes.Meetings ask(NodeApi api) {
            return api.rendezvous(type);
        }

        @Override
        List<String> lines(GridRoutes.Meetings meetings) {
            return TextTable.lines(
                    List.of("TYPE", "RENDEZVOUS", "IRI"),
                    meetings.rendezvous().stream().map(each -> List.of(each.type(), each.node(), each.iri())));
        }
    }

    /** One that makes an entry in the log. */
    abstract static class Changing extends Asking<Membership.Done> {
        Changing(Terminal terminal) {
            super(terminal);
        }

        @Override
        List<String> lines(Membership.Done done) {
            return List.of(Problem.printable(done.change() + "; the log is at " + done.log()));
        }
    }

    @Command(
            name = "retire",
            header = {"Example:", "  ontobus grid retire east", ""},
            description = {
                "Give up a node that is gone for good.",
                "Every node drops its subscriptions and the events that wait for it, and its rules start empty elsewhere. It can never come back with the same data folder."
            },
            sortOptions = false)
    static final class Retire extends Changing {
        @Parameters(paramLabel = "NAME", description = "Its name, or its id if two have that name.")
        String name = "";

        Retire(Terminal terminal) {
            super(terminal);
        }

        @Override
        Membership.Done ask(NodeApi api) {
            return api.retire(name);
        }
    }

    @Command(
            name = "registrar",
            header = {"Example:", "  ontobus grid registrar west", ""},
            description = {"Make a node the registrar.", "The present one hands over, so both must be reachable."},
            sortOptions = false)
    static final class Appoint extends Changing {
        @Parameters(paramLabel = "NAME", description = "The node that is to order all changes.")
        String name = "";

        @Option(
                names = "--force",
                description = "Do it though the present one is unreachable. Changes that only that one has are undone.")
        boolean force;

        Appoint(Terminal terminal) {
            super(terminal);
        }

        @Override
        Membership.Done ask(NodeApi api) {
            return api.moveRegistrar(name, force);
        }
    }
}
