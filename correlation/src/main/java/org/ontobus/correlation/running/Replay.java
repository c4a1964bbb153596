package org.ontobus.correlation.running;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.coding.Decoder;
import org.ontobus.correlation.rules.Allowance;
import org.ontobus.correlation.rules.Finding;
import org.ontobus.correlation.rules.Occurrence;
import org.ontobus.correlation.rules.OverBudget;
import org.ontobus.correlation.rules.Rule;
import org.ontobus.correlation.timing.Pace;
import org.ontobus.ontology.problems.Versions;

/**
 * Rebuilds a rule's state from its log. Whatever came of an entry was stored along with it, so nothing that is found
 * now goes out.
 */
final class Replay implements Worker.Results {
    private final Rule rule;
    private final Allowance allowance;
    private final @Nullable RuleLog log;
    private final Tally unseen = new Tally();
    private @Nullable RuleState state;
    private String suspension = "";

    Replay(Rule rule, Allowance allowance, @Nullable RuleLog log) {
        this.rule = rule;
        this.allowance = allowance;
        this.log = log;
    }

    /** What to tell the operator of a rule that threw. */
    static String reason(Throwable cause) {
        return cause instanceof OverBudget ? String.valueOf(cause.getMessage()) : "it failed with " + cause;
    }

    /** Throws a {@link RefusedException} if the entry is from a later release. */
    void take(byte[] bytes) {
        RuleLog.Stored entry = RuleLog.Stored.read(bytes);
        requireNonNull(log).follow(entry);
        try {
            if (entry.kind() == RuleLog.Kind.SUSPENSION) {
                stop(entry.body().text());
            } else if (suspension.isEmpty()) {
                apply(entry, log);
            }
        } catch (RuntimeException | StackOverflowError e) {
            if (Versions.isLater(e)) {
                throw e;
            }
            stop("while it was rebuilt, " + reason(e));
        }
    }

    /** Why the rule is suspended, or empty. */
    String suspension() {
        return suspension;
    }

    RuleState finish(Tally tally, Worker.Results results) {
        if (state == null) {
            return RuleState.start(rule, null, allowance, tally, results);
        }
        state.worker().reportTo(tally, results);
        return state;
    }

    @Override
    public void found(Finding finding) {}

    @Override
    public void failed(String reason) {}

    @Override
    public void setAside(Occurrence occurrence, String reason, byte[] original) {}

    private void apply(RuleLog.Stored entry, RuleLog followed) {
        Decoder in = entry.body();
        if (entry.kind() == RuleLog.Kind.MARK) {
            mark(entry, followed);
            return;
        }
        if (state == null) {
            // It is from before the first mark that was kept.
            return;
        }
        Pace pace = Pace.read(in);
        if (entry.kind() == RuleLog.Kind.EVENT) {
            Occurrence occurrence = in.occurrence();
            byte[] original = in.bytes();
            state.sequencer().offer(occurrence, pace, () -> original);
        } else {
            state.sequencer().pass(pace);
        }
        if (entry.kind() == RuleLog.Kind.COMMAND) {
            state.worker().command(in.text(), state.now(pace.wall()));
        }
        for (int left = in.count(); left > 0; left--) {
            state.namer().note(new Namer.Naming(in.number(), in.number()));
        }
        state.worker().machine().recall(in.text());
    }

    private void mark(RuleLog.Stored entry, RuleLog followed) {
        RuleState.Head head = RuleState.Head.read(entry.body());
        if (state == null) {
            state = RuleState.read(head, entry.body(), rule, allowance, unseen, this);
        }
        followed.noteMark(entry.size(), head.clock(), head.snapshot() != null);
    }

    private void stop(String reason) {
        suspension = reason;
        if (state != null) {
            state.worker().machine().close();
            state = null;
        }
    }
}
