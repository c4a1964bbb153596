package org.ontobus.correlation.running;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.rules.Allowance;
import org.ontobus.correlation.rules.Durations;
import org.ontobus.correlation.rules.Finding;
import org.ontobus.correlation.rules.Machine;
import org.ontobus.correlation.rules.Occurrence;
import org.ontobus.correlation.rules.OverBudget;
import org.ontobus.correlation.rules.Rule;
import org.ontobus.correlation.timing.Sequencer;

/** Takes what a rule's {@link Sequencer} passes on to its {@link Machine}, and holds the machine to its allowance. */
final class Worker implements Sequencer.Downstream, Machine.Listener {
    /** Asking a machine for its size may cost more than an event does. */
    private static final int EVENTS_BETWEEN_WEIGHINGS = 1024;

    /** What the worker cannot deal with itself. */
    interface Results {
        void found(Finding finding);

        void failed(String reason);

        void setAside(Occurrence occurrence, String reason, byte[] original);
    }

    private final Allowance allowance;
    private final Machine machine;
    private final List<Finding> findings = new ArrayList<>();
    private Tally tally;
    private Results results;

    Worker(Rule rule, @Nullable String snapshot, Allowance allowance, Tally tally, Results results) {
        this.allowance = allowance;
        this.tally = tally;
        this.results = results;
        machine = rule.machines().start(snapshot, allowance, this);
    }

    /** What stands in for a clock that is not set. Events from files know no time of day. */
    static long timeOfDay(long wall) {
        return wall == Long.MAX_VALUE ? 0 : wall;
    }

    Machine machine() {
        return machine;
    }

    /** Ends a replay, of which nobody was to hear. */
    void reportTo(Tally newTally, Results newResults) {
        tally = newTally;
        results = newResults;
    }

    String command(String request, long now) {
        String answer = machine.command(request, now);
        handOver();
        return answer;
    }

    @Override
    public void clockStarts(long clock, long wall) {
        machine.clockStarts(clock - timeOfDay(wall));
    }

    @Override
    public void advance(long now) {
        machine.advance(now);
        handOver();
    }

    @Override
    public void accept(Occurrence occurrence) {
        machine.accept(occurrence);
        if (++tally.taken % Math.min(EVENTS_BETWEEN_WEIGHINGS, allowance.state()) == 0
                && machine.size() > allowance.state()) {
            throw new OverBudget(
                    "it holds more than %,d events, partial matches and groups; shorten its windows, or filter its input"
                            .formatted(allowance.state()));
        }
        handOver();
    }

    @Override
    public void late(Occurrence occurrence, long clock, byte[] original) {
        tally.late++;
        results.setAside(
                occurrence,
                "the event is %s older than the rule's clock, which is at %s"
                        .formatted(
                                Durations.write(Duration.ofMillis(clock - occurrence.end())),
                                Instant.ofEpochMilli(clock)),
                original);
    }

    @Override
    public void ahead(Occurrence occurrence, boolean taken, byte[] original) {
        tally.ahead++;
        if (!taken) {
            results.setAside(
                    occurrence,
                    "the event is dated " + Instant.ofEpochMilli(occurrence.end()) + ", too far ahead to be believed",
                    original);
        }
    }

    @Override
    public void hurried() {
        tally.hurried++;
    }

    @Override
    public void found(Finding finding) {
        if (findings.size() >= allowance.findings()) {
            throw new OverBudget("it derives more than %,d events at one stroke".formatted(allowance.findings()));
        }
        findings.add(finding);
    }

    @Override
    public void failed(String reason) {
        results.failed(reason);
    }

    /** Only after the machine's call, so that nothing comes of one that runs away. */
    private void handOver() {
        if (!findings.isEmpty()) {
            findings.forEach(results::found);
            findings.clear();
        }
    }
}
