package org.ontobus.broker.local;

import java.time.Duration;
import org.ontobus.correlation.rules.Durations;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/** Lengths of time, as requests give them. */
public final class Spans {
    private Spans() {}

    /** Throws a {@link RefusedException} that names {@code what}, unless the text is a duration within these bounds. */
    public static Duration parse(String what, String text, Duration least, Duration most) {
        try {
            Duration value = Durations.parse(text);
            if (value.compareTo(least) >= 0 && value.compareTo(most) <= 0) {
                return value;
            }
        } catch (RefusedException e) {
            // Its words are for the authors of rules.
        }
        throw new RefusedException(Problem.of(Code.BAD_VALUE, what + " is no duration, or is out of range")
                .withFound(text)
                .withAllowed(Durations.write(least) + " to " + Durations.write(most)));
    }
}
