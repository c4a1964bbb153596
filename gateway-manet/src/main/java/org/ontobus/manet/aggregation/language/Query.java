package org.ontobus.manet.aggregation.language;

import java.time.Duration;
import java.util.List;
import org.ontobus.manet.aggregation.folding.Question;
import org.ontobus.manet.editions.Edition;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Names;

/**
 * An aggregate query whose names an ontology has.
 *
 * @param name its own, or else its text
 * @param keyLabels what results call the question's keys
 * @param labels what they call its measures
 * @param into the IRI of the type whose properties have those names, or empty
 * @param warnings what is legal but probably not meant
 */
public record Query(
        String name,
        Question question,
        Duration epoch,
        List<String> keyLabels,
        List<String> labels,
        String into,
        List<Problem> warnings) {
    /** The type of the events that results become. */
    public static final String RESULT_TYPE = Names.CORE + "Aggregate";

    public static final Duration SHORTEST_EPOCH = Duration.ofSeconds(1);
    public static final Duration LONGEST_EPOCH = Duration.ofHours(1);

    /** Throws a {@link RefusedException} with the place, unless all are right in this edition. */
    public static List<Query> all(Queries queries, Edition edition) {
        return queries.check(edition);
    }

    /** Throws a {@link RefusedException} with the place, unless the text is one query that is right in this edition. */
    public static Query of(String text, Edition edition) {
        List<Query> queries = Queries.parse("", text).check(edition);
        if (queries.size() > 1) {
            throw new RefusedException(Code.TOO_MANY, "one query is expected, but there are " + queries.size());
        }
        return queries.get(0);
    }
}
