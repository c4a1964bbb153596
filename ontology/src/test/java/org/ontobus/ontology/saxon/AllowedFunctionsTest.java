package org.ontobus.ontology.saxon;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.RefusedException;

class AllowedFunctionsTest {
    /** Saxon's parser turns some calls into expressions of their own, each of which the translation has to know. */
    @Test
    void everyAllowedFunctionCanBeCalledWithEveryArityThatItHas() {
        assertThat(Engine.FUNCTIONS).allSatisfy(function -> {
            List<String> outcomes = IntStream.range(0, 6)
                    .mapToObj(arity -> outcome(function, arity))
                    .toList();

            assertThat(outcomes).as(function).contains("parsed").noneMatch(outcome -> outcome.contains("cannot use"));
        });
    }

    private static String outcome(String function, int arity) {
        try {
            SaxonParser.parse(
                    function + "(" + String.join(",", Collections.nCopies(arity, "a")) + ")", Set.of(), Limits.DEFAULT);
            return "parsed";
        } catch (RefusedException e) {
            return e.getMessage();
        }
    }
}
