package org.ontobus.manet;

import java.util.List;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/** Holds a channel to what a node's topics allow, so that a gateway can pass it on. */
final class Channels {
    private Channels() {}

    static void check(String channel, boolean pattern) {
        List<String> segments = channel.isEmpty() ? List.of() : List.of(channel.split("\\.", -1));
        if (segments.contains("")
                || channel.contains("::")
                || (!pattern && (segments.contains("*") || segments.contains("#")))) {
            throw new RefusedException(Problem.of(Code.BAD_TOPIC, "this is no channel")
                    .withFound(channel)
                    .withAllowed("segments between dots, such as eu.de"
                            + (pattern ? ", eu.# or *.de" : ", without * or #")));
        }
    }
}
