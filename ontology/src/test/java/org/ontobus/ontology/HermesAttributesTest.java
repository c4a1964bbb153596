package org.ontobus.ontology;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.testing.Fixtures;

class HermesAttributesTest {
    private static String message(String onType, String onAddType, String after) {
        return "<h:hermes xmlns:h='" + Names.HERMES + "' xmlns:x='urn:other'><type " + onType
                + "><addtype typename='order' " + onAddType + ">" + Fixtures.ORDER_XSD + "</addtype>" + after
                + "</type></h:hermes>";
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``           | advertisment='required'    | ``        | allowed: advertisement,
            ``           | extend='BaseEvent'         | ``        | allowed: extends,
            ``           | h:advertisement='required' | ``        | allowed: advertisement,
            owner='shop' | ``                         | ``        | type has no such attribute
            ``           | ``                         | <addtyp/> | no such element
            """)
    void whatHermesDoesNotHaveIsRefused(String onType, String onAddType, String after, String reason) {
        assertThat(Fixtures.refusal(() -> Fixtures.ontology(message(onType, onAddType, after))))
                .asString()
                .contains(reason);
    }

    @Test
    void aForeignAttributeIsLeftAlone() {
        Ontology ontology = Fixtures.ontology(message("xml:lang='en'", "x:note='n' advertisement='required'", ""));

        assertThat(ontology.policies().requiresAdvertisement(ontology.type("order")))
                .isTrue();
    }
}
