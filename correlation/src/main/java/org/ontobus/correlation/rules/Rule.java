package org.ontobus.correlation.rules;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Problem;

/**
 * A compiled rule. It is immutable, and names types and properties by IRI, so it outlives the ontology that it was
 * compiled against.
 *
 * @param settings what its author chose
 * @param inferredHorizon a time such that its state follows from the input of that long alone, on its own clock; null
 *     if none can be told. For a machine with snapshots: how long after its last input it may still derive something.
 * @param inputs at most {@value #MAX_INPUTS}
 * @param warnings what is legal but probably not meant
 */
public record Rule(
        RuleFile file,
        Settings settings,
        @Nullable Duration inferredHorizon,
        List<Input> inputs,
        List<Output> outputs,
        RowReader rows,
        Machine.Factory machines,
        List<Problem> warnings) {
    public static final int MAX_INPUTS = Long.SIZE;

    /** Takes from an event what the rule looks at. Safe for any thread. */
    public interface RowReader {
        /** {@code inputs} has a bit for each of the rule's inputs that the event is. See {@link Occurrence#row}. */
        Map<String, Object> read(Event event, long inputs);

        /** For a rule that makes incidents, a hash that the rows of one incident share. */
        default OptionalInt groupOf(Map<String, Object> row) {
            return OptionalInt.empty();
        }
    }

    public String name() {
        return file.name();
    }

    /** The declared horizon, or else the inferred one. */
    public @Nullable Duration horizon() {
        return settings.horizon() != null ? settings.horizon() : inferredHorizon;
    }

    public Rule with(Timing timing) {
        return new Rule(
                file,
                new Settings(timing, settings.horizon(), settings.isVolatile()),
                inferredHorizon,
                inputs,
                outputs,
                rows,
                machines,
                warnings);
    }
}
