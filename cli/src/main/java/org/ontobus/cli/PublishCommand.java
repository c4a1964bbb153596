package org.ontobus.cli;

import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import org.ontobus.cli.jms.Client;
import org.ontobus.cli.shell.EventFiles;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.cli.shell.TrustOptions;
import org.ontobus.cli.shell.Values;
import org.ontobus.ontology.problems.Limits;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

@Command(
        name = "publish",
        header = {"Example:", "  ontobus publish samples/flood/events", ""},
        description = "Send events to a node, and wait until it has stored each.",
        sortOptions = false)
final class PublishCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(
            names = "--url",
            paramLabel = "URL",
            converter = Values.JmsUrl.class,
            description = "The node (default: ${DEFAULT-VALUE}).")
    String url = Client.DEFAULT_URL;

    @Mixin
    TrustOptions trust;

    @Option(
            names = "--topic",
            paramLabel = "TOPIC",
            description = "events (the default), or events.TYPE to insist on a type.")
    String topic = "events";

    @Mixin
    EventFiles events;

    @CommandLine.Spec
    CommandLine.Model.CommandSpec command;

    PublishCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        if (!topic.equals("events") && !topic.startsWith("events.")) {
            throw new ParameterException(
                    command.commandLine(), "--topic is '" + topic + "', but must be events or start with events.");
        }
        AtomicInteger published = new AtomicInteger();
        try (Client client = trust.connect(url, null)) {
            int status = events.forEach(terminal, Limits.WIDEST.eventBytes(), (name, document) -> {
                client.publish(topic, document);
                published.incrementAndGet();
            });
            terminal.result("published " + published + (published.get() == 1 ? " file" : " files") + " to " + topic);
            return status;
        }
    }
}
