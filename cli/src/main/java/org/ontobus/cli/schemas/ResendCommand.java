package org.ontobus.cli.schemas;

import java.util.concurrent.Callable;
import org.ontobus.broker.status.Resend;
import org.ontobus.cli.http.NodeOption;
import org.ontobus.cli.shell.Exit;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.cli.shell.Values;
import org.ontobus.cli.shell.Words;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "resend",
        header = {"Example:", "  ontobus resend --code unknown-type", ""},
        description = {
            "Publish the events on ontobus.rejected again.",
            "Those that are still refused stay there, and make it exit with 1."
        },
        sortOptions = false)
public final class ResendCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    NodeOption node;

    @Option(
            names = "--code",
            paramLabel = "CODE",
            converter = Values.ProblemCode.class,
            description = "Only those that were refused with this code.")
    String code = "";

    @Option(
            names = "--topic",
            paramLabel = "TOPIC",
            description = "Only those that were sent to this topic, or one below it.")
    String topic = "";

    @Option(names = "--publisher", paramLabel = "NAME", description = "Only those of this publisher.")
    String publisher = "";

    @Option(names = "--dry-run", description = "Send nothing, but say which would be accepted.")
    boolean dryRun;

    public ResendCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Resend.Outcome outcome = node.api().resend(new Resend(code, topic, publisher, dryRun));
        for (Resend.Refused message : outcome.refused()) {
            terminal.error(message.problems()
                    .get(0)
                    .in((message.id() + " to " + message.topic() + " from " + message.publisher()).strip())
                    .toString());
        }
        terminal.result((dryRun ? "would resend " : "resent ") + Words.count(outcome.resent(), "message") + "; "
                + outcome.refused().size() + " still refused");
        return outcome.refused().isEmpty() ? Exit.DONE : Exit.REFUSED;
    }
}
