package org.ontobus.ontology.mapping;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.testing.Fixtures.refusal;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Provenance;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.types.EventType;
import org.ontobus.testing.Fixtures;

class MappingTest {
    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            ex:buyer "line[1]/sku"                                      => 'buyer':'x1'
            ex:buyer "extra/p[@name = 'colour']"                        => 'buyer':'red'
            ex:total "sum(line/weight) div 1000"                        => 'total':1.75
            ex:total "(46.4e0 - 32) div 1.8"                            => 'total':8
            ex:total "line[2]/quantity * 2" ; ex:buyer "customer"       => 'buyer':'Ada'
            ex:note [ ob:select "rush" ; ob:codes ((false "no") (true "yes")) ] => 'note':['yes']
            ex:note [ ob:select "line[1]/price" ; ob:codes ((2.5 "low")) ] => 'note':['low']
            ex:total "line[1]/price"                                    => 'total':2.50
            ex:buyer "customer || ' #' || @id"                          => 'buyer':'Ada #7'
            ex:note "tag ! tokenize(.)"                                 => 'note':['a','b','c']
            ex:note "'fixed'", 5, ex:thing                              => 'note':['fixed',{'@value':'5','@type':'http://www.w3.org/2001/XMLSchema#integer'},{'@id':'urn:ex#thing'}]
            ex:buyer [ ob:select "state" ; ob:codes (("paid" "Done")) ] => 'buyer':'Done'
            ex:buyer "customer" ; ex:note [ ob:select "due" ; ob:codes (("a" "b")) ; ob:otherwise "none" ] => 'buyer':'Ada','note':['none']
            ex:item [ ob:each "line" ; ob:when "weight > 300" ; ex:code "sku" ] => 'item':[{'code':'x1'}]
            ex:note [ ob:iri "'urn:c:' || tag[1]" ]                     => 'note':['urn:c:a%20b']
            ob:with [ ob:each "line[2]" ; ex:buyer "sku" ; ex:total "price" ] => 'buyer':'x2','total':4
            ob:language "'EN-gb'" ; ex:title "customer"                 => 'title':[{'@value':'Ada','@language':'en-GB'}]
            ex:title "customer"                                         => 'title':[{'@value':'Ada'}]
            """)
    void computesValues(String statements, String json) {
        assertThat(Sales.json(Sales.ontology(statements))).containsExactly(json);
    }

    @Test
    void splitsADocumentIntoEventsThatAreLinkedToIt() {
        Ontology ontology = Sales.ontology(
                "ob:each 'line' ; ob:iri \"'urn:sale:' || sku\" ; ex:buyer '../customer' ; ob:timestamp '../@timestamp'");
        List<Event> events = Sales.events(ontology);

        assertThat(events).extracting(event -> event.type().name()).containsExactly("order", "Sale", "Sale");
        assertThat(events.subList(1, 3)).extracting(Event::id).containsExactly("urn:sale:x1", "urn:sale:x2");
        assertThat(events.get(2).sourceType()).isEqualTo("urn:shop#order");
        assertThat(events.get(2).start()).isEqualTo("2030-01-01T08:00:00Z");
        assertThat(Format.NTRIPLES.write(events.get(2)))
                .contains("<urn:sale:x2> <" + Provenance.DERIVED_FROM + "> <"
                        + events.get(0).id() + ">");
        assertThat(ontology.warnings()).isEmpty();
    }

    @Test
    void aSourceWithAKeyGivesTheSameIdentitiesAgain() {
        EventReader reader = Fixtures.reader(
                Sales.ontology("ob:each 'line' ; ex:buyer 'sku' . shop:order owl:hasKey (shop:customer)"));
        List<Event> first = reader.read(Sales.ORDER).events();

        assertThat(first)
                .extracting(Event::id)
                .doesNotHaveDuplicates()
                .isEqualTo(reader.read(Sales.ORDER).events().stream()
                        .map(Event::id)
                        .toList());
        assertThat(first).allMatch(Event::isKeyed);
    }

    @Test
    void chainsMappingsButNeverThroughOneTwice() {
        Ontology ontology = Sales.ontology("""
                ex:buyer 'customer' . ex:Refund rdfs:subClassOf ex:Sale .
                [] ob:from ex:Sale ; ob:to ex:Refund ; ex:buyer "'not ' || buyer"
""");

        assertThat(Sales.json(ontology)).containsExactly("'buyer':'Ada'", "'buyer':'not Ada'");
        assertThat(ontology.mappedTypes(ontology.type("order")))
                .extracting(EventType::name)
                .containsExactly("Sale", "Refund");
    }

    @Test
    void theTopicOfTheMappedTypeTakesTheSource() {
        Ontology ontology = Sales.ontology("ex:buyer 'customer'");
        EventReader reader = Fixtures.reader(ontology);

        assertThat(reader.read(Sales.ORDER, null, ontology.type("Sale")).events())
                .hasSize(2);
        assertThat(refusal(() -> reader.read(Sales.ORDER, null, ontology.type("Item")))
                        .code())
                .isEqualTo(Code.WRONG_TYPE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ob:when 'due' ; ex:buyer 'customer'", "ob:each 'due' ; ob:optional true ; ex:buyer '.'"})
    void passesOverASourceWhereItIsToldTo(String statements) {
        assertThat(Sales.json(Sales.ontology(statements))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            ex:buyer "due"                                       => MAPPING_FAILED => yields nothing
            ob:each "due" ; ex:buyer "."                         => MAPPING_FAILED => yields nothing from this order
            ex:total "customer * 2"                              => MAPPING_FAILED => the mapping at schema1:2 fails
            ex:note "number(customer)", "tag"                    => MAPPING_FAILED => NaN
            ex:note [ ob:select "state" ; ob:codes (("open" 1)) ] => MAPPING_FAILED => has no such code; found "paid"; allowed: open
            ob:iri "customer" ; ex:note "tag"                    => MAPPING_FAILED => gives no IRI
            ob:language "tag" ; ex:title "customer"              => MAPPING_FAILED => gives no language tag
            ex:buyer "tag"                                       => TOO_MANY       => /Sale/buyer
            ex:total "customer"                                  => BAD_VALUE      => /Sale/total
            """)
    void refusesADocumentOnWhichItFails(String statements, Code code, String message) {
        Ontology ontology = Sales.ontology(statements);
        Problem problem = refusal(() -> Sales.events(ontology));

        assertThat(problem.code()).isEqualTo(code);
        assertThat(problem.toString()).contains(message);
    }

    @Test
    void onlyWarnsOfAFailureWhereTheTargetIsInReportMode() {
        EventReader.Result result = Fixtures.reader(Sales.ontology("ex:buyer 'due' . ex:Sale ob:validation 'report'"))
                .read(Sales.ORDER);

        assertThat(result.events()).hasSize(1);
        assertThat(result.warnings()).extracting(Problem::code).containsExactly(Code.MAPPING_FAILED);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            ex:byuer "customer"                          => has no such property; found "urn:ex#byuer"; allowed: buyer
            shop:buyer "customer"                        => allowed: <urn:ex#buyer>
            ob:eahc "line" ; ex:buyer "sku"              => allowed: ob:each
            ex:buyer "custmer"                           => allowed: customer
            ex:buyer "Ada"                               => a constant needs quotes of its own
            ex:buyer "line[sku = x1]/sku"                => no loaded schema has this name here
            ex:buyer "customer["                         => the XPath is wrong
            ex:buyer "doc('a.xml')"                      => cannot use the function doc()
            ex:item [ ex:buyer "customer" ]              => has no such property
            ex:item [ ]                                  => needs properties
            ob:each "line", "tag" ; ex:buyer "."         => ob:each is given twice
            ex:note [ ob:select "tag" ; ob:codes ("a") ] => a list of pairs
            ex:total "1,5"^^xsd:decimal                  => the constant is not of its datatype
            ex:total shop:price                          => a path in quotes
            ex:buyer "tag" ; ob:from shop:ordr           => no loaded schema has this type
            ob:when "rush" ; ex:buyer "customer"         => allowed: rush = true()
            ob:xslt "absent.xsl"                         => names no file
            """)
    void refusesAWrongMappingOnLoading(String statements, String message) {
        assertThat(refusal(() -> Sales.ontology(statements)).toString())
                .startsWith("schema1:2: ")
                .contains(message);
    }

    @Test
    void makesOneEventOfTranslationsButNotOfTwoItemsInOneLanguage() {
        Ontology ontology = Sales.ontology(
                "ob:each 'line' ; ob:groupBy 'weight' ; ob:language 'price/@currency' ; ex:title 'sku' ; ex:total 'weight'");
        String lines = Stream.of("one en 1", "eins de 1", "other en 1", "zwei de 2")
                .map(line -> "<line><sku>%1$s</sku><weight>%3$s</weight><price currency='%2$s'>0</price></line>"
                        .formatted((Object[]) line.split(" ")))
                .collect(joining());

        assertThat(Fixtures.reader(ontology).read(Fixtures.order(lines)).events().stream()
                        .skip(1)
                        .map(Sales::json))
                .containsExactly(
                        "'title':[{'@value':'one','@language':'en'},{'@value':'eins','@language':'de'}],'total':1",
                        "'title':[{'@value':'other','@language':'en'}],'total':1",
                        "'title':[{'@value':'zwei','@language':'de'}],'total':2");
    }

    @Test
    void takesTheEventsOutOfAnEnvelopeAndWarnsOfWhatElseMayBeOne() {
        EventReader reader = Fixtures.reader(Fixtures.ontology(Fixtures.ORDER_XSD, "shop:orders a ob:Envelope ."));
        EventReader.Result result = reader.read(
                "<orders xmlns='urn:shop'><title>t</title>%1$s<entry>%1$s</entry>\n<oder><a/></oder></orders>"
                        .formatted(Fixtures.order("")));

        assertThat(result.events()).extracting(event -> event.type().name()).containsExactly("order", "order");
        assertThat(result.warnings())
                .extracting(Problem::line, Problem::path)
                .containsExactly(org.assertj.core.groups.Tuple.tuple(2, "/orders/oder"));
        assertThat(refusal(() -> reader.read("<orders xmlns='urn:shop'/>")).code())
                .isEqualTo(Code.MISSING);
    }

    @Test
    void forgetsWhatIsSaidOfASchemaThatIsNotLoaded() {
        String both =
                "ex:buyer 'customer' ; ob:from <urn:old#order> . <urn:old#order> owl:hasKey (<urn:old#id>) . [] ob:ifLoaded shop:, <urn:old#>";
        Ontology ontology = Sales.ontology(both);

        assertThat(Sales.json(ontology)).containsExactly("'buyer':'Ada'");
        assertThat(ontology.type("order").iri()).isEqualTo("urn:shop#order");
        assertThat(ontology.warnings()).isEmpty();
        assertThat(Fixtures.ontology(Sales.mapping(both)).warnings())
                .singleElement()
                .asString()
                .contains("has no effect");
    }
}
