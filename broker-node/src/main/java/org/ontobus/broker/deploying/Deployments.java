package org.ontobus.broker.deploying;

import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.ontobus.broker.correlating.RuleThread;
import org.ontobus.broker.evolution.Authority;
import org.ontobus.broker.evolution.Registry;
import org.ontobus.broker.grid.Grid;
import org.ontobus.broker.status.RulesStatus;
import org.ontobus.broker.storage.Member;
import org.ontobus.broker.storage.RuleBook;
import org.ontobus.broker.storage.RuleStore;
import org.ontobus.broker.storage.SchemaStore;
import org.ontobus.correlation.rules.Rule;
import org.ontobus.correlation.rules.RuleFile;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Limits;

/**
 * The one way by which a running node's rules are changed and looked at. A change is made on the grid's registrar, and a
 * question goes to the nodes that the rule runs on. Events flow all the while. Safe for any thread.
 */
public final class Deployments {
    private final RunningRules running;
    private final Homes homes;
    private final Desks desks;
    private final RuleRights rights;
    private final Supplier<Ontology> ontology;
    private final Supplier<StoredRules> stored;
    private final Function<AddRules, RuleChange> adding;
    private final Function<Named, RuleChange> removing;
    private final Function<Named, RuleChange> resuming;

    record Named(List<String> rules) {}

    /** Makes the change that the start has decided on, and rebuilds the rules from their logs. */
    public Deployments(
            RuleStartup startup,
            RuleStore store,
            Registry registry,
            RuleThread thread,
            Grid grid,
            Authority authority,
            Limits limits,
            InstantSource clock) {
        running = new RunningRules(store, thread, grid.roll().self().id());
        homes = new Homes(grid, thread);
        desks = new Desks(running, homes);
        ontology = registry::ontology;
        rights = new RuleRights(running::rules, ontology, limits);
        SchemaStore schemas = startup.schemas;
        stored = () -> new StoredRules(store, schemas, registry.ontology(), limits);
        Deployer deployer = new Deployer(running, store, registry, grid.logbook(), limits, clock);
        Resumer resumer = new Resumer(running, homes, deployer, desks);
        adding = authority.ordering("add rules", AddRules.class, RuleChange.class, deployer::add);
        removing = authority.ordering(
                "remove rules", Named.class, RuleChange.class, named -> deployer.remove(named.rules));
        resuming =
                authority.ordering("resume rules", Named.class, RuleChange.class, named -> resumer.resume(named.rules));
        registry.consult(new RuleImpact(running::rules, limits));
        if (grid.logbook().isFollowing()) {
            running.assume(startup.rollout.staying());
        } else {
            deployer.begin(startup);
        }
        running.start();
    }

    /**
     * Adds or replaces rules, all or none. One whose text is unchanged goes on, as do all that are not named.
     *
     * @throws RefusedException if one is wrong, or its types would break something
     */
    public RuleChange add(AddRules request) {
        return adding.apply(request);
    }

    /** Removes rules, all or none, with their state. The types that they declared stay for as long as they are in use. */
    public RuleChange remove(List<String> rules) {
        return removing.apply(new Named(rules));
    }

    /** Starts suspended rules or partitions again, empty, and with the meaning that they had. */
    public RuleChange resume(List<String> rules) {
        return resuming.apply(new Named(rules));
    }

    /** Runs the rules of the book that the registrar has written. One whose deployment is the same goes on. */
    public void reload() {
        running.reload(stored.get());
    }

    /** Finds a new home for each rule whose own is not among these. It starts empty there. */
    public void rehome(List<Member> members) {
        Map<String, RuleBook.Placement> placements = Placing.among(members, running.all(), ontology.get());
        running.amend(each -> each.deployment()
                .at(Objects.requireNonNull(placements.get(each.rule().name()))));
    }

    /** Numbers the book past any that an earlier registrar may have written, so that no event waits for one of those. */
    public void leap() {
        running.leap();
    }

    /** A rule's file, as it was deployed. */
    public RuleFile file(String name) {
        return running.find(name).rule().file();
    }

    /** The rules' files, by name. */
    public List<RuleFile> files() {
        return running.rules().stream().map(Rule::file).toList();
    }

    public RuleRights rights() {
        return rights;
    }

    /** Their incidents and silences. */
    public Desks desks() {
        return desks;
    }

    /** It waits at most a second for other nodes. */
    public RulesStatus status() {
        List<Rollout.Staying> rules = running.all();
        return Progress.of(rules, homes.survey(rules, true));
    }
}
