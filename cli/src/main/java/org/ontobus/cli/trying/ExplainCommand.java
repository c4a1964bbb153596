package org.ontobus.cli.trying;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.ontobus.broker.access.User;
import org.ontobus.broker.explaining.Explanation;
import org.ontobus.broker.explaining.Question;
import org.ontobus.broker.routing.Onlooker;
import org.ontobus.cli.http.NodeOption;
import org.ontobus.cli.shell.EventFiles;
import org.ontobus.cli.shell.Exit;
import org.ontobus.cli.shell.PublishedAs;
import org.ontobus.cli.shell.SchemaOptions;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.ontology.syntax.Escapes;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

@Command(
        name = "explain",
        header = {
            "Examples:",
            "  ontobus explain --schemas samples/flood/schemas --type Hazard \\",
            "    --filter '/Hazard[severity=Severe]' samples/flood/events/3-reading-calm.xml",
            "  ontobus explain --subscription dispatcher samples/flood/events",
            ""
        },
        description = {
            "Show why a subscription does or does not get an event.",
            "It works offline with --schemas, and else asks a node. Nothing is published. It exits with 1 if nothing matches."
        },
        sortOptions = false)
public final class ExplainCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(
            names = "--subscription",
            paramLabel = "NAME",
            description = "A live subscription: its durable name, or its name in 'ontobus status'.")
    String subscription = "";

    @Option(
            names = "--type",
            paramLabel = "TYPE",
            description = "Or else the type that is subscribed to (default: every type).")
    String type = "";

    @Option(
            names = "--channel",
            paramLabel = "PATTERN",
            description = "The channels that are subscribed to, such as eu.#.")
    String channel = "";

    @Option(names = "--filter", paramLabel = "XPATH", description = "The subscription's filter.")
    String filter = "";

    @Option(names = "--sparql", paramLabel = "ASK", description = "The subscription's SPARQL query.")
    String sparql = "";

    @Option(names = "--selector", paramLabel = "SQL", description = "The subscription's JMS selector.")
    String selector = "";

    @Option(
            names = "--topic",
            paramLabel = "TOPIC",
            description = "Where the events would be published, such as events.Hazard.eu.de (default: events).")
    String topic = "";

    @Option(
            names = "--property",
            paramLabel = "NAME=VALUE",
            description =
                    "A header or property of the message. Numbers, true and false are such, unless in single quotes. Repeat it for more.")
    Map<String, String> properties = new LinkedHashMap<>();

    @Option(
            names = "--content-type",
            paramLabel = "MEDIA-TYPE",
            converter = PublishedAs.ContentType.class,
            description = "The syntax, and perhaps the charset, as in ob_contentType (default: detected).")
    String contentType = "";

    @Option(names = "--publisher", paramLabel = "NAME", description = "Who would publish them.")
    String publisher = "";

    @Option(names = "--json", description = "Print a line of JSON for each file.")
    boolean json;

    @Mixin
    NodeOption node;

    @Mixin
    SchemaOptions schemas;

    @Mixin
    EventFiles events;

    public ExplainCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        checkUsage();
        Function<Question, Explanation> ask = schemas.paths.isEmpty()
                ? node.api()::explain
                : offline(Onlooker.offline(schemas.load(terminal), schemas.limits()));
        Map<String, Object> typed = new LinkedHashMap<>();
        properties.forEach((name, value) -> typed.put(name, typed(value)));
        Question question =
                new Question(subscription, type, channel, selector(), topic, contentType, publisher, typed, List.of());
        // Asked with no document first, so that a wrong filter is reported once, and not as a fault of each file.
        Explanation.Subject subject = ask.apply(question).subscription();
        Explanations explanations = new Explanations(terminal, subject);
        if (!json) {
            explanations.subject();
        }
        AtomicBoolean matched = new AtomicBoolean();
        AtomicBoolean refused = new AtomicBoolean();
        int status = events.forEach(terminal, schemas.eventBytes, (name, bytes) -> {
            if (bytes.length > schemas.eventBytes) {
                throw schemas.limits().eventTooLarge();
            }
            Explanation.Document document =
                    ask.apply(question.about(bytes)).documents().get(0);
            matched.compareAndSet(false, document.matches());
            refused.compareAndSet(false, !document.refusal().isEmpty());
            if (json) {
                terminal.json(new Line(name, subject, document));
            } else {
                explanations.document(name, document);
            }
        });
        return matched.get() && !refused.get() ? status : Exit.REFUSED;
    }

    /** What {@code --json} prints for a file. */
    record Line(String file, Explanation.Subject subscription, Explanation.Document document) {}

    private static Function<Question, Explanation> offline(Onlooker<?> onlooker) {
        return question -> onlooker.explain(question, User.ANYONE);
    }

    private void checkUsage() {
        boolean described = !(type + channel + filter + sparql + selector).isEmpty();
        String fault = !schemas.paths.isEmpty() && (node.url != null || !subscription.isEmpty())
                ? "--schemas works offline, so it goes with neither --node nor --subscription"
                : described == subscription.isEmpty()
                        ? ""
                        : described
                                ? "--subscription has its own type, channel and filter"
                                : "Missing the subscription: give --type, --filter or --selector, or a live --subscription";
        if (!fault.isEmpty()) {
            throw new ParameterException(schemas.command.commandLine(), fault);
        }
    }

    private String selector() {
        List<String> terms = new ArrayList<>();
        if (!filter.isBlank()) {
            terms.add("XPATH " + Escapes.singleQuoted(filter));
        }
        if (!sparql.isBlank()) {
            terms.add("ob_sparql = " + Escapes.singleQuoted(sparql));
        }
        if (!selector.isBlank()) {
            // Its own OR must not take in the other terms, nor its last comment the bracket.
            terms.add(terms.isEmpty() ? selector : "(" + selector + "\n)");
        }
        return String.join(" AND ", terms);
    }

    private static Object typed(String value) {
        if (value.length() > 1 && value.startsWith("'") && value.endsWith("'")) {
            return value.substring(1, value.length() - 1);
        } else if (value.matches("0|-?[1-9]\\d{0,17}")) {
            return Long.valueOf(value);
        } else if (value.matches("-?\\d{1,18}\\.\\d+([eE][-+]?\\d{1,2})?")) {
            return Double.valueOf(value);
        }
        return value.equals("true") || value.equals("false") ? Boolean.valueOf(value) : value;
    }
}
