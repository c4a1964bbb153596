package org.ontobus.cli.messaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.TextNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.ontobus.cli.jms.Client;
import org.ontobus.cli.shell.EventFiles;
import org.ontobus.cli.shell.Exit;
import org.ontobus.cli.shell.OnSignal;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(
        name = "publish",
        header = {"Example:", "  ontobus publish samples/flood/events", ""},
        description = "Send events to a node, and wait until it has stored each.",
        sortOptions = false)
public final class PublishCommand implements Callable<Integer> {
    private static final int LOOK_MS = 100;
    private static final int FULL_MS = 500;
    private static final Set<Code> FULL =
            Set.of(Code.SUBSCRIPTION_FULL, Code.LINK_FULL, Code.INBOX_FULL, Code.WAITING_FULL, Code.DISK_FULL);

    private final Terminal terminal;

    @Mixin
    BrokerOptions broker;

    @Option(
            names = "--topic",
            paramLabel = "TOPIC",
            description = "events (the default), or events.TYPE to insist on a type.")
    String topic = "events";

    @Option(
            names = "--client-id",
            paramLabel = "ID",
            description =
                    "Publish as this ob_publisher, so that others cannot supersede or cancel the events (default: anonymous).")
    @Nullable
    String clientId;

    @Option(
            names = "--follow",
            paramLabel = "FILE",
            description =
                    "Publish each row of this CSV file, and then each that is new or changed, until stopped. Without --topic, the file's name is the type's.")
    @Nullable
    Path followed;

    @Parameters(
            paramLabel = "EVENT",
            arity = "0..*",
            description = "A file, a folder (read in name order), or - for standard input.")
    List<String> arguments = new ArrayList<>();

    @CommandLine.Spec
    CommandLine.Model.CommandSpec command;

    public PublishCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws InterruptedException {
        if (!topic.equals("events") && !topic.startsWith("events.")) {
            throw new ParameterException(
                    command.commandLine(), "--topic is '" + topic + "', but must be events or start with events.");
        }
        if (arguments.isEmpty() == (followed == null)) {
            throw new ParameterException(
                    command.commandLine(),
                    followed == null
                            ? "Missing required parameter: 'EVENT'"
                            : "--follow takes one file, and no EVENT beside it");
        } else if (followed != null) {
            return follow(followed);
        }
        EventFiles events = new EventFiles();
        events.arguments = arguments;
        AtomicInteger published = new AtomicInteger();
        try (Client client = broker.connect(clientId)) {
            int status = events.forEach(terminal, Limits.WIDEST.eventBytes(), (name, document) -> {
                client.publish(topic, document);
                published.incrementAndGet();
            });
            terminal.result("published " + published + (published.get() == 1 ? " file" : " files") + " to " + topic);
            return status;
        }
    }

    /** A row or a version of the file that is refused does not stop it. */
    private int follow(Path path) throws InterruptedException {
        if (!Files.isRegularFile(path)) {
            throw new RefusedException(
                    Problem.of(Code.UNREADABLE, "there is no such file").in(path.toString()));
        }
        FollowedFile file = new FollowedFile(path, terminal::warning);
        String type = String.valueOf(path.getFileName()).replaceFirst("\\.[^.]*$", "");
        try (Client client = broker.connect(clientId);
                OnSignal signal = new OnSignal(terminal::flush)) {
            terminal.err().println("following " + Problem.printable(path.toString()));
            for (; terminal.flush(); Thread.sleep(LOOK_MS)) {
                List<FollowedFile.Change> changes = List.of();
                try {
                    changes = file.look();
                } catch (RefusedException e) {
                    terminal.errors(e);
                }
                int published = 0;
                for (FollowedFile.Change change : changes) {
                    published += publish(client, path, type, change) ? 1 : 0;
                }
                if (published > 0) {
                    terminal.result("published " + published + (published == 1 ? " row" : " rows") + " to " + topic);
                }
            }
            return Exit.DONE;
        }
    }

    /** It waits for a node that is full, since the row would else never be sent. */
    private boolean publish(Client client, Path path, String type, FollowedFile.Change row)
            throws InterruptedException {
        if (topic.equals("events")) {
            row.json().putIfAbsent("@type", TextNode.valueOf(type));
        }
        String place = path + ", row " + row.number();
        for (boolean first = true; ; first = false, Thread.sleep(FULL_MS)) {
            try {
                client.publish(topic, row.json().toString().getBytes(UTF_8));
                return true;
            } catch (RefusedException e) {
                if (e.code() == Code.UNAVAILABLE) {
                    throw e;
                } else if (!FULL.contains(e.code())) {
                    terminal.errors(e.map(problem -> problem.at(0).in(place)));
                    return false;
                } else if (first) {
                    Problem full = e.problems().get(0);
                    terminal.warning(full.in(place).saying("waiting for room: " + full.message()));
                    terminal.flush();
                }
            }
        }
    }
}
