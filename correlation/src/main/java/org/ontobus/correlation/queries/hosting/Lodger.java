package org.ontobus.correlation.queries.hosting;

import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.queries.evaluating.Evaluator;
import org.ontobus.correlation.queries.evaluating.Running;
import org.ontobus.correlation.queries.keeping.Results;
import org.ontobus.correlation.queries.sharing.Groups;
import org.ontobus.correlation.queries.talking.Posting;

/** A query that this node has. Equal only to itself. */
final class Lodger {
    Posting posting;
    Lane lane;

    /** Null while it is on its way out, or cannot be compiled. */
    @Nullable
    Running running;

    /** Like its group, null only if it has not been compiled since it came. */
    @Nullable
    Results results;

    Groups.@Nullable Group<Lodger> group;

    /** Why it cannot be compiled, or empty. */
    String problem = "";

    long rows;

    /** Of the evaluators that it has been in before. */
    private long errors;

    private String lastError = "";

    /** A stored format. */
    record Stored(Posting posting, UUID lane) {}

    Lodger(Posting posting, Lane lane) {
        this.posting = posting;
        this.lane = lane;
    }

    String name() {
        return posting.name();
    }

    /** Once its evaluator no longer has it. */
    void pause() {
        errors = errors();
        lastError = lastError();
        running = null;
    }

    long errors() {
        return errors + (running == null ? 0 : running.errors());
    }

    String lastError() {
        return running == null || running.errors() == 0 ? lastError : running.lastError();
    }

    /** How the keys of its state start. */
    String state() {
        return Evaluator.stateOf(posting.id());
    }
}
