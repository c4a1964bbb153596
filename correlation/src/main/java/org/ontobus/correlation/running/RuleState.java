package org.ontobus.correlation.running;

import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.coding.Decoder;
import org.ontobus.correlation.coding.Encoder;
import org.ontobus.correlation.rules.Allowance;
import org.ontobus.correlation.rules.Rule;
import org.ontobus.correlation.timing.Sequencer;

/** All that a rule remembers. */
record RuleState(Sequencer sequencer, Worker worker, Namer namer) {
    static RuleState start(
            Rule rule, @Nullable String snapshot, Allowance allowance, Tally tally, Worker.Results results) {
        Worker worker = new Worker(rule, snapshot, allowance, tally, results);
        return new RuleState(
                new Sequencer(rule.settings().timing(), allowance.waiting(), allowance.heapBytes() / 4, worker),
                worker,
                new Namer(rule.name()));
    }

    /** The start of what {@link #write} wrote, which says what of the log before it is still needed. */
    record Head(long clock, @Nullable String snapshot) {
        static Head read(Decoder in) {
            return new Head(in.number(), in.flag() ? in.text() : null);
        }
    }

    /** Takes up the rest. Without a snapshot, the machine starts empty at that time. */
    static RuleState read(Head head, Decoder in, Rule rule, Allowance allowance, Tally tally, Worker.Results results) {
        RuleState state = start(rule, head.snapshot, allowance, tally, results);
        state.namer.read(in);
        state.sequencer.read(in);
        return state;
    }

    /** Returns whether that includes the machine's state. */
    boolean write(Encoder out) {
        String snapshot = worker.machine().snapshot();
        out.number(sequencer.clock()).flag(snapshot != null);
        if (snapshot != null) {
            out.text(snapshot);
        }
        namer.write(out);
        sequencer.write(out);
        return snapshot != null;
    }

    /** The rule's clock, or the time of day while that is not set. */
    long now(long wall) {
        return sequencer.clock() != Sequencer.UNSET ? sequencer.clock() : Worker.timeOfDay(wall);
    }
}
