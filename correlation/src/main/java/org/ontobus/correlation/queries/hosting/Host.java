package org.ontobus.correlation.queries.hosting;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.queries.keeping.Row;
import org.ontobus.correlation.queries.language.Queries;
import org.ontobus.correlation.queries.language.Query;
import org.ontobus.correlation.queries.placing.Chooser;
import org.ontobus.correlation.queries.placing.Relief;
import org.ontobus.correlation.queries.streaming.Streams;
import org.ontobus.correlation.queries.tables.Table;
import org.ontobus.correlation.queries.talking.Company;
import org.ontobus.correlation.queries.talking.Directory;
import org.ontobus.correlation.queries.talking.Note;
import org.ontobus.correlation.queries.talking.Posting;
import org.ontobus.correlation.queries.talking.Timeline;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Spelling;
import org.ontobus.subscription.conditions.OnChannel;

/**
 * One node's part in the continuous queries of a grid. It has no thread, storage or network of its own. Whoever drives it
 * stores the memory's changes and the rows that were published in one transaction, and only then lets the company's notes go.
 * Used by one thread, on which its futures complete too.
 */
public final class Host implements AutoCloseable {
    private static final int MOST_QUERIES = 100_000;
    private static final int TICK_MS = 500;

    /** How long an interval stays open for events that are on their way. */
    private static final int GRACE_MICROS = 200_000;

    /** After a start, the other nodes need a moment to say what they have kept. */
    private static final int SETTLING_MS = 2000;

    private static final long KEPT_AFTER_EXPIRY_MICROS = TimeUnit.DAYS.toMicros(1);
    private static final Pattern NAME = Pattern.compile("(?=.{1,100}$)[\\p{L}\\p{N}_-]+(\\.[\\p{L}\\p{N}_-]+)*");

    private final Streams.Parts parts;
    private final Company company;
    private final Directory directory;
    private final Tables tables;
    private final Lodgers lodgers;
    private final Streams streams;
    private final Strays strays;
    private final Handovers handovers;
    private final Succession succession;
    private final Placement placement;
    private final Reports reports;
    private @Nullable Long firstStep;
    private long tickedAt;

    /** Takes each row as it is made. */
    public interface Outlet {
        void publish(Posting query, Row row);
    }

    /** Goes on with all that the memory has. The directory must be empty. */
    public Host(Streams.Parts parts, Conduct conduct, Ontology ontology, Outlet outlet, RandomGenerator random) {
        this.parts = parts;
        company = parts.company();
        directory = parts.directory();
        Supplier<UUID> ids = () -> new UUID(random.nextLong(), random.nextLong());
        Queries compiler = new Queries(ontology, parts.limits());
        int firstTurn = (int) company.others().stream()
                .filter(node -> node.compareTo(company.self()) < 0)
                .count();
        tables = new Tables(company, parts.memory(), parts.timeline());
        lodgers = new Lodgers(parts, compiler, tables, conduct.storeBytes(), outlet, ids);
        streams = new Streams(
                parts,
                compiler,
                lodgers.lanes,
                new Chooser(conduct.policy(), random, firstTurn),
                new Relief(conduct.relief(), random));
        strays = new Strays(parts, lodgers);
        handovers = new Handovers(parts, lodgers, strays, conduct.help() == Conduct.Help.WEAK);
        succession = new Succession(parts, lodgers, strays, streams, conduct.takeOverAfter());
        placement = new Placement(
                company, conduct, lodgers, handovers, new Chooser(conduct.policy(), random, firstTurn), ids);
        reports = new Reports(parts, lodgers, streams, tables);
        directory.listen(succession);
        directory.listen(
                (claim, present) -> parts.timeline().observe(claim.posting().since()));
        lodgers.restore();
        succession.restore();
    }

    public void follow(Ontology ontology) {
        if (!ontology.equals(lodgers.compiler().ontology())) {
            Queries compiler = new Queries(ontology, parts.limits());
            lodgers.recompile(compiler);
            streams.follow(compiler);
        }
    }

    /** They never change, so another thread may have them. */
    public Map<String, Table> tables() {
        return tables.all();
    }

    /** False while so many events wait for other nodes that no more can be appended. */
    public boolean hasRoom() {
        return streams.hasRoom();
    }

    /** Takes an event that was published on this node, at that time of the timeline. */
    public void append(long published, byte[] event) {
        streams.append(published, event);
    }

    public void hear(UUID from, Note note) {
        succession.reconcile();
        if (note instanceof Note.Question question) {
            placement.search.hear(question);
        } else if (note instanceof Note.Answer answer) {
            placement.search.hear(from, answer);
        } else if (note instanceof Note.Handing handing) {
            handovers.hear(from, handing);
        } else if (note instanceof Note.Leftovers leftovers) {
            strays.hear(from, leftovers);
        } else if (note instanceof Note.Taking taking) {
            handovers.hear(from, taking);
            strays.hear(taking);
        } else {
            streams.hear(from, note);
            tables.hear(from, note);
            followTables();
        }
    }

    /**
     * Does what is due, and returns whether there is more to do at once.
     *
     * @param expectsEvents whether events of this node still wait to be appended
     */
    public boolean step(boolean expectsEvents) {
        long now = company.elapsed();
        firstStep = firstStep == null ? now : firstStep;
        boolean more = catchUp();
        if (!more
                && !expectsEvents
                && !streams.isBehind()
                && (company.others().isEmpty() || now - firstStep >= SETTLING_MS)) {
            lodgers.lanes.advance(parts.timeline().now() - GRACE_MICROS);
        }
        if (now - tickedAt >= TICK_MS) {
            tickedAt = now;
            succession.tick();
            placement.tick();
            expire();
        }
        placement.search.tick();
        handovers.step();
        strays.step();
        tables.step();
        lodgers.mergeLanes();
        streams.step();
        return more;
    }

    /** Gives the stored rows of its queries whose names fit a pattern of channels. It evaluates nothing meanwhile. */
    public void replay(String pattern, Outlet outlet) {
        OnChannel wanted = OnChannel.of(pattern.isEmpty() ? "#" : pattern);
        for (Lodger lodger : lodgers.byName.values()) {
            if (lodger.results != null
                    && wanted.admits(lodger.name())
                    && directory.wouldWin(new Directory.Claim(company.self(), lodger.posting))) {
                lodger.results.rows(parts.timeline().now()).forEach(row -> outlet.publish(lodger.posting, row));
            }
        }
    }

    /** Its reports, once its queries have had the events that it has. */
    public Reports reports() {
        catchUp();
        return reports;
    }

    /**
     * Adds a query. It is done once the query has its place, and every reachable node keeps events for it.
     *
     * @param replace whether it may take the place, and end the rows, of another of its name
     * @param here whether it is to stay on this node, even if a buddy runs a similar one
     */
    public CompletableFuture<Void> add(String name, String text, boolean replace, boolean here) {
        catchUp();
        checkName(name, "query");
        Query query = lodgers.compiler().compile(text, "", tables.all());
        long since = parts.timeline().next();
        Directory.Claim namesake = directory.live(name);
        if (namesake != null && !replace && namesake.posting().until() > since) {
            if (namesake.posting().text().equals(text)) {
                return covered();
            }
            throw new RefusedException(
                    Problem.of(Code.BAD_QUERY, "another query has this name; remove it, or add this one with --replace")
                            .withFound(name));
        } else if (directory.size() >= MOST_QUERIES) {
            throw new RefusedException(Code.TOO_MANY, "a grid may have at most " + MOST_QUERIES + " queries");
        }
        Instant end = query.end(Timeline.instant(since));
        if (end != null && Timeline.micros(end) <= since) {
            throw new RefusedException(
                    Problem.of(Code.BAD_QUERY, "the query's expiry has passed").withFound(end.toString()));
        }
        Posting posting = new Posting(
                name,
                since,
                end == null ? Long.MAX_VALUE : Timeline.micros(end),
                false,
                0,
                company.self(),
                text,
                query.type().iri(),
                query.feed().selector(),
                query.feed().resolution());
        strays.makeRoomFor(posting);
        Lodger lodger = lodgers.admit(posting, lodgers.lanes.any());
        return (here ? CompletableFuture.completedFuture("") : placement.place(lodger, query.signature()))
                .thenCompose(unused -> covered());
    }

    /** Removes a query with its rows, wherever it runs. */
    public CompletableFuture<Void> remove(String name) {
        catchUp();
        succession.remove(reports.locate(name).posting());
        succession.reconcile();
        return covered();
    }

    /** Hands all this node's queries to the node of this name, or with empty text to any. Gives the reason why some have stayed, or else empty text. */
    public CompletableFuture<String> handOff(String to) {
        catchUp();
        List<UUID> nodes = company.reachable();
        UUID node = nodes.stream()
                .filter(each -> company.nameOf(each).equals(to))
                .findFirst()
                .orElse(null);
        if (node == null && !to.isEmpty()) {
            throw new RefusedException(Problem.of(Code.UNKNOWN_NAME, "no other node of this name is in touch")
                    .withFound(to)
                    .withAllowed(Spelling.nearest(
                            to, nodes.stream().map(company::nameOf).toList())));
        }
        return placement.handOffAll(node);
    }

    /** Loads, replaces or with null removes a table, unless a query needs what it would lose. */
    public CompletableFuture<Void> putTable(String name, @Nullable Table table) {
        catchUp();
        checkName(name, "table");
        Map<String, Table> next = new HashMap<>(tables.all());
        Table before = table == null ? next.remove(name) : next.put(name, table);
        if (before == null && table == null) {
            throw new RefusedException(Problem.of(Code.UNKNOWN_NAME, "there is no such table")
                    .withFound(name)
                    .withAllowed(Spelling.nearest(name, next.keySet())));
        } else if (before != null) {
            Queries compiler = lodgers.compiler();
            for (Posting posting : directory
                    .live()
                    .map(Directory.Claim::posting)
                    .filter(each -> mayJoin(each, name))
                    .toList()) {
                Problem objection =
                        compiler.objection(posting.text(), posting.type(), next).orElse(null);
                if (objection != null
                        && compiler.objection(posting.text(), posting.type(), tables.all())
                                .isEmpty()) {
                    throw new RefusedException(objection
                            .in("query " + posting.name())
                            .saying("this would break the query: " + objection.message()));
                }
            }
        }
        CompletableFuture<Void> done = new CompletableFuture<>();
        tables.put(name, table, () -> done.complete(null));
        followTables();
        return done;
    }

    @Override
    public void close() {
        lodgers.lanes.all.values().forEach(lane -> lane.evaluator.close());
    }

    /** Saves compiling the many that cannot. */
    private static boolean mayJoin(Posting query, String table) {
        return query.text().toLowerCase(Locale.ROOT).contains(table.toLowerCase(Locale.ROOT));
    }

    private boolean catchUp() {
        succession.reconcile();
        return streams.readOwn();
    }

    private void followTables() {
        if (tables.changed) {
            tables.changed = false;
            lodgers.recompile(lodgers.compiler());
        }
    }

    private void expire() {
        long now = parts.timeline().now();
        for (Lodger lodger : lodgers.byName.values()) {
            if (lodger.results != null) {
                lodger.results.expire(now);
            }
            if (now - KEPT_AFTER_EXPIRY_MICROS > lodger.posting.until()
                    && (lodger.results == null || !lodger.results.hasWindowOpen())) {
                succession.remove(lodger.posting);
            }
        }
        succession.reconcile();
    }

    private CompletableFuture<Void> covered() {
        CompletableFuture<Void> done = new CompletableFuture<>();
        company.whenCovered(() -> done.complete(null));
        return done;
    }

    private static void checkName(String name, String what) {
        if (!NAME.matcher(name).matches()) {
            throw new RefusedException(Problem.of(Code.BAD_QUERY, "this cannot be the name of a " + what)
                    .withFound(name)
                    .withAllowed("up to 100 letters, digits, _ and -, with dots between parts"));
        }
    }
}
