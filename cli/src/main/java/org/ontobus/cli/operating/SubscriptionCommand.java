package org.ontobus.cli.operating;

import java.util.concurrent.Callable;
import org.ontobus.broker.pressure.Upkeep;
import org.ontobus.broker.status.Limit;
import org.ontobus.cli.http.NodeApi;
import org.ontobus.cli.http.NodeOption;
import org.ontobus.cli.shell.Exit;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.cli.shell.Values;
import org.ontobus.cli.shell.Words;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

@Command(
        name = "subscription",
        header = {"Example:", "  ontobus subscription purge warden", ""},
        description = "Purge, remove or limit a subscription, on all nodes that have a part of it.",
        synopsisSubcommandLabel = "COMMAND")
public final class SubscriptionCommand {
    private SubscriptionCommand() {}

    public static CommandLine withSubcommands(Terminal terminal) {
        return new CommandLine(new SubscriptionCommand())
                .addSubcommand(new Purge(terminal))
                .addSubcommand(new Remove(terminal))
                .addSubcommand(new SetLimit(terminal));
    }

    /** It prints a line for each part, and exits with 1 if any was left out. */
    private abstract static class OnParts implements Callable<Integer> {
        private final Terminal terminal;

        @Parameters(
                paramLabel = "NAME",
                description = "The subscription's name, with its client's id if several have one of that name.")
        String name = "";

        @Option(names = "--on", paramLabel = "NODE", description = "Only the part on the node of this name.")
        String only = "";

        @Mixin
        NodeOption node;

        OnParts(Terminal terminal) {
            this.terminal = terminal;
        }

        abstract Upkeep.Report ask(NodeApi api, Upkeep.Named subscription);

        abstract String done(String part, String events);

        @Override
        public Integer call() {
            Upkeep.Report report = ask(node.api(), new Upkeep.Named(name, only));
            int status = Exit.DONE;
            for (Upkeep.Outcome outcome : report.parts()) {
                String part = report.name() + " on " + outcome.node();
                if (outcome.problem().isEmpty()) {
                    terminal.result(Problem.printable(done(part, Words.count(outcome.events(), "event"))));
                } else {
                    terminal.error(Problem.printable(part + ": " + outcome.problem()));
                    status = Exit.REFUSED;
                }
            }
            return status;
        }
    }

    @Command(
            name = "purge",
            header = {"Example:", "  ontobus subscription purge warden", ""},
            description = {
                "Discard a subscription's backlog.",
                "What its consumers have fetched, and what is still on a link, is not discarded."
            },
            sortOptions = false)
    static final class Purge extends OnParts {
        Purge(Terminal terminal) {
            super(terminal);
        }

        @Override
        Upkeep.Report ask(NodeApi api, Upkeep.Named subscription) {
            return api.purge(subscription);
        }

        @Override
        String done(String part, String events) {
            return "purged " + part + " of " + events;
        }
    }

    @Command(
            name = "remove",
            header = {"Example:", "  ontobus subscription remove warden", ""},
            description = {"End a subscription, and discard its backlog.", "Its consumers are closed."},
            sortOptions = false)
    static final class Remove extends OnParts {
        Remove(Terminal terminal) {
            super(terminal);
        }

        @Override
        Upkeep.Report ask(NodeApi api, Upkeep.Named subscription) {
            return api.remove(subscription);
        }

        @Override
        String done(String part, String events) {
            return "removed " + part + ", with " + events;
        }
    }

    @Command(
            name = "limit",
            header = {"Example:", "  ontobus subscription limit dashboard --events 1000 --when-full drop-oldest", ""},
            description = {
                "Say how much may wait for a subscription, and what happens beyond that.",
                "It replaces the last limit, so with no options it brings back the node's."
            },
            sortOptions = false)
    static final class SetLimit extends OnParts {
        @Option(
                names = "--events",
                paramLabel = "N",
                converter = Values.Count.class,
                description = "The most events (default: any number).")
        int events;

        @Option(
                names = "--size",
                paramLabel = "SIZE",
                converter = Values.LargeSize.class,
                description = "The most that they may take (default: the node's --max-subscription-backlog).")
        long bytes;

        @Option(
                names = "--when-full",
                paramLabel = "POLICY",
                converter = Policy.class,
                description = "refuse (the default), drop-oldest or drop-newest.")
        Limit.WhenFull whenFull = Limit.WhenFull.REFUSE;

        SetLimit(Terminal terminal) {
            super(terminal);
        }

        @Override
        Upkeep.Report ask(NodeApi api, Upkeep.Named subscription) {
            return api.limit(subscription, new Limit(events, bytes, whenFull));
        }

        @Override
        String done(String part, String waiting) {
            return "limited " + part + ", which has a backlog of " + waiting;
        }
    }

    static final class Policy implements ITypeConverter<Limit.WhenFull> {
        @Override
        public Limit.WhenFull convert(String text) {
            try {
                return Limit.WhenFull.named(text);
            } catch (RefusedException e) {
                throw new TypeConversionException(
                        "'" + text + "' is not one of " + e.problems().get(0).allowed());
            }
        }
    }
}
