package org.ontobus.ontology.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.jena.datatypes.TypeMapper;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ontobus.ontology.problems.Limits;

class RdfInputTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            TURTLE  | <urn:s> <urn:x#p> '1'^^<TYPE> .
            JSON_LD | {"@id": "urn:s", "urn:x#p": {"@value": "1", "@type": "TYPE"}}
            RDF_XML | <r:RDF xmlns:r='http://www.w3.org/1999/02/22-rdf-syntax-ns#' xmlns='urn:x#'><r:Description><p r:datatype='TYPE'>1</p></r:Description></r:RDF>
            """)
    void jenaKeepsNoDatatypeThatADocumentMakesUp(Syntax syntax, String document) {
        String datatype = "urn:made-up:" + syntax.name();

        RdfInput input = RdfInput.parse(document.replace("TYPE", datatype), syntax, Limits.DEFAULT, warning -> {});

        assertThat(input.statements().get(0).object().getLiteralDatatypeURI()).isEqualTo(datatype);
        assertThat(TypeMapper.getInstance().getTypeByName(datatype)).isNull();
    }
}
