package org.ontobus.broker.registering;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.ontobus.broker.deploying.AddRules;
import org.ontobus.broker.deploying.RuleStartup;
import org.ontobus.broker.grid.Grid;
import org.ontobus.broker.grid.Hello;
import org.ontobus.broker.grid.Peer;
import org.ontobus.broker.grid.Threads;
import org.ontobus.broker.storage.Charter;
import org.ontobus.broker.storage.GridStore;
import org.ontobus.broker.storage.SchemaStore;
import org.ontobus.correlation.rules.RuleFile;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.events.Digest;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a node level with the log, and hands the registrar what the node was started with. Safe for any thread. */
public final class Follower implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Follower.class);
    private static final Duration PAUSE = Duration.ofMillis(500);
    private static final Duration JOINING = Duration.ofSeconds(10);

    private final Grid grid;
    private final Registrar registrar;
    private final Holdings holdings;
    private final Replica replica;
    private final Membership membership;
    private final Advisories advisories;
    private final String givenSchemas;
    private final List<RuleFile> givenRules;
    private final AtomicBoolean due = new AtomicBoolean();
    private final ScheduledExecutorService following = Threads.single("log");

    /** For what waits on the registrar, which may in turn wait for this node to follow. */
    private final ScheduledExecutorService errands = Threads.single("errands");

    private volatile String copyFailure = "";
    private volatile String rulesRefusal = "";
    private boolean submitted;
    private Set<String> said = Set.of();

    public Follower(Grid grid, Registrar registrar, Holdings holdings, Schemas schemas, List<RuleFile> rules) {
        this.grid = grid;
        this.registrar = registrar;
        this.holdings = holdings;
        givenSchemas = schemas.files().isEmpty()
                ? ""
                : new Digest()
                        .add(schemas.files().stream()
                                .map(SchemaStore::digest)
                                .sorted()
                                .collect(joining()))
                        .hex(16);
        givenRules = rules;
        replica = new Replica(registrar, grid, holdings);
        membership = new Membership(registrar, grid, holdings.deployments());
        advisories = new Advisories(grid, registrar, holdings, this::standing);
    }

    public Membership membership() {
        return membership;
    }

    /** Starts the grid, and returns once this node is level with all that answer. {@code errand} is run now and then. */
    public void join(Runnable errand) {
        registrar.record();
        membership.tend();
        grid.start(this::standing, this::wake);
        Threads.repeat(following, PAUSE, this::follow);
        if (!grid.isAlone()) {
            grid.settle();
            grid.roll().await(this::isSeated, JOINING);
            registrar.catchUp(false, Registrar.SPREADING);
        }
        obeyFlag();
        submitRules();
        Threads.repeat(errands, PAUSE, this::submitRules);
        Threads.repeat(errands, PAUSE, this::logWarnings);
        Threads.repeat(errands, PAUSE, errand);
    }

    /** What an operator should look into. */
    public List<String> warnings() {
        return Stream.concat(advisories.list().stream(), Stream.of(copyFailure, rulesRefusal))
                .filter(warning -> !warning.isEmpty())
                .toList();
    }

    @Override
    public void close() {
        Threads.stop(errands);
        Threads.stop(following);
    }

    private Hello.Standing standing() {
        return new Hello.Standing(
                grid.settings().registrar(),
                givenSchemas,
                holdings.registry().ontology().version(),
                grid.logbook().position());
    }

    private void wake() {
        if (due.compareAndSet(false, true)) {
            following.execute(Threads.guarded(this::follow));
        }
    }

    private void follow() {
        due.set(false);
        Peer source = registrar.source();
        try {
            if (source != null) {
                replica.copy(source);
            }
            copyFailure = "";
        } catch (RefusedException e) {
            copyFailure = e.code() == Code.UNAVAILABLE
                    ? ""
                    : "the grid's latest change does not load on this node: "
                            + e.problems().get(0);
        }
        membership.tend();
    }

    /** Whether it is a member, or has no registrar to wait for. */
    private boolean isSeated() {
        Charter charter = grid.logbook().charter();
        String name = grid.roll().self().name();
        if (charter == null) {
            return registrar.source() == null
                    && grid.roll().reachable().stream()
                            .noneMatch(
                                    peer -> peer.name().equals(grid.settings().registrar()));
        }
        return !grid.roll().isReachable(charter.registrar().id())
                || charter.members().stream().anyMatch(member -> member.name().equals(name));
    }

    /** An operator who starts a member as the registrar, in place of another name, moves it. */
    private void obeyFlag() {
        String named = grid.settings().registrar();
        String before = grid.store().self().registrar();
        if (named.equals(grid.roll().self().name())
                && !before.isEmpty()
                && !before.equals(named)
                && grid.logbook().isFollowing()) {
            membership.moveRegistrar(named, true);
        }
        if (!named.isEmpty()) {
            grid.store().update(self -> new GridStore.Self(self.run(), named, self.submitted(), self.retired()));
        }
    }

    /** Each text once, so that a restart does not undo what was changed on the grid since. */
    private void submitRules() {
        if (submitted || givenRules.isEmpty() || !grid.logbook().isFollowing()) {
            return;
        }
        List<String> earlier = grid.store().self().submitted();
        List<RuleFile> fresh = givenRules.stream()
                .filter(file -> !earlier.contains(RuleStartup.digest(file)))
                .toList();
        try {
            if (!fresh.isEmpty()) {
                holdings.deployments().add(AddRules.of(fresh));
            }
            List<String> digests = givenRules.stream().map(RuleStartup::digest).toList();
            grid.store().update(self -> new GridStore.Self(self.run(), self.registrar(), digests, self.retired()));
            submitted = true;
            rulesRefusal = "";
        } catch (RefusedException e) {
            submitted = e.code() != Code.UNAVAILABLE;
            rulesRefusal = "the rules that this node was started with do not run: "
                    + e.problems().get(0);
        }
    }

    private void logWarnings() {
        List<String> now = warnings();
        now.stream()
                .filter(warning -> !said.contains(warning))
                .forEach(warning -> LOG.warn("{}", Problem.printable(warning)));
        said = Set.copyOf(now);
    }
}
