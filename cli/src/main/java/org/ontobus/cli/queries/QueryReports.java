package org.ontobus.cli.queries;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.ontobus.broker.querying.ContinuousQueries;
import org.ontobus.cli.shell.TextTable;
import org.ontobus.correlation.queries.hosting.Reports;
import org.ontobus.correlation.queries.streaming.Streams;
import org.ontobus.ontology.problems.Problem;

/** Puts what a node says of its queries into lines for people. */
final class QueryReports {
    private static final int SHOWN_CHARS = 70;

    private QueryReports() {}

    static List<String> list(ContinuousQueries.Listing listing) {
        if (listing.queries().isEmpty()) {
            return List.of("no queries");
        }
        List<String> lines = new ArrayList<>(TextTable.lines(
                List.of("NAME", "STATE", "NODE", "GROUP", "ROWS", "STORED", "QUERY"),
                listing.queries().stream()
                        .map(query -> List.of(
                                query.name(),
                                query.state(),
                                query.node(),
                                query.group() == 0 ? "" : query.group(),
                                query.rows(),
                                query.stored(),
                                shortened(oneLine(query.text()))))));
        listing.queries()
                .forEach(query -> troubles(query)
                        .forEach(trouble -> lines.add(Problem.printable(query.name() + ": " + trouble))));
        for (Reports.NodeStatus node : listing.nodes()) {
            List<String> news = new ArrayList<>(detours(node.streams()));
            if (node.skipped() > 0) {
                news.add(node.skipped() + " events could not be read");
            }
            if (node.forgotten() > 0) {
                news.add(node.forgotten() + " last values were forgotten for lack of room");
            }
            news.forEach(line -> lines.add(Problem.printable("node " + node.node() + ": " + line)));
        }
        return lines;
    }

    static List<String> explanation(Reports.Explanation told) {
        Reports.QueryStatus query = told.query();
        List<String> lines = new ArrayList<>();
        BiConsumer<String, String> line =
                (label, text) -> lines.add("%-11s%s".formatted(label, Problem.printable(text)));
        line.accept("query", query.name() + ": " + oneLine(query.text()));
        line.accept(
                "runs on",
                query.node()
                        + (query.node().equals(query.owner())
                                ? ", where it was added"
                                : ", as a buddy of " + query.owner())
                        + " (" + query.state() + ")");
        int more = told.groupSize() - told.members().size();
        line.accept(
                "group",
                query.group() + ", of " + told.groupSize() + ": " + String.join(", ", told.members())
                        + (more > 0 ? " and " + more + " more" : ""));
        line.accept("merged", told.merged());
        line.accept(
                "similarity",
                told.similarity().entrySet().stream()
                        .map(each -> String.format(Locale.ROOT, "%s %.2f", each.getKey(), each.getValue()))
                        .collect(joining(", ", "", ", to the query that began the group")));
        line.accept("reads", told.feed() + (told.indexed() ? "" : "; the index cannot narrow its condition down"));
        line.accept("rows", query.rows() + " on this node, " + query.stored() + " stored");
        if (!query.expires().isEmpty()) {
            line.accept("expires", query.expires());
        }
        detours(told.streams()).forEach(detour -> line.accept("its node", detour));
        Stream.concat(troubles(query).stream(), told.warnings().stream())
                .forEach(trouble -> line.accept("warning", trouble));
        return lines;
    }

    static List<String> tables(List<Reports.TableStatus> tables) {
        return tables.isEmpty()
                ? List.of("no tables")
                : TextTable.lines(
                        List.of("TABLE", "ROWS", "COLUMNS"),
                        tables.stream()
                                .map(table -> List.of(table.name(), table.rows(), String.join(", ", table.columns()))));
    }

    private static List<String> troubles(Reports.QueryStatus query) {
        List<String> troubles = new ArrayList<>();
        if (!query.problem().isEmpty()) {
            troubles.add((query.errors() > 0 ? query.errors() + " events failed; the last: " : "") + query.problem());
        }
        if (query.dropped() > 0) {
            troubles.add(query.dropped() + " rows were dropped from its store for lack of room");
        }
        return troubles;
    }

    private static List<String> detours(Streams.Status streams) {
        List<String> detours = new ArrayList<>();
        if (!streams.relays().isEmpty()) {
            detours.add("is overloaded, and has its events passed on by " + String.join(", ", streams.relays()));
        }
        streams.providers().forEach((source, relay) -> detours.add("gets the events of " + source + " from " + relay));
        return detours;
    }

    private static String oneLine(String text) {
        return text.strip().replaceAll("\\s+", " ");
    }

    private static String shortened(String text) {
        return text.codePointCount(0, text.length()) <= SHOWN_CHARS
                ? text
                : text.substring(0, text.offsetByCodePoints(0, SHOWN_CHARS - 3)) + "...";
    }
}
