package org.ontobus.correlation.queries.hosting;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.ontobus.correlation.queries.evaluating.Evaluator;
import org.ontobus.correlation.queries.keeping.Memory;
import org.ontobus.correlation.queries.keeping.Results;
import org.ontobus.correlation.queries.language.Queries;
import org.ontobus.correlation.queries.language.Query;
import org.ontobus.correlation.queries.sharing.Groups;
import org.ontobus.correlation.queries.streaming.Streams;
import org.ontobus.correlation.queries.talking.Company;
import org.ontobus.correlation.queries.talking.Directory;
import org.ontobus.correlation.queries.talking.Posting;
import org.ontobus.correlation.queries.values.Values;
import org.ontobus.ontology.problems.RefusedException;

/** The queries that this node has: it stores and posts them, and keeps each running in its lane. */
final class Lodgers {
    private static final String QUERIES = "query/";

    final Map<String, Lodger> byName = new HashMap<>();
    final Groups<Lodger> groups = new Groups<>();
    final Lanes lanes;

    private final Memory memory;
    private final Company company;
    private final Directory directory;
    private final Tables tables;
    private final Results.Room room;
    private final Host.Outlet outlet;
    private Queries compiler;

    Lodgers(
            Streams.Parts parts,
            Queries compiler,
            Tables tables,
            long storeBytes,
            Host.Outlet outlet,
            Supplier<UUID> ids) {
        memory = parts.memory();
        company = parts.company();
        directory = parts.directory();
        this.compiler = compiler;
        this.tables = tables;
        this.outlet = outlet;
        room = new Results.Room(storeBytes);
        Results.Room open = new Results.Room(storeBytes);
        lanes = new Lanes(
                memory,
                baselines -> new Evaluator(parts.memory(), baselines, parts.limits(), open),
                bytes -> parts.opener().open(bytes, compiler().ontology()),
                ids);
    }

    void restore() {
        for (byte[] bytes : memory.extract(QUERIES).values()) {
            Lodger.Stored stored = Values.read(bytes, Lodger.Stored.class);
            start(enter(stored.posting(), requireNonNull(lanes.all.get(stored.lane()))));
        }
    }

    Queries compiler() {
        return compiler;
    }

    Query compile(Posting posting) {
        return compiler.compile(posting.text(), posting.type(), tables.all());
    }

    /** Takes on a query, with any state that the memory has for it. No other here may have its name. */
    Lodger admit(Posting posting, Lane lane) {
        Lodger lodger = enter(posting, lane);
        save(lodger);
        start(lodger);
        return lodger;
    }

    /** Ends a query here. Its state stays in the memory. */
    void dismiss(Lodger lodger) {
        stop(lodger);
        byName.remove(lodger.name());
        if (lodger.results != null) {
            lodger.results.close();
        }
        if (lodger.group != null) {
            groups.leave(lodger, lodger.group);
        }
        memory.remove(QUERIES + lodger.name());
        withdraw(lodger.posting);
        lodger.lane.lodgers.remove(lodger);
        lanes.closeIfEmpty(lodger.lane);
    }

    void discard(Lodger lodger) {
        dismiss(lodger);
        memory.removeUnder(lodger.state());
    }

    void move(Lodger lodger, Lane to) {
        Lane from = lodger.lane;
        stop(lodger);
        from.lodgers.remove(lodger);
        to.admit(lodger);
        save(lodger);
        start(lodger);
        lanes.closeIfEmpty(from);
    }

    /** Claims a query anew, over a claim that another node may have made. */
    void reclaim(Lodger lodger, long term) {
        Posting before = lodger.posting;
        lodger.posting = before.inTerm(term);
        post(lodger.posting);
        withdraw(before);
        save(lodger);
        start(lodger);
    }

    /** Compiles all again, after a change of the ontology or of a table. */
    void recompile(Queries next) {
        compiler = next;
        byName.values().forEach(Lodger::pause);
        lanes.all.values().forEach(Lane::renew);
        byName.values().forEach(this::start);
    }

    /** Makes one lane of any two that are level. */
    void mergeLanes() {
        List<Lane> kept = new ArrayList<>();
        for (Lane lane : lanes.moving()
                .sorted(Comparator.comparingInt(each -> -each.lodgers.size()))
                .toList()) {
            Lane larger = kept.stream().filter(lane::isLevelWith).findFirst().orElse(null);
            if (larger == null) {
                kept.add(lane);
                continue;
            }
            larger.levelWith(lane);
            larger.evaluator.advance(lane.evaluator.now());
            larger.save();
            List.copyOf(lane.lodgers).forEach(lodger -> move(lodger, larger));
        }
    }

    void post(Posting posting) {
        company.post(posting);
        directory.change(new Directory.Claim(company.self(), posting), true);
    }

    void withdraw(Posting posting) {
        company.withdraw(posting);
        directory.change(new Directory.Claim(company.self(), posting), false);
    }

    private Lodger enter(Posting posting, Lane lane) {
        Lodger lodger = new Lodger(posting, lane);
        byName.put(posting.name(), lodger);
        lane.admit(lodger);
        post(posting);
        return lodger;
    }

    private void save(Lodger lodger) {
        memory.put(QUERIES + lodger.name(), Values.bytes(new Lodger.Stored(lodger.posting, lodger.lane.id)));
    }

    /** One that cannot be compiled keeps its rows, and sleeps until it can be. */
    private void start(Lodger lodger) {
        Posting posting = lodger.posting;
        Query query;
        try {
            query = compile(posting);
            lodger.problem = "";
        } catch (RefusedException e) {
            lodger.problem = e.problems().get(0).toString();
            return;
        }
        Results results =
                lodger.results != null ? lodger.results : new Results(memory, lodger.state(), query.retention(), room);
        lodger.results = results;
        lodger.group = lodger.group != null ? lodger.group : groups.join(lodger, query.signature());
        if (lodger.lane.leavingFor == null) {
            lodger.running = lodger.lane.evaluator.add(
                    new Evaluator.Span(posting.id(), posting.since(), posting.until()), query, tables.all(), row -> {
                        lodger.rows++;
                        lanes.rows++;
                        results.add(row);
                        outlet.publish(lodger.posting, row);
                    });
        }
    }

    private static void stop(Lodger lodger) {
        if (lodger.running != null) {
            lodger.lane.evaluator.remove(lodger.running);
            lodger.pause();
        }
    }
}
