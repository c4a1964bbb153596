package org.ontobus.ontology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.testing.Fixtures.ORDER_XSD;
import static org.ontobus.testing.Fixtures.PREFIXES;
import static org.ontobus.testing.Fixtures.event;
import static org.ontobus.testing.Fixtures.ontology;
import static org.ontobus.testing.Fixtures.order;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The JSON-LD's shape follows the schema, never the instance. */
class JsonShapeTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Ontology SHOP = ontology(ORDER_XSD);

    record Price(@JsonProperty("@id") String iri, BigDecimal value, String currency) {}

    record Line(@JsonProperty("@id") String iri, String sku, List<Long> quantity, Price price) {}

    record Order(
            @JsonProperty("@context") Object context,
            @JsonProperty("@id") String iri,
            @JsonProperty("@type") String type,
            int id,
            String customer,
            boolean rush,
            List<String> tag,
            List<Line> line) {}

    private static JsonNode json(Ontology ontology, String document) throws IOException {
        return JSON.readTree(Format.JSONLD.write(event(ontology, document)));
    }

    @Test
    void bindsToAPlainJacksonClass() throws IOException {
        Order order = JSON.treeToValue(json(SHOP, order("id='007'", """
                        <customer>c</customer><rush/><tag>only</tag>
                        <line><sku>z</sku><quantity>2</quantity><quantity>1</quantity><quantity>2</quantity><price>9.5</price></line>""")), Order.class);

        Price price = new Price(order.iri + "#line.1:price.1", new BigDecimal("9.5"), null);
        Line line = new Line(order.iri + "#line.1", "z", List.of(2L, 1L, 2L), price);
        assertThat(order)
                .isEqualTo(new Order(order.context, order.iri, "order", 7, "c", true, List.of("only"), List.of(line)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <quantity>+9007199254740991</quantity>  | "quantity":[9007199254740991]
            <quantity>9007199254740993</quantity>   | "quantity":["9007199254740993"]
            <weight>.5</weight>                     | "weight":0.5
            <weight>INF</weight>                    | "weight":"INF"
            <weight>0.30000000000000004</weight>    | "weight":"0.30000000000000004"
            <price>19.90</price>                    | "value":19.90
            <price>0.1234567890123456789</price>    | "value":"0.1234567890123456789"
            """)
    void numbersAreJsonsOwnWhereThatKeepsTheirValue(String xml, String expected) {
        assertThat(Format.JSONLD.write(event(SHOP, order("<line><sku>1</sku>" + xml + "</line>"))))
                .contains(expected, "\"sku\":\"1\"");
    }

    @Test
    void whatNoSchemaCountsIsAnArray() throws IOException {
        Ontology ontology = ontology("ex:many rdfs:domain ex:T . ex:one rdfs:domain ex:T ; a owl:FunctionalProperty .");

        JsonNode json = json(ontology, PREFIXES + "[] a ex:T ; ex:many 1 ; ex:one 2 ; ex:undeclared 3 .");

        assertThat(json.toString()).contains("\"many\":[1],\"one\":2,\"undeclared\":[3]");
    }

    @Test
    void everySourceOfATypeGivesOneShapeAndLosesNothing() throws IOException {
        Ontology ontology = ontology(
                ORDER_XSD, "shop:order owl:equivalentClass ex:Sale . shop:id owl:equivalentProperty ex:number .");

        assertThat(json(ontology, order("id='5'", "<customer/>")).get("number").isInt())
                .isTrue();
        assertThat(json(ontology, PREFIXES + "[] a ex:Sale ; ex:number '5', '6' .")
                        .toString())
                .contains("\"number\":5,\"number~more\":[6]");
    }

    @Test
    void undeclaredContentDoesNotTurnAValueIntoAnObject() throws IOException {
        JsonNode json = json(SHOP, order("", "<customer>Ann <b>Lee</b></customer>"));

        assertThat(json.get("customer").asText()).isEqualTo("Ann Lee");
        assertThat(json.at("/customer~0more/0/b/0").asText()).isEqualTo("Lee");
    }

    @Test
    void anotherSchemaRenamesNoKey() throws IOException {
        Ontology more = ontology(ORDER_XSD, "ex:customer rdfs:domain shop:order .");

        JsonNode json = json(more, order("", "<customer xmlns='urn:ex'>theirs</customer><customer>ours</customer>"));

        assertThat(json.get("customer").asText()).isEqualTo("ours");
        assertThat(json.get(more.typeSystem().property("urn:ex#customer").secondKey())
                        .get(0)
                        .asText())
                .isEqualTo("theirs");
    }

    @Test
    void aValueAppearsUnderItsSuperpropertiesToo() throws IOException {
        Ontology ontology =
                ontology(ORDER_XSD, "shop:tag rdfs:subPropertyOf ex:label . shop:line rdfs:subPropertyOf ex:part .");

        JsonNode json = json(ontology, order("<tag>a</tag><line><sku>s</sku></line>"));

        assertThat(json.get("label")).isEqualTo(json.get("tag")).hasSize(1);
        assertThat(json.get("part")).isEqualTo(json.get("line")).hasSize(1);
    }
}
