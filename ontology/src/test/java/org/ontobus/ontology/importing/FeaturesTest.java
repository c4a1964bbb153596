package org.ontobus.ontology.importing;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.Node;
import org.apache.jena.riot.Lang;
import org.apache.jena.shacl.Shapes;
import org.apache.jena.vocabulary.RDFS;
import org.apache.jena.vocabulary.XSD;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.ImportedSchema;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.types.EventType;
import org.ontobus.testing.Fixtures;
import org.ontobus.testing.Graphs;

class FeaturesTest {
    private static final Path XSD = Path.of("src/test/resources/org/ontobus/ontology/importing/survey.xsd");
    private static final Imports SURVEY = Imports.of(Schemas.read(List.of(XSD)));
    private static final List<Ontology> STRICT = SURVEY.bothWays(Imports.STRICT);

    @Test
    void theTurtleDeclaresWhatTheXsdDoes() {
        SURVEY.assertSameBothWays();
        assertThat(SURVEY.fromTurtle().type("s:well").lineage())
                .extracting(EventType::name)
                .contains("find");
        assertThat(ImportedSchema.of(SURVEY.xsd()).turtle()).isEqualTo(SURVEY.turtle());
    }

    @Test
    void documentationStaysText() {
        Graph graph = Graphs.parse(SURVEY.turtle(), Lang.TURTLE);

        assertThat(graph.find(Node.ANY, RDFS.Nodes.comment, Node.ANY)
                        .mapWith(triple -> triple.getObject().getLiteralLexicalForm())
                        .toSet())
                .containsExactlyInAnyOrder(
                        "A \"walk\" over a site \\ or two.\n\nIt ends in \"\"\"", "The site's own code.");
        assertThat(SURVEY.turtle()).contains("\"open\"  # Not done.").doesNotContain("rdfs:range");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<code>AB1</code>",
                "<code>$12^</code>",
                "<state>a \"b\"</state>",
                "<depth>99.25</depth>",
                "<depth>unknown</depth>",
                "<corner>1 2.5</corner>",
                "<hash>0aFF</hash>",
                "<day>2000-01-02</day>",
                "<tag> a  b </tag>",
                "<version>2</version>",
                "<version/>",
                "<count xsi:nil='true'/>",
                "<price currency='x' xsi:nil='true'/>",
                "<price currency='x'>1.50</price>",
                "<place xsi:type='Well'><name>n</name><dry>true</dry></place><place xsi:type='Named'><name>m</name></place>",
                "<well><level>1</level></well><cairn><name>c</name></cairn><well><dry>0</dry></well>",
                "<key>a</key><value>1</value><key>b</key><value>2</value>",
                "<label>plain</label>",
                "<label xsi:type='TaggedLabel' xml:lang='de'>fein</label>",
                "<note xml:lang='en'><b>bold</b></note>",
                "<bag/>",
                "<bag><cairn><name>c</name></cairn><x>1</x></bag>",
                "<bag xmlns:o='urn:o' o:k='v'><y>1</y><x>2</x></bag>",
                "<local xmlns=''>l</local>",
                "<größe>1e3</größe>",
                "<free><any thing='1'/></free>",
                "<p:stamp><by xmlns=''>me</by></p:stamp>",
                "<survey id='a' words='x y' p:origin='o'><survey><code>AB</code></survey></survey>"
            })
    void aValidDocumentIsTakenAndSurvivesRdf(String content) throws Exception {
        String document = survey(content);
        Reference reference = Reference.of(XSD);

        assertThat(reference.accepts(document)).isTrue();
        // SHACL's patterns are XPath's, where Jena's are Java's.
        String javaPatterns = SURVEY.turtle().replace("[A-Z-[IO]]", "[A-Z&&[^IO]]");
        Reference.assertConforms(
                Shapes.parse(Graphs.parse(javaPatterns, Lang.TURTLE)), Fixtures.event(STRICT.get(1), document));
        for (Ontology ontology : STRICT) {
            assertThat(Imports.errors(ontology, document)).isEmpty();
            for (int seed = 0; seed < 4; seed++) {
                reference.assertSurvivesRdf(ontology, document, seed);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <code>AI1</code>                                             | BAD_VALUE
            <code>ABCDE</code>                                           | BAD_VALUE
            <state> open</state>                                         | BAD_VALUE
            <depth>100.5</depth>                                         | BAD_VALUE
            <depth>1.234</depth>                                         | BAD_VALUE
            <corner>1 2 3</corner>                                       | BAD_VALUE
            <corner>1 -2</corner>                                        | BAD_VALUE
            <hash>0aFF00</hash>                                          | BAD_VALUE
            <day>2000-01-01</day>                                        | BAD_VALUE
            <version>3</version>                                         | BAD_VALUE
            <survey id='1'/>                                             | BAD_VALUE
            <tag xsi:nil='true'/>                                        | UNDECLARED
            <count xsi:nil='true'>1</count>                              | UNDECLARED
            <price xsi:nil='true'/>                                      | MISSING
            <place/>                                                     | WRONG_TYPE
            <place xsi:type='Price'/>                                    | WRONG_TYPE
            <place xsi:type='Named'><name>a</name><name>b</name></place> | TOO_MANY
            <well><dry>1</dry><level>1</level></well>                    | OUT_OF_ORDER
            <well/>                                                      | MISSING
            <find xsi:type='Named'><name>a</name></find>                 | UNDECLARED
            <key>a</key><key>b</key><value>1</value><value>2</value>     | OUT_OF_ORDER
            <key>a</key><value>1</value><key>b</key>                     | MISSING
            <bag><y>1</y></bag>                                          | MISSING
            <bag k='v'/>                                                 | UNDECLARED
            <local>l</local>                                             | UNQUALIFIED
            """)
    void anInvalidDocumentIsRefusedInStrict(String content, Code code) throws Exception {
        assertThat(Reference.of(XSD).accepts(survey(content))).isFalse();
        for (Ontology ontology : STRICT) {
            assertThat(Imports.errors(ontology, survey(content)))
                    .extracting(Problem::code)
                    .startsWith(code);
        }
    }

    @Test
    void mixedContentKeepsItsOrderThroughOurOwnTriples() {
        String note = "<note>It is <b>very</b> <i>deep</i>, here.</note>";
        Ontology ontology = STRICT.get(1);

        String triples = Format.NTRIPLES.write(Fixtures.event(ontology, survey(note)));

        assertThat(Format.ECCO.write(Fixtures.event(ontology, triples))).contains(note);
    }

    @Test
    void attributesOfOneNamespaceShareAPrefix() {
        String xml = Format.ECCO.write(Fixtures.event(STRICT.get(0), survey("<bag xmlns:o='urn:o' o:a='1' o:b='2'/>")));

        assertThat(xml).contains("<bag xmlns:a1=\"urn:o\" a1:a=\"1\" a1:b=\"2\">");
    }

    @Test
    void hugeAndNestedCountsCostNoMoreThanTheDocument() {
        Imports counted = Imports.of(Fixtures.xsd("""
                <xs:element name="r"><xs:complexType><xs:choice minOccurs="2" maxOccurs="9999">
                <xs:element name="a" type="xs:int" maxOccurs="9999"/>
                <xs:sequence><xs:element name="b" type="xs:int"/><xs:element name="c" type="xs:int"/></xs:sequence>
                </xs:choice></xs:complexType></xs:element>"""));
        Ontology ontology = counted.fromTurtle(Imports.STRICT);
        String pair = "<b>1</b><c>1</c>";

        assertThat(Imports.errors(ontology, "<r xmlns='urn:shop'>" + "<a>1</a>".repeat(20_000) + "</r>"))
                .isEmpty();
        assertThat(Imports.errors(ontology, "<r xmlns='urn:shop'>" + pair.repeat(9999) + "</r>"))
                .isEmpty();
        assertThat(Imports.errors(ontology, "<r xmlns='urn:shop'>" + pair.repeat(9999) + "<a>1</a></r>"))
                .isNotEmpty();
    }

    private static String survey(String content) {
        return "<survey xmlns='urn:survey' xmlns:p='urn:parts#' xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance'>"
                + content + "</survey>";
    }
}
