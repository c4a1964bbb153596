package org.ontobus.correlation.running;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.deriving.Derived;
import org.ontobus.correlation.deriving.Deriver;
import org.ontobus.correlation.rules.Allowance;
import org.ontobus.correlation.rules.Finding;
import org.ontobus.correlation.rules.Occurrence;
import org.ontobus.correlation.rules.Rule;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Life;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Spelling;

/**
 * Runs a set of rules. It has no thread, clock or storage of its own: it is told the time, and tells its {@link Sink}
 * the results. Used by one thread at a time, but for the intakes.
 */
public final class Correlator implements AutoCloseable {
    private static final byte[] NO_ORIGINAL = {};

    private final Limits limits;
    private final Allowance allowance;
    private final Sink sink;
    private final Sink.@Nullable Logs logs;
    private final Map<String, Stage> stages = new ConcurrentHashMap<>();
    private final Runner.Outlet outlet = new Outlet();
    private List<Stage> order = List.of();
    private boolean chained;
    private Ontology ontology;
    private Deriver deriver;
    private volatile Intake intake;
    private Moment moment = Moment.UNKNOWN;

    /** The derived event that a rule is being offered. */
    private @Nullable Derived offered;

    /** A rule in its place among the others. */
    private static final class Stage {
        final Runner runner;
        final Deque<Fed> inbox = new ArrayDeque<>();
        List<Stage> feeders = List.of();
        int rank;

        /** Its part of the event in hand, which waits for its turn. */
        @Nullable
        Occurrence direct;

        Stage(Runner runner) {
            this.runner = runner;
        }
    }

    private record Fed(Occurrence occurrence, Derived derived) {}

    public Correlator(Ontology ontology, Limits limits, Allowance allowance, Sink sink) {
        this.ontology = ontology;
        this.limits = limits;
        this.allowance = allowance;
        this.sink = new GuardedSink(sink);
        logs = this.sink.logs();
        deriver = new Deriver(ontology, limits);
        intake = intakeFor(List.of(), ontology);
    }

    /** What finds the events that the present rules want. */
    public Intake intake() {
        return intake;
    }

    /** The same for rules and schemas that are still to come. Any thread may call it. */
    public Intake intakeFor(Collection<Rule> rules, Ontology schemas) {
        return new Intake(rules, schemas, limits, (rule, reason) -> {
            Stage stage = stages.get(rule);
            if (stage != null) {
                stage.runner.tally.failed(reason);
            }
        });
    }

    /**
     * Starts a rule afresh, in place of any of its name. The others keep their state. The ontology must have the types
     * that it declares.
     *
     * @throws RefusedException if it would close a cycle, in which case nothing has changed
     */
    public void deploy(Rule rule) {
        recover(rule, List.of());
        if (logs != null) {
            logs.clear(rule.name());
        }
    }

    /** Like {@link #deploy}, for a rule that goes on from what is left of its log. */
    public void recover(Rule rule, Iterable<byte[]> log) {
        List<Rule> rules = rulesBut(rule.name());
        rules.add(rule);
        Wiring wiring = new Wiring(rules, ontology);
        Stage replaced = stages.put(rule.name(), new Stage(new Runner(rule, log, allowance, sink, logs, outlet)));
        if (replaced != null) {
            replaced.runner.close();
        }
        connect(wiring);
    }

    /** Returns whether there was such a rule. */
    public boolean remove(String name) {
        Stage removed = stages.remove(name);
        if (removed == null) {
            return false;
        }
        removed.runner.close();
        if (logs != null) {
            logs.clear(name);
        }
        connect(new Wiring(rulesBut(name), ontology));
        return true;
    }

    /**
     * Goes on under other schemas. Every rule keeps its state. An input whose type or filter they do not fit gets
     * nothing, which counts as an error.
     *
     * @throws RefusedException if the rules would form a cycle, in which case nothing has changed
     */
    public void adopt(Ontology next) {
        Wiring wiring = new Wiring(rules(), next);
        ontology = next;
        deriver = new Deriver(next, limits);
        connect(wiring);
    }

    public List<Rule> rules() {
        return order.stream().map(stage -> stage.runner.rule).toList();
    }

    /** Returns whether any rule wanted it. */
    public boolean accept(Event event, String publisher, Moment now) {
        Arrival arrival = intake.of(event, publisher);
        if (arrival != null) {
            accept(arrival, now, () -> NO_ORIGINAL);
        }
        return arrival != null;
    }

    /**
     * Passes over the parts for rules that have gone or changed since.
     *
     * @param original gives what to hand back if the event is late; seldom asked
     */
    public void accept(Arrival arrival, Moment now, Supplier<byte[]> original) {
        moment = now;
        for (Arrival.Part part : arrival.parts()) {
            Stage stage = stages.get(part.rule());
            if (stage != null && stage.runner.deployment == part.deployment()) {
                if (stage.feeders.isEmpty()) {
                    stage.runner.offer(part.occurrence(), now, original);
                } else {
                    // It must first have what its feeders make of this event and of the time that has passed.
                    stage.direct = part.occurrence();
                }
            }
        }
        if (chained) {
            for (Stage stage : order) {
                step(stage, original);
            }
        }
    }

    /** Lets time pass with no event. */
    public void tick(Moment now) {
        moment = now;
        for (Stage stage : order) {
            if (stage.feeders.isEmpty()) {
                stage.runner.tick(now);
            }
            step(stage, () -> NO_ORIGINAL);
        }
    }

    /** There is no more input: runs each rule's clock on to its horizon. */
    public void finish() {
        for (Stage stage : order) {
            drain(stage);
            stage.runner.finish();
        }
    }

    /** Logs the time that has passed, so that a node that stops now goes on from there. */
    public void checkpoint() {
        order.forEach(stage -> stage.runner.checkpoint());
    }

    /** See {@link Machine#command}. Throws a {@link RefusedException} if there is no such rule, or it is suspended. */
    public String command(String rule, String request, Moment now) {
        Runner runner = runner(rule);
        tick(now);
        String answer = runner.command(request);
        tick(now);
        return answer;
    }

    /** See {@link Machine#inquire}. No time passes, and the sink hears nothing. */
    public String inquire(String rule, String request, Moment now) {
        return runner(rule).inquire(request, now);
    }

    /** By name. */
    public List<RuleStatus> status() {
        return order.stream()
                .map(stage -> stage.runner.status())
                .sorted(Comparator.comparing(RuleStatus::name))
                .toList();
    }

    @Override
    public void close() {
        order.forEach(stage -> stage.runner.close());
    }

    private void step(Stage stage, Supplier<byte[]> original) {
        drain(stage);
        if (stage.feeders.isEmpty()) {
            return;
        }
        Occurrence direct = stage.direct;
        if (direct != null) {
            stage.direct = null;
            stage.runner.offer(direct, moment, original);
        }
        follow(stage);
        stage.runner.tick(moment);
    }

    private void drain(Stage stage) {
        for (Fed fed = stage.inbox.poll(); fed != null; fed = stage.inbox.poll()) {
            offered = fed.derived;
            Derived derived = fed.derived;
            stage.runner.offer(fed.occurrence, moment, derived::document);
        }
        offered = null;
    }

    private static void follow(Stage stage) {
        long ceiling = Long.MAX_VALUE;
        long patience = 0;
        for (Stage feeder : stage.feeders) {
            ceiling = Math.min(ceiling, feeder.runner.clock());
            patience = Math.max(patience, feeder.runner.delay());
        }
        stage.runner.follow(ceiling, patience);
    }

    private void connect(Wiring wiring) {
        order = wiring.order().stream()
                .map(rule -> requireNonNull(stages.get(rule.name())))
                .toList();
        intake = intakeFor(wiring.order(), ontology);
        intake.broken()
                .forEach((rule, reason) ->
                        runner(rule).failed("it misses events until the schemas fit it again: " + reason));
        for (int i = 0; i < order.size(); i++) {
            Stage stage = order.get(i);
            stage.rank = i;
            stage.feeders = wiring.feeders(stage.runner.rule.name()).stream()
                    .map(name -> requireNonNull(stages.get(name)))
                    .toList();
            follow(stage);
        }
        chained = order.stream().anyMatch(stage -> !stage.feeders.isEmpty());
    }

    private List<Rule> rulesBut(String name) {
        return rules().stream()
                .filter(rule -> !rule.name().equals(name))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private Runner runner(String rule) {
        Stage stage = stages.get(rule);
        if (stage == null) {
            throw new RefusedException(Problem.of(Code.UNKNOWN_NAME, "there is no such rule")
                    .withFound(rule)
                    .withAllowed(Spelling.nearest(rule, stages.keySet())));
        }
        return stage.runner;
    }

    private final class Outlet implements Runner.Outlet {
        @Override
        public void derive(Runner from, Finding finding, String id) {
            String name = from.rule.name();
            String site = sink.site(name, finding);
            Life life = finding.revision() == null ? Life.NONE : Namer.life(name, site, finding.revision());
            Derived derived = deriver.derive(name, finding, Namer.at(site, id), life, moment.instantOr(finding.at()));
            sink.derived(derived);
            for (Event event : derived.events()) {
                Arrival arrival = intake.of(event, name);
                for (Arrival.Part part : arrival == null ? List.<Arrival.Part>of() : arrival.parts()) {
                    if (sink.feeds(part.rule(), event)) {
                        feed(
                                requireNonNull(stages.get(name)),
                                requireNonNull(stages.get(part.rule())),
                                new Fed(part.occurrence(), derived));
                    }
                }
            }
        }

        /** Reasoning may give an event a type that the wiring did not foresee. It goes on, but never back. */
        private void feed(Stage from, Stage to, Fed fed) {
            if (to.rank > from.rank) {
                to.inbox.add(fed);
                chained = true;
            } else if (fed.occurrence.inputs() != 0) {
                to.runner.failed("it missed an event of the rule " + from.runner.rule.name()
                        + ", which has a type that it takes only by reasoning; name the type that "
                        + from.runner.rule.name() + " derives");
            }
        }

        @Override
        public void setAside(Runner from, Occurrence occurrence, String reason, byte[] original) {
            Derived derived = offered != null
                            && offered.events().stream()
                                    .anyMatch(event -> event.id().equals(occurrence.id()))
                    ? offered
                    : null;
            sink.late(new Sink.Late(from.rule.name(), occurrence.id(), reason, original, derived));
        }
    }
}
