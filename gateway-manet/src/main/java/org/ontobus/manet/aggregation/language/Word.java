package org.ontobus.manet.aggregation.language;

import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/** A piece of a query, which knows where it stands. */
record Word(String text, Source source, int offset) {
    Problem place(Problem problem) {
        return source.at(offset, problem);
    }

    RefusedException refusal(Code code, String message, String allowed) {
        return new RefusedException(
                place(Problem.of(code, message).withFound(text).withAllowed(allowed)));
    }
}
