package org.ontobus.subscription;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.testing.Fixtures.ORDER_XSD;
import static org.ontobus.testing.Fixtures.event;
import static org.ontobus.testing.Fixtures.ontology;
import static org.ontobus.testing.Fixtures.order;
import static org.ontobus.testing.Fixtures.refusal;

import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.subscription.conditions.Candidate;

class DefinedClassTest {
    private static final Ontology ONTOLOGY = ontology(ORDER_XSD, """
            shop:order rdfs:subClassOf ex:Sale . shop:state owl:equivalentProperty ex:status . ex:text rdfs:domain ex:Note .
            ex:PaidSale owl:intersectionOf ( ex:Sale [ owl:onProperty ex:status ; owl:hasValue 'paid' ] ) .
            ex:Paid owl:equivalentClass [ owl:onProperty ex:status ; owl:hasValue 'paid' ] .
            ex:Paper owl:unionOf ( ex:PaidSale ex:Note ) .""");
    private static final Filters FILTERS = new Filters(ONTOLOGY, Limits.DEFAULT);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            PaidSale | ""                                                | 1 2
            PaidSale | id > 1                                            | 2
            Paid     | id > 1 AND status = 'paid'                        | 2
            Paper    | id < 2                                            | 1
            PaidSale | XPATH '/PaidSale[line/weight > 1]'                | 2
            PaidSale | XPATH '/order[tag = "t1"]'                        | 1
            Paid     | XPATH '/Sale[ends-with(tag, "2")]'                | 2
            Paid     | XPATH '//weight[. = 1]'                           | 1
            Sale     | XPATH '/PaidSale[@id > 1]'                        | 2
            order    | XPATH 'count(/Paid[line/weight]) = 0'             | 3
            """)
    void filtersSeeThePropertiesOfWhatQualifies(String type, String selector, String wanted) {
        SubscriptionIndex<String> index = new SubscriptionIndex<>();
        index.add("it", FILTERS.selector(ONTOLOGY.type(type), selector));
        StringJoiner matched = new StringJoiner(" ");
        for (int id = 1; id <= 3; id++) {
            String document = order(
                    "id='" + id + "'",
                    "<customer>c</customer><state>%s</state><tag>t%d</tag><line><sku>a</sku><weight>%d</weight></line>"
                            .formatted(id < 3 ? "paid" : "open", id, id));
            for (String unused : index.match(
                    new Candidate(event(ONTOLOGY, document)),
                    (subscription, failure) -> org.assertj.core.api.Assertions.fail(failure))) {
                matched.add(Integer.toString(id));
            }
        }

        assertThat(matched).hasToString(wanted);
    }

    @Test
    void aNameThatNothingQualifyingHasIsRefused() {
        assertThat(refusal(() -> FILTERS.xpath(ONTOLOGY.type("PaidSale"), "/*[text]"))
                        .code())
                .isEqualTo(Code.UNKNOWN_NAME);
    }
}
