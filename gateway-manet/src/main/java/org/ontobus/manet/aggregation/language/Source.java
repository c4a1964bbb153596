package org.ontobus.manet.aggregation.language;

import org.ontobus.ontology.problems.Problem;

/**
 * The text of one or more queries.
 *
 * @param file its name in messages, or empty
 */
record Source(String file, String text) {
    Problem at(int offset, Problem problem) {
        int line = 1 + (int) text.chars().limit(offset).filter(c -> c == '\n').count();
        return problem.in(file).at(line).atColumn(offset - text.lastIndexOf('\n', offset - 1));
    }
}
