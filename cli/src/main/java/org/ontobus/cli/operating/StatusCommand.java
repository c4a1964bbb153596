package org.ontobus.cli.operating;

import java.util.List;
import java.util.concurrent.Callable;
import org.ontobus.broker.status.LifecycleStatus;
import org.ontobus.broker.status.Limit;
import org.ontobus.broker.status.Listing;
import org.ontobus.broker.status.Load;
import org.ontobus.broker.status.PressureStatus;
import org.ontobus.broker.status.Status;
import org.ontobus.cli.http.NodeOption;
import org.ontobus.cli.rules.RuleReports;
import org.ontobus.cli.shell.Exit;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.cli.shell.TextTable;
import org.ontobus.cli.shell.Values;
import org.ontobus.cli.shell.Words;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Names;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

@Command(
        name = "status",
        header = {"Example:", "  ontobus status --sort backlog --limit 10", ""},
        description = {
            "Show a node's counts, its grid, its subscriptions and the rules.",
            "It exits with 1 if the node is down or retired, or one of its links is stuck."
        },
        sortOptions = false)
public final class StatusCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    NodeOption node;

    @Option(
            names = "--name",
            paramLabel = "TEXT",
            description = "Only the subscriptions with this in their name or client id.")
    String name = "";

    @Option(
            names = "--sort",
            paramLabel = "BY",
            converter = Order.class,
            description = "name (the default); or matches, errors or backlog, the most first.")
    Listing.Order order = Listing.Order.NAME;

    @Option(
            names = "--limit",
            paramLabel = "N",
            converter = Values.Count.class,
            description = "List at most so many (default: ${DEFAULT-VALUE}).")
    int limit = 100;

    @Option(names = "--json", description = "Print the node's answer as JSON.")
    boolean json;

    public StatusCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Status status = node.api().status(new Listing(name, order, limit));
        if (json) {
            terminal.json(status);
        } else {
            counts(status);
            new RuleReports(terminal).summary(status.rules());
            new GridReports(terminal).print(status.grid());
            subscriptions(status);
            new RuleReports(terminal).progress(status.rules());
        }
        return status.healthy() ? Exit.DONE : Exit.REFUSED;
    }

    private void counts(Status status) {
        Status.Counts events = status.events();
        line("node " + status.name() + " is " + (status.healthy() ? "up" : "unhealthy") + ", with ontology "
                + status.ontology());
        status.ailments().forEach(reason -> line("  " + reason));
        line("events: " + events.accepted() + " accepted, " + events.unmatched() + " unmatched, " + events.unplaced()
                + " with no usable area, " + events.repeated() + " repeated, " + events.warned() + " with warnings, "
                + events.refused() + " refused");
        if (events.rejectedDropped() + events.forgottenEarly() > 0) {
            line("dropped: " + events.rejectedDropped() + " from a full ontobus.rejected, " + events.forgottenEarly()
                    + " from a full repeat window");
        }
        PressureStatus pressure = status.pressure();
        if (pressure.refused() + pressure.dropped() + pressure.dead() > 0) {
            line("pressure: " + pressure.refused() + " refused at a limit, " + pressure.dropped()
                    + " dropped by policy, " + pressure.dead() + " on ontobus.dead");
        }
        pressure.warnings().forEach(warning -> line("warning: " + warning));
        lifecycle(status.lifecycle());
        int listed = status.subscriptions().size();
        line("subscriptions: " + status.subscriptionCount()
                + (name.isEmpty() ? "" : ", " + status.selected() + " with \"" + name + "\" in the name")
                + (listed < status.selected() ? "; " + listed + " are listed (see --limit, --name and --sort)" : ""));
    }

    private void lifecycle(LifecycleStatus lives) {
        if (lives.equals(LifecycleStatus.NONE)) {
            return;
        }
        line("active: " + Words.count(lives.active(), "event") + " in " + Limit.size(lives.bytes()) + "; "
                + lives.replayed() + " replayed, " + lives.followed() + " followed, " + lives.withheld()
                + " withheld as ended, " + lives.expired() + " skipped as expired");
        if (lives.starting() + lives.backlog() > 0) {
            line("  " + Words.count(lives.starting(), "subscription") + " starting, " + lives.backlog()
                    + " to be sorted");
        }
        if (lives.dropped() + lives.endingsForgotten() + lives.forgotten() > 0) {
            line("warning: dropped to make room: " + lives.dropped() + " active, " + lives.endingsForgotten()
                    + " endings, " + lives.forgotten()
                    + " that followers had got; see --max-active and --max-active-size");
        }
        if (lives.unentitled() > 0) {
            line("warning: " + Words.count(lives.unentitled(), "event") + " could not end another publisher's");
        }
    }

    private void subscriptions(Status status) {
        List<Status.SubscriptionStatus> listed = status.subscriptions();
        if (listed.isEmpty()) {
            return;
        }
        List<String> lines = TextTable.lines(
                List.of("NAME", "TYPE", "CHANNEL", "DURABLE", "INDEXED", "MATCHES", "ERRORS", "BACKLOG", "FILTER"),
                listed.stream()
                        .map(each -> List.of(
                                each.name(),
                                Names.localName(each.type()),
                                each.channel(),
                                each.durable() ? "yes" : "no",
                                each.indexed() ? "yes" : "no",
                                each.matches(),
                                each.errors(),
                                each.backlog(),
                                Words.filter(each.selector()))));
        line("");
        terminal.result(lines.get(0));
        for (int i = 0; i < listed.size(); i++) {
            Status.SubscriptionStatus each = listed.get(i);
            terminal.result(lines.get(i + 1));
            each.warnings().forEach(warning -> line("  warning: " + warning));
            load(each.load());
            if (each.unplaced() > 0) {
                line("  missed " + Words.count(each.unplaced(), "event") + " with no usable area");
            }
            if (each.expired() > 0) {
                line("  skipped " + Words.count(each.expired(), "expired event"));
            }
            if (each.throttled() > 0) {
                line("  missed " + Words.count(each.throttled(), "event")
                        + " while throttled for being cut off too often");
            }
            if (!each.lastError().isEmpty()) {
                line("  last error: " + each.lastError());
            }
        }
    }

    /** Nothing is said of a short backlog that is only ever refused by its size. */
    private void load(Load load) {
        Limit bound = load.limit();
        if (load.percent() > 0
                || load.paging()
                || load.dropped() > 0
                || bound.events() > 0
                || bound.whenFull() != Limit.WhenFull.REFUSE) {
            line("  " + load.percent() + "% full, with " + Limit.size(load.bytes()) + (load.paging() ? ", paged" : "")
                    + "; limit " + bound.inWords() + ", then " + bound.whenFull()
                    + (load.dropped() > 0 ? "; " + load.dropped() + " dropped" : ""));
        }
    }

    private void line(String text) {
        terminal.result(Problem.printable(text));
    }

    static final class Order implements ITypeConverter<Listing.Order> {
        @Override
        public Listing.Order convert(String text) {
            try {
                return Listing.Order.named(text);
            } catch (RefusedException e) {
                throw new TypeConversionException(
                        "'" + text + "' is not one of " + e.problems().get(0).allowed());
            }
        }
    }
}
