package org.ontobus.correlation.queries.hosting;

import static java.util.Objects.requireNonNull;

import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.queries.keeping.Results;
import org.ontobus.correlation.queries.keeping.Row;
import org.ontobus.correlation.queries.language.Query;
import org.ontobus.correlation.queries.language.Term;
import org.ontobus.correlation.queries.sharing.Groups;
import org.ontobus.correlation.queries.sharing.Signature;
import org.ontobus.correlation.queries.streaming.Streams;
import org.ontobus.correlation.queries.talking.Company;
import org.ontobus.correlation.queries.talking.Directory;
import org.ontobus.correlation.queries.talking.Posting;
import org.ontobus.correlation.queries.talking.Timeline;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Spelling;

/** Says how the queries of a grid stand, as far as this node knows. */
public final class Reports {
    private static final int MOST_NAMED = 20;

    private final Company company;
    private final Directory directory;
    private final Timeline timeline;
    private final Lodgers lodgers;
    private final Streams streams;
    private final Tables tables;

    /**
     * One query. The counts are since it started on that node, and only that node knows them.
     *
     * @param node where it runs
     * @param owner where it was added
     * @param state running, moving, expired, suspended or unreachable
     * @param expires an instant, or empty
     * @param group its group's number on that node, or 0
     * @param dropped the rows that its store had no room for
     * @param errors the events that it could not test, or had no room for
     * @param problem why it is suspended, or else the last of those errors
     */
    public record QueryStatus(
            String name,
            String text,
            String node,
            String owner,
            String state,
            String expires,
            int group,
            long rows,
            int stored,
            long dropped,
            long errors,
            String problem) {}

    /**
     * How a query is evaluated.
     *
     * @param members the first few of its group
     * @param merged the one query that stands for them all
     * @param similarity PredSim, ProjSim, DSSim and QuerySim, to the query that began the group
     * @param feed which events are sent to its node for it
     * @param indexed false if its condition is tried on every event of its type
     */
    public record Explanation(
            QueryStatus query,
            int groupSize,
            List<String> members,
            String merged,
            Map<String, Double> similarity,
            String feed,
            boolean indexed,
            List<String> warnings,
            Streams.Status streams) {}

    /**
     * One node's part.
     *
     * @param skipped the events that it could not read
     * @param forgotten the last values, for changes, that it had no room for
     */
    public record NodeStatus(
            String node, List<QueryStatus> queries, Streams.Status streams, long skipped, long forgotten) {}

    public record TableStatus(String name, List<String> columns, int rows) {}

    Reports(Streams.Parts parts, Lodgers lodgers, Streams streams, Tables tables) {
        company = parts.company();
        directory = parts.directory();
        timeline = parts.timeline();
        this.lodgers = lodgers;
        this.streams = streams;
        this.tables = tables;
    }

    /** Throws a {@link RefusedException} with the nearest names if there is no such query. */
    public Directory.Claim locate(String name) {
        Directory.Claim claim = directory.live(name);
        if (claim == null) {
            List<String> names =
                    directory.live().map(each -> each.posting().name()).toList();
            Problem problem =
                    Problem.of(Code.UNKNOWN_NAME, "there is no such query").withFound(name);
            throw new RefusedException(names.isEmpty() ? problem : problem.withAllowed(Spelling.nearest(name, names)));
        }
        return claim;
    }

    /** With its counts, if it runs here. */
    public QueryStatus status(String name) {
        Directory.Claim claim = locate(name);
        return claim.node().equals(company.self()) ? status(lodger(name)) : status(claim);
    }

    /** All of the grid, as their postings show them. */
    public List<QueryStatus> posted() {
        return directory.live().map(this::status).toList();
    }

    public NodeStatus here() {
        return new NodeStatus(
                company.nameOf(company.self()),
                lodgers.byName.values().stream().map(this::status).toList(),
                streams.status(),
                lodgers.lanes.skipped,
                lodgers.lanes.all.values().stream()
                        .mapToLong(lane -> lane.evaluator.forgotten())
                        .sum());
    }

    public List<TableStatus> tables() {
        return tables.all().entrySet().stream()
                .map(each -> new TableStatus(
                        each.getKey(),
                        each.getValue().columns(),
                        each.getValue().rows().size()))
                .toList();
    }

    /** What a query of this node keeps: the oldest first, or the best. */
    public List<Row> rows(String name) {
        Lodger lodger = lodger(name);
        if (lodger.results == null) {
            throw new RefusedException(
                    Code.UNAVAILABLE, "the query is suspended, and its rows with it: " + lodger.problem);
        }
        return lodger.results.rows(timeline.now());
    }

    public Explanation explain(String name) {
        Lodger lodger = lodger(name);
        Query query = lodgers.compile(lodger.posting);
        Groups.Group<Lodger> group = requireNonNull(lodger.group);
        Signature own = query.signature();
        Map<String, Double> similarity = new LinkedHashMap<>();
        similarity.put("PredSim", own.predSim(group.signature()));
        similarity.put("ProjSim", own.projSim(group.signature()));
        similarity.put("DSSim", own.dsSim(group.signature()));
        similarity.put("QuerySim", own.querySim(group.signature()));
        return new Explanation(
                status(lodger),
                group.members().size(),
                group.members().stream()
                        .map(Lodger::name)
                        .sorted()
                        .limit(MOST_NAMED)
                        .toList(),
                merged(query, group),
                similarity,
                query.type().name() + (lodger.posting.feed().isEmpty() ? "" : " where " + lodger.posting.feed()),
                query.filter().isIndexed(),
                query.filter().warnings().stream().map(Problem::toString).toList(),
                streams.status());
    }

    /** The paper's subsuming query: all their columns, and each kind of test once, with X for its constants. */
    private String merged(Query query, Groups.Group<Lodger> group) {
        Set<String> columns = new TreeSet<>();
        Set<String> tests = new TreeSet<>();
        for (Lodger member : group.members()) {
            if (member.problem.isEmpty()) {
                Signature signature = lodgers.compile(member.posting).signature();
                columns.addAll(signature.projection());
                signature
                        .predicates()
                        .forEach(test ->
                                tests.add(test.endsWith("NULL") || test.startsWith("XPATH") ? test : test + " X"));
            }
        }
        String table = query.join() == null ? "" : query.join().table();
        return ("SELECT " + String.join(", ", columns) + " FROM " + query.type().name()
                        + (table.isEmpty() ? "" : " JOIN " + table)
                        + (tests.isEmpty() ? "" : " WHERE " + String.join(", ", tests)))
                .replaceAll("(?<=[ (])" + Term.OfTable.MARK, Matcher.quoteReplacement(table + "."));
    }

    private Lodger lodger(String name) {
        Lodger lodger = lodgers.byName.get(name);
        if (lodger == null) {
            throw new RefusedException(
                    Code.UNAVAILABLE,
                    "the query has just moved to the node "
                            + company.nameOf(locate(name).node()) + "; ask again");
        }
        return lodger;
    }

    private QueryStatus status(Directory.Claim claim) {
        return status(
                claim.node(),
                claim.posting(),
                claim.node().equals(company.self()) || company.isReachable(claim.node()) ? "running" : "unreachable",
                null);
    }

    private QueryStatus status(Lodger lodger) {
        String state = !lodger.problem.isEmpty()
                ? "suspended"
                : lodger.running == null ? "moving" : timeline.now() >= lodger.posting.until() ? "expired" : "running";
        return status(company.self(), lodger.posting, state, lodger);
    }

    private QueryStatus status(UUID node, Posting posting, String state, @Nullable Lodger lodger) {
        Results results = lodger == null ? null : lodger.results;

        return new QueryStatus(
                posting.name(),
                posting.text(),
                company.nameOf(node),
                company.nameOf(posting.owner()),
                state,
                posting.until() == Long.MAX_VALUE
                        ? ""
                        : Timeline.instant(posting.until())
                                .truncatedTo(ChronoUnit.SECONDS)
                                .toString(),
                lodger == null || lodger.group == null ? 0 : lodger.group.number(),
                lodger == null ? 0 : lodger.rows,
                results == null ? 0 : results.count(),
                results == null ? 0 : results.dropped(),
                lodger == null ? 0 : lodger.errors(),
                lodger == null ? "" : lodger.problem.isEmpty() ? lodger.lastError() : lodger.problem);
    }
}
