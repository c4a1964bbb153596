package org.ontobus.correlation.running;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.coding.Encoder;
import org.ontobus.correlation.rules.Allowance;
import org.ontobus.correlation.rules.Durations;
import org.ontobus.correlation.rules.Finding;
import org.ontobus.correlation.rules.Occurrence;
import org.ontobus.correlation.rules.OverBudget;
import org.ontobus.correlation.rules.Rule;
import org.ontobus.correlation.timing.Pace;
import org.ontobus.correlation.timing.Sequencer;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;

/**
 * One rule with its clock, machine and log. What it does follows from its log alone, whatever becomes of other rules
 * and of the schemas.
 */
final class Runner implements Worker.Results {
    /** While a rule holds anything, a crash loses no more of a silence than this. */
    private static final long MAX_UNLOGGED_MS = 5_000;

    private static final byte[] NOTHING = {};

    /** Where its results go. */
    interface Outlet {
        /** Throws a {@link RefusedException} if the finding makes no valid event. */
        void derive(Runner from, Finding finding, String id);

        void setAside(Runner from, Occurrence occurrence, String reason, byte[] original);
    }

    final Rule rule;
    final long deployment;
    final Tally tally = new Tally();
    private final Allowance allowance;
    private final Sink sink;
    private final Outlet outlet;
    private final @Nullable RuleLog log;
    private final List<Namer.Naming> namings = new ArrayList<>();
    private @Nullable RuleState state;
    private String suspension = "";

    /** What to add to a moment's elapsed time to get the uptime; null until the first moment. */
    private @Nullable Long uptimeOffset;

    private long ceiling = Long.MAX_VALUE;
    private long patience;
    private @Nullable Pace logged;
    private boolean heardOutside;

    /** The original of the event in hand, if it may be set aside later on, and so after a replay. */
    private byte[] suspected = NOTHING;

    /** {@code stored} is the rule's log, which is empty if the rule is new. */
    Runner(
            Rule rule,
            Iterable<byte[]> stored,
            Allowance allowance,
            Sink sink,
            Sink.@Nullable Logs logs,
            Outlet outlet) {
        this.rule = rule;
        this.allowance = allowance;
        this.sink = sink;
        this.outlet = outlet;
        deployment = Intake.deploymentOf(rule);
        Duration horizon = rule.horizon();
        log = logs == null || horizon == null || rule.settings().isVolatile()
                ? null
                : new RuleLog(rule.name(), horizon, logs);
        Replay replay = new Replay(rule, allowance, log);
        if (log != null) {
            stored.forEach(replay::take);
        }
        suspension = replay.suspension();
        if (suspension.isEmpty()) {
            state = replay.finish(tally, this);
            logged = log != null && log.bytes() > 0 ? state.sequencer().pace() : null;
        } else {
            sink.suspended(rule.name(), suspension);
        }
    }

    /** The time before which it will derive nothing more. */
    long clock() {
        return state == null ? Long.MAX_VALUE : state.sequencer().clock();
    }

    /** How long it and the rules that feed it hold an event back. */
    long delay() {
        return patience + Sequencer.delay(rule.settings().timing());
    }

    /** From now on, keeps its clock behind that of the rules that feed it. */
    void follow(long newCeiling, long newPatience) {
        if (newCeiling < ceiling || newPatience != patience) {
            // The next entry would no longer imply the time that has passed.
            checkpoint();
        }
        ceiling = newCeiling;
        patience = newPatience;
    }

    void offer(Occurrence occurrence, Moment moment, Supplier<byte[]> original) {
        RuleState current = state;
        if (current == null) {
            tally.missed += occurrence.inputs() == 0 ? 0 : 1;
            return;
        }
        try {
            Pace pace = pace(current, moment);
            if (log == null) {
                current.sequencer().offer(occurrence, pace, original);
                return;
            }
            markIfDue(current, log);
            suspected = NOTHING;
            current.sequencer().offer(occurrence, pace, () -> fetch(occurrence, original));
            Encoder entry = log.begin(RuleLog.Kind.EVENT);
            pace.write(entry);
            append(log, entry.occurrence(occurrence).bytes(suspected), pace);
        } catch (RuntimeException | StackOverflowError e) {
            suspendFor(e);
        }
    }

    void tick(Moment moment) {
        RuleState current = state;
        if (current == null) {
            return;
        }
        try {
            Pace pace = pace(current, moment);
            boolean hadClock = current.sequencer().clock() != Sequencer.UNSET;
            if (log != null && hadClock) {
                markIfDue(current, log);
            }
            current.sequencer().pass(pace);
            // A replay must start the clock at the same time of day.
            boolean started = !hadClock && current.sequencer().clock() != Sequencer.UNSET;
            if (heardOutside || started || (log != null && isStale(current, pace))) {
                logTick(pace);
            }
        } catch (RuntimeException | StackOverflowError e) {
            suspendFor(e);
        }
    }

    /** Logs the time that has passed since the last entry. */
    void checkpoint() {
        if (state != null && logged != null && !logged.equals(state.sequencer().pace())) {
            try {
                logTick(state.sequencer().pace());
            } catch (OverBudget e) {
                suspendFor(e);
            }
        }
    }

    void finish() {
        if (state != null) {
            try {
                Duration horizon = rule.horizon();
                state.sequencer().finish((horizon == null ? rule.machines().runOut() : horizon).toMillis());
            } catch (RuntimeException | StackOverflowError e) {
                suspendFor(e);
            }
        }
    }

    /** Comes right after a tick. */
    String command(String request) {
        RuleState current = running();
        Pace pace = current.sequencer().pace();
        try {
            if (log != null) {
                markIfDue(current, log);
            }
            String answer = current.worker().command(request, current.now(pace.wall()));
            if (log != null) {
                Encoder entry = log.begin(RuleLog.Kind.COMMAND);
                pace.write(entry);
                append(log, entry.text(request), pace);
            }
            return answer;
        } catch (OverBudget e) {
            suspendFor(e);
            throw suspended();
        }
    }

    String inquire(String request, Moment moment) {
        RuleState current = running();
        return current.worker().machine().inquire(request, current.now(moment.wall()));
    }

    private void suspend(String reason) {
        if (state == null) {
            return;
        }
        close();
        suspension = reason;
        if (log != null) {
            log.replaceAll(log.begin(RuleLog.Kind.SUSPENSION).text(reason));
        }
        sink.suspended(rule.name(), reason);
    }

    void close() {
        if (state != null) {
            state.worker().machine().close();
            state = null;
        }
    }

    RuleStatus status() {
        Duration horizon = rule.horizon();
        boolean hasClock = state != null && clock() != Sequencer.UNSET;
        return new RuleStatus(
                rule.name(),
                rule.settings().timing().toString(),
                horizon == null ? "" : Durations.writeHorizon(horizon),
                rule.settings().isVolatile(),
                hasClock ? Instant.ofEpochMilli(clock()).toString() : "",
                tally.taken,
                tally.derived,
                tally.late,
                tally.ahead,
                tally.hurried,
                tally.missed,
                tally.errors.get(),
                tally.lastError,
                state == null ? 0 : state.sequencer().waiting(),
                state == null ? List.of() : state.sequencer().awaited(),
                state == null ? 0 : state.worker().machine().size(),
                log == null ? 0 : log.bytes(),
                suspension);
    }

    @Override
    public void found(Finding finding) {
        String id = running().namer().name(finding, log == null ? naming -> {} : namings::add);
        heardOutside = log != null;
        try {
            outlet.derive(this, finding, id);
            tally.derived++;
        } catch (RefusedException e) {
            failed("it derived an event that is not valid: " + e.problems().get(0));
        }
    }

    @Override
    public void failed(String reason) {
        sink.failed(rule.name(), reason, tally.failed(reason));
    }

    @Override
    public void setAside(Occurrence occurrence, String reason, byte[] original) {
        heardOutside = log != null;
        outlet.setAside(this, occurrence, reason, original);
    }

    private byte[] fetch(Occurrence occurrence, Supplier<byte[]> original) {
        byte[] bytes = original.get();
        suspected = occurrence.end() < clock() ? NOTHING : bytes;
        return bytes;
    }

    private Pace pace(RuleState current, Moment moment) {
        Pace last = current.sequencer().pace();
        if (uptimeOffset == null) {
            uptimeOffset = last.uptime() - moment.elapsed();
        }
        long uptime = Math.max(last.uptime(), moment.elapsed() + uptimeOffset);
        boolean same = uptime == last.uptime()
                && moment.wall() == last.wall()
                && ceiling == last.ceiling()
                && patience == last.patience();
        return same ? last : new Pace(uptime, moment.wall(), ceiling, patience);
    }

    private boolean isStale(RuleState current, Pace pace) {
        return (logged == null || pace.uptime() - logged.uptime() >= MAX_UNLOGGED_MS)
                && (current.sequencer().waiting() > 0
                        || current.worker().machine().size() > 0)
                && current.sequencer().clock() != Sequencer.UNSET;
    }

    private void logTick(Pace pace) {
        if (log != null) {
            Encoder entry = log.begin(RuleLog.Kind.TICK);
            pace.write(entry);
            append(log, entry, pace);
        }
    }

    private void markIfDue(RuleState current, RuleLog to) {
        if (to.needsMark()) {
            Encoder entry = to.begin(RuleLog.Kind.MARK);
            boolean complete = current.write(entry);
            to.appendMark(entry, clock(), complete);
        }
    }

    private void append(RuleLog to, Encoder entry, Pace pace) {
        entry.number(namings.size());
        namings.forEach(naming -> entry.number(naming.end()).number(naming.likeness()));
        namings.clear();
        entry.text(state == null ? "" : state.worker().machine().notes());
        heardOutside = false;
        logged = pace;
        to.append(entry, clock());
        if (to.bytes() > allowance.logBytes()) {
            throw new OverBudget(
                    "its log has grown past %,d bytes; shorten its horizon, filter its input, or mark it volatile"
                            .formatted(allowance.logBytes()));
        }
    }

    private void suspendFor(Throwable cause) {
        if (cause instanceof GuardedSink.Failure failure) {
            throw failure;
        }
        suspend(Replay.reason(cause));
    }

    private RuleState running() {
        if (state == null) {
            throw suspended();
        }
        return state;
    }

    private RefusedException suspended() {
        return new RefusedException(Code.UNAVAILABLE, "the rule " + rule.name() + " is suspended: " + suspension);
    }
}
