package org.ontobus.cli.operating;

import java.util.ArrayList;
import java.util.List;
import org.ontobus.broker.status.GridStatus;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.cli.shell.TextTable;
import org.ontobus.cli.shell.Words;
import org.ontobus.ontology.problems.Problem;

/** Prints what a node says of its grid. */
record GridReports(Terminal terminal) {
    /** Nothing for a node that is alone. */
    void print(GridStatus grid) {
        if (grid.nodes().size() < 2 && grid.links().isEmpty() && grid.warnings().isEmpty() && grid.waiting() == 0) {
            return;
        }
        long away = grid.nodes().stream().filter(node -> !node.reachable()).count();
        line("grid: " + Words.count(grid.nodes().size(), "node") + (away == 0 ? "" : ", " + away + " unreachable")
                + "; "
                + (grid.registrar().isEmpty() ? "no registrar" : "the registrar is " + grid.registrar())
                + (grid.log() == 0 ? "" : ", and the log is at " + grid.log()));
        if (grid.unwanted() + grid.moved() + grid.signalsDropped() > 0) {
            line("between nodes: " + Words.count(grid.moved(), "event") + " moved to consumers, " + grid.unwanted()
                    + " no longer wanted, " + Words.count(grid.signalsDropped(), "signal") + " dropped");
        }
        if (grid.waiting() > 0) {
            line("waiting: " + Words.count(grid.waiting(), "event") + ", until this node has the latest schemas");
        }
        grid.warnings().forEach(warning -> line("warning: " + warning));
        line("");
        TextTable.lines(
                        List.of("NODE", "STATE", "ONTOLOGY", "LOG", "SUBSCRIPTIONS", "VIA", "NOTES"),
                        grid.nodes().stream()
                                .map(node -> List.of(
                                        node.name(),
                                        node.equals(grid.nodes().get(0))
                                                ? "this node"
                                                : node.reachable() ? "reachable" : "unreachable",
                                        node.ontology(),
                                        node.log() == 0 ? "" : node.log(),
                                        node.subscriptions(),
                                        node.via(),
                                        notes(node, grid))))
                .forEach(terminal::result);
        if (!grid.links().isEmpty()) {
            line("");
            TextTable.lines(
                            List.of("LINK TO", "ADDRESS", "STATE", "BACKLOG", "SIZE", "SENT", "RECEIVED"),
                            grid.links().stream()
                                    .map(link -> List.of(
                                            link.to(),
                                            link.address(),
                                            state(link),
                                            link.backlog(),
                                            Words.size(link.backlogBytes()),
                                            link.sent(),
                                            link.received())))
                    .forEach(terminal::result);
        }
    }

    private static String state(GridStatus.LinkStatus link) {
        if (link.stuck()) {
            return "stuck";
        }
        return link.connected() ? "up" : link.to().equals(link.address()) ? "never answered" : "down";
    }

    private static String notes(GridStatus.NodeStatus node, GridStatus grid) {
        List<String> notes = new ArrayList<>();
        boolean hasTwin = grid.nodes().stream()
                        .filter(other -> other.name().equals(node.name()))
                        .count()
                > 1;
        if (node.name().equals(grid.registrar()) && (node.member() || !hasTwin)) {
            notes.add("registrar");
        }
        if (grid.log() > 0 && !node.member()) {
            notes.add("not a member");
        }
        if (!node.ontology().isEmpty()
                && !node.ontology().equals(grid.nodes().get(0).ontology())) {
            notes.add("another ontology");
        }
        if (!node.covered()) {
            notes.add("has not confirmed this node's subscriptions");
        }
        if (hasTwin) {
            notes.add("id " + node.id());
        }
        return String.join(", ", notes);
    }

    private void line(String text) {
        terminal.result(Problem.printable(text));
    }
}
