package org.ontobus.subscription;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.subscription.explaining.Check;
import org.ontobus.subscription.explaining.Explainer;

class OptionsTest {
    private static final Ontology ONTOLOGY = new Schemas(List.of(new SchemaFile("a.ttl", """
            @prefix ob: <urn:ontobus:core#> . @prefix ex: <urn:ex#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
            ex:A rdfs:subClassOf ob:BaseEvent . ex:n rdfs:domain ex:A ."""))).compile();
    private static final Filters FILTERS = new Filters(ONTOLOGY, Limits.DEFAULT);
    private static final String ALL = "ob_start = 'active' AND ob_follow = true AND ob_expired = 'drop'";

    @Test
    void optionsAreOffUnlessGivenAndAreNoConditions() {
        Filter plain = filter("n > 1");
        Filter all = filter("(TRUE = ob_follow AND n > 1) AND ob_start = 'active' AND ob_expired = 'drop'");

        assertThat(plain.options()).isSameAs(Options.NONE);
        assertThat(filter("ob_start = 'live' AND ob_follow = false AND ob_expired = 'keep'")
                        .options())
                .isSameAs(Options.NONE);
        assertThat(all.options()).isEqualTo(new Options(Options.Start.ACTIVE, true, true));
        assertThat(all.options().selector()).isEqualTo(ALL);
        assertThat(all.condition()).isEqualTo(plain.condition());
        assertThat(all.options()
                        .covers(filter("ob_follow = true AND ob_expired = 'drop'")
                                .options()))
                .isTrue();
        assertThat(all.options().covers(Options.NONE))
                .as("it drops what the other gets")
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ob_start = 'all'                           | 'active', 'live'
            ob_start = 1                               | 'active', 'live'
            ob_follow = 'true'                         | true, false
            ob_expired = 'skip'                        | 'drop', 'keep'
            ob_start = active                          | write ob_start = 'active'
            ob_follow                                  | write ob_follow = true
            n = 1 OR ob_follow = true                  | joined to the rest by AND
            ob_expired <> 'drop'                       | write ob_expired = 'drop'
            ob_follow = true AND ob_follow = false     | given twice
            ob_folow = true                            | ob_follow
            """)
    void aWrongOptionIsRefusedWithWhatIsAllowed(String selector, String advice) {
        assertThatThrownBy(() -> filter(selector))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining(advice);
    }

    @Test
    void mergingLeavesTheOptionsOutSoThatNoneBindsAnothersEvents() {
        List<Filter> merged =
                FILTERS.merge(List.of(filter(ALL + " AND (n > 1 OR n = 'ob_follow')"), filter("n > 5")), 4);

        assertThat(merged).singleElement().satisfies(filter -> {
            assertThat(filter.selector()).isEqualTo("n > 1 OR n = 'ob_follow'");
            assertThat(filter.options()).isSameAs(Options.NONE);
        });
        Options follow = new Options(Options.Start.LIVE, true, false);
        assertThat(filter(filter("ob_follow = false").with(follow).selector()).options())
                .isEqualTo(follow);
    }

    @Test
    void anExplanationPassesOverTheOptions() {
        Filter filter = filter(ALL + " AND ob_cancels IS NULL");
        SubscriptionIndex<String> index = new SubscriptionIndex<>();
        index.add("s", filter);
        Event event = new EventReader(ONTOLOGY)
                .read("{\"@type\":\"A\",\"cancels\":\"urn:a\"}")
                .events()
                .get(0);

        Check check = new Explainer(ONTOLOGY, Limits.DEFAULT, filter).explain(new Candidate(event), index, "s");

        assertThat(check.outcome()).isEqualTo(Check.Outcome.TRUE);
        assertThat(check.parts().toString()).contains("ob_cancels IS NULL").doesNotContain("ob_start");
    }

    private static Filter filter(String selector) {
        return FILTERS.selector(ONTOLOGY.type("A"), selector);
    }
}
