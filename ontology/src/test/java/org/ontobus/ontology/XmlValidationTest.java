package org.ontobus.ontology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.ontobus.testing.Fixtures.ORDER_XSD;
import static org.ontobus.testing.Fixtures.event;
import static org.ontobus.testing.Fixtures.ontology;
import static org.ontobus.testing.Fixtures.order;
import static org.ontobus.testing.Fixtures.reader;
import static org.ontobus.testing.Fixtures.refusal;
import static org.ontobus.testing.Fixtures.xsd;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

class XmlValidationTest {
    private static final Ontology SHOP = ontology(ORDER_XSD);

    @Test
    void namesTheLinePathValueAndWhatIsAllowed() {
        Problem problem = refusal(() -> event(
                SHOP, order("\n<line><sku>a</sku></line>\n<line><sku>b</sku>\n<quantity>many</quantity></line>")));

        assertThat(problem)
                .hasToString(
                        "line 4: /order/line[2]/quantity: the value is not allowed; found \"many\"; allowed: xsd:long [bad-value]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <customer>c</customer><state>lost</state>                  | BAD_VALUE | /order/state       | open, paid
            <customer>c</customer><state/>                             | BAD_VALUE | /order/state       | open, paid
            <customer>c</customer><due>2030-02-30</due>                | BAD_VALUE | /order/due         | xsd:date
            <customer>c</customer><due><day>3</day></due>              | BAD_VALUE | /order/due         | xsd:date
            <state>open</state>                                        | MISSING   | /order             | customer is required
            <customer>c</customer><line><weight>1</weight></line>      | MISSING   | /order/line        | one of sku, gift
            <customer>c</customer><customer>d</customer>               | TOO_MANY  | /order/customer[2] | at most 1
            """)
    void refusesWrongAndMissingValues(String content, Code code, String path, String words) {
        Problem problem = refusal(() -> event(SHOP, order("", content)));

        assertThat(problem.code()).isEqualTo(code);
        assertThat(problem.path()).isEqualTo(path);
        assertThat(problem.toString()).contains(words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <tag>kept</tag><customer>c</customer>                  | OUT_OF_ORDER       | kept
            <customer>c</customer><colour>kept</colour>            | UNDECLARED         | kept
            <customer mood='kept'>c</customer>                     | UNDECLARED         | kept
            <customer>c</customer>kept                             | UNDECLARED         | kept
            <customer xmlns=''>kept</customer>                     | UNQUALIFIED        | kept
            <customer>c</customer><due>2030-01-02T03:04:05Z</due>  | DATE_TIME_FOR_DATE | 05Z"^^xsd:dateTime
            """)
    void keepsWhatIsIrregularUnlessTheTypeIsStrict(String content, Code code, String written) {
        EventReader.Result result = reader(SHOP).read(order("", content));
        Ontology strict = ontology(ORDER_XSD, "shop:order ob:validation 'strict' .");

        assertThat(result.warnings()).extracting(Problem::code).containsExactly(code);
        assertThat(Format.TURTLE.write(result.events().get(0))).contains(written);
        assertThat(refusal(() -> event(strict, order("", content))).code()).isEqualTo(code);
    }

    @Test
    void onlyWarnsInReportMode() {
        EventReader.Result result = reader(ontology(ORDER_XSD, "shop:order ob:validation 'report' ."))
                .read(order("id='x'", ""));

        assertThat(result.warnings()).extracting(Problem::code).containsExactly(Code.BAD_VALUE, Code.MISSING);
        assertThat(Format.JSONLD.write(result.events().get(0))).contains("\"id\":\"x\"");
    }

    @Test
    void takesWildcardContentAndNilWithoutAWord() {
        String nil = "<quantity xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance' xsi:nil='true'/>";
        EventReader.Result result =
                reader(SHOP).read(order("<line><sku>a</sku>" + nil + "</line><extra><any a='1'><b/></any></extra>"));

        assertThat(result.warnings()).isEmpty();
        assertThat(Format.TURTLE.write(result.events().get(0)))
                .contains(":a \"1\"")
                .doesNotContain(":quantity");
    }

    @Test
    void reportsEveryErrorUpToABound() {
        String lines = "<line><sku>a</sku><weight>x</weight></line>".repeat(70);

        RefusedException refused = catchThrowableOfType(RefusedException.class, () -> event(SHOP, order(lines)));

        assertThat(refused.problems()).hasSize(51).last().asString().contains("20 more errors");
    }

    @Test
    void followsSubstitutionGroupsAndXsiType() {
        Ontology zoo = ontology(xsd("""
                <xs:complexType name="Animal"><xs:sequence><xs:element name="name" type="xs:string"/></xs:sequence></xs:complexType>
                <xs:complexType name="Bird"><xs:complexContent><xs:extension base="shop:Animal">
                  <xs:sequence><xs:element name="span" type="xs:int"/></xs:sequence></xs:extension></xs:complexContent></xs:complexType>
                <xs:element name="animal" type="shop:Animal"/>
                <xs:element name="bird" type="shop:Bird" substitutionGroup="shop:animal"/>
                <xs:element name="zoo"><xs:complexType><xs:sequence><xs:element ref="shop:animal" maxOccurs="9"/></xs:sequence></xs:complexType></xs:element>
                """));
        EventReader.Result result = reader(zoo).read("""
                <zoo xmlns="urn:shop" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
                  <bird><name>a</name><span>1</span></bird><animal xsi:type="Bird"><name>b</name><span>2</span></animal></zoo>""");

        assertThat(result.warnings()).isEmpty();
        assertThat(Format.JSONLD.write(result.events().get(0))).contains("\"span\":1}", "\"span\":2}");
        assertThat(zoo.type("bird").isA(zoo.type("animal"))).isTrue();
    }

    @Test
    void refusesAnUnknownTypeWithTheNearest() {
        assertThat(refusal(() -> event(SHOP, "<ordr xmlns='urn:shop'/>")).toString())
                .contains("found \"ordr\"; allowed: order");
        assertThat(refusal(() -> event(SHOP, "<order xmlns='urn:shop:2'/>")).toString())
                .contains("allowed: urn:shop#order");
    }

    @Test
    void refusesATypeThatTheTopicDoesNotCover() {
        Ontology ontology = ontology(ORDER_XSD, "ex:Other a owl:Class .");

        assertThat(refusal(() -> reader(ontology).read(order(""), null, ontology.type("Other")))
                        .code())
                .isEqualTo(Code.WRONG_TYPE);
    }
}
