package org.ontobus.cli.operating;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.webhooks.Webhooks;
import org.ontobus.cli.http.NodeOption;
import org.ontobus.cli.shell.Exit;
import org.ontobus.cli.shell.Secret;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.cli.shell.TextTable;
import org.ontobus.cli.shell.Values;
import org.ontobus.ontology.problems.Problem;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "webhook",
        header = {"Example:", "  ontobus webhook add pager https://hooks.example.org/in Hazard", ""},
        description = "Have a running node post events to a URL.",
        synopsisSubcommandLabel = "COMMAND")
public final class WebhookCommand {
    private WebhookCommand() {}

    public static CommandLine withSubcommands(Terminal terminal) {
        return new CommandLine(new WebhookCommand())
                .addSubcommand(new Add(terminal))
                .addSubcommand(new Show(terminal))
                .addSubcommand(change(terminal, "remove", "Remove a webhook, with its backlog."))
                .addSubcommand(change(terminal, "pause", "Have a webhook's events wait."))
                .addSubcommand(change(terminal, "resume", "Have a paused or failing webhook go on now."))
                .addSubcommand(new Dead(terminal))
                .addSubcommand(change(terminal, "retry", "Send the events that a webhook has given up again."))
                .addSubcommand(change(terminal, "discard", "Drop the events that a webhook has given up."));
    }

    private static CommandLine change(Terminal terminal, String verb, String summary) {
        CommandLine command = new CommandLine(new Change(terminal, verb)).setCommandName(verb);
        command.getCommandSpec()
                .usageMessage()
                .header("Example:", "  ontobus webhook " + verb + " pager", "")
                .description(summary);
        return command;
    }

    /** Asks the node, and prints its answer in words or as JSON. */
    abstract static class Asking implements Callable<Integer> {
        final Terminal terminal;

        @Option(names = "--json", description = "Print the node's answer as JSON.")
        boolean json;

        @Mixin
        NodeOption node;

        Asking(Terminal terminal) {
            this.terminal = terminal;
        }

        int print(Object answer, List<String> lines) {
            if (json) {
                terminal.json(answer);
            } else {
                lines.forEach(terminal::result);
            }
            return Exit.DONE;
        }
    }

    @Command(
            name = "add",
            header = {
                "Example:",
                "  ontobus webhook add pager https://hooks.example.org/in Hazard --filter \"/Hazard[severity='Severe']\"",
                ""
            },
            description = {
                "Subscribe durably, and post each event to a URL.",
                "The node must allow the host with --webhook-allow."
            },
            sortOptions = false)
    static final class Add extends Asking {
        @Parameters(index = "0", paramLabel = "NAME", description = "The webhook's name.")
        String name = "";

        @Parameters(index = "1", paramLabel = "URL", description = "Where its events go.")
        String url = "";

        @Parameters(
                index = "2",
                arity = "0..1",
                paramLabel = "TYPE",
                description = "Only events of this type and its subtypes.")
        String type = "";

        @Option(
                names = "--channel",
                paramLabel = "CHANNEL",
                description = "Only those on these channels, such as eu.#.")
        String channel = "";

        @Option(
                names = "--query",
                paramLabel = "NAME",
                description = "The rows of this continuous query, in place of events.")
        String query = "";

        @Option(names = "--filter", paramLabel = "XPATH", description = "Only the events that this selects.")
        String filter = "";

        @Option(names = "--selector", paramLabel = "SQL", description = "A JMS selector, with any ob_ options.")
        String selector = "";

        @Option(
                names = "--format",
                paramLabel = "F",
                description = "jsonld (default), turtle, ntriples, rdfxml, hermes, ecco or original.")
        String format = "";

        @Option(
                names = "--secret-file",
                paramLabel = "FILE",
                description = "Holds the secret to sign with (default: one is made, and printed once).")
        @Nullable
        Secret secret;

        @Option(
                names = "--authorization-file",
                paramLabel = "FILE",
                description = "Holds the value of an Authorization header to send.")
        @Nullable
        Secret authorization;

        @Option(
                names = "--attempts",
                paramLabel = "N",
                converter = Values.Count.class,
                description = "How often to try an event (default: 12).")
        int attempts;

        @Option(
                names = "--backoff",
                paramLabel = "TIME",
                converter = SilenceCommand.Length.class,
                description = "The first pause, which doubles up to 10m (default: 1s).")
        String backoff = "";

        @Option(
                names = "--timeout",
                paramLabel = "TIME",
                converter = SilenceCommand.Length.class,
                description = "How long to wait for an answer (default: 30s).")
        String timeout = "";

        @Option(names = "--replace", description = "Take the place, and the backlog, of the webhook with this name.")
        boolean replace;

        Add(Terminal terminal) {
            super(terminal);
        }

        @Override
        public Integer call() {
            Webhooks.Added added = node.api()
                    .addWebhook(new Webhooks.Add(
                            name,
                            url,
                            type,
                            channel,
                            query,
                            selector,
                            filter,
                            format,
                            Secret.reveal(secret),
                            Secret.reveal(authorization),
                            attempts,
                            backoff,
                            timeout,
                            replace));
            String done = "the webhook " + name + " gets "
                    + Problem.printable(added.webhook().topic());
            return print(
                    added,
                    added.secret().isEmpty()
                            ? List.of(done)
                            : List.of(done, "its secret, which is not shown again: " + added.secret()));
        }
    }

    @Command(
            name = "list",
            header = {"Example:", "  ontobus webhook list", ""},
            description = "List the webhooks, with their state and backlog.",
            sortOptions = false)
    static final class Show extends Asking {
        Show(Terminal terminal) {
            super(terminal);
        }

        @Override
        public Integer call() {
            Webhooks.Listing all = node.api().webhooks();
            return print(
                    all,
                    all.webhooks().isEmpty()
                            ? List.of("there are no webhooks")
                            : TextTable.lines(
                                    List.of(
                                            "NAME",
                                            "STATE",
                                            "BACKLOG",
                                            "DELIVERED",
                                            "GIVEN UP",
                                            "OWNER",
                                            "TOPIC",
                                            "URL",
                                            "REASON"),
                                    all.webhooks().stream()
                                            .map(each -> List.of(
                                                    each.name(),
                                                    each.state(),
                                                    each.backlog(),
                                                    each.delivered(),
                                                    each.givenUp(),
                                                    each.owner(),
                                                    each.topic(),
                                                    each.url(),
                                                    each.reason()))));
        }
    }

    @Command(
            name = "dead",
            header = {"Example:", "  ontobus webhook dead pager", ""},
            description = "List the events that a webhook has given up, oldest first.",
            sortOptions = false)
    static final class Dead extends Asking {
        @Parameters(paramLabel = "NAME", description = "The webhook.")
        String name = "";

        @Option(
                names = "--limit",
                paramLabel = "N",
                converter = Values.Count.class,
                description = "How many to list (default: 100).")
        int limit = 100;

        Dead(Terminal terminal) {
            super(terminal);
        }

        @Override
        public Integer call() {
            Webhooks.DeadLetters dead = node.api().deadLetters(name, limit);
            List<String> lines = new ArrayList<>(
                    dead.count() == 0
                            ? List.of("there are no dead letters")
                            : TextTable.lines(
                                    List.of("EVENT", "TYPE", "REASON"),
                                    dead.letters().stream()
                                            .map(each -> List.of(each.id(), each.type(), each.error()))));
            if (dead.count() > dead.letters().size()) {
                lines.add("and " + (dead.count() - dead.letters().size()) + " more");
            }
            return print(dead, lines);
        }
    }

    @Command(sortOptions = false)
    static final class Change extends Asking {
        private final String verb;

        @Parameters(paramLabel = "NAME", description = "The webhook.")
        String name = "";

        Change(Terminal terminal, String verb) {
            super(terminal);
            this.verb = verb;
        }

        @Override
        public Integer call() {
            if (verb.equals("retry") || verb.equals("discard")) {
                Webhooks.Cleared cleared = node.api().changeWebhook(verb, name, Webhooks.Cleared.class);
                return print(
                        cleared,
                        List.of((verb.equals("retry") ? "queued " : "dropped ")
                                + cleared.events()
                                + (cleared.events() == 1 ? " event" : " events")));
            }
            Webhooks.Webhook webhook = node.api().changeWebhook(verb, name, Webhooks.Webhook.class);
            return print(webhook, List.of(verb + "d the webhook " + name + ", with a backlog of " + webhook.backlog()));
        }
    }
}
