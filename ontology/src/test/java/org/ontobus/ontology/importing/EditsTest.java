package org.ontobus.ontology.importing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.testing.Fixtures;

class EditsTest {
    private static final Imports ORDER = Imports.of(Fixtures.ORDER_XSD);
    private static final String CUSTOMER =
            "sh:path shop:customer ; sh:order 1 ; sh:minCount 1 ; sh:maxCount 1 ; sh:datatype xsd:string";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            sh:maxCount 1                                         |                                    | <customer/><customer/>
            sh:minCount 2                                         | <customer/><customer/>             | <customer/>
            sh:maxCount 0                                         |                                    | <customer/>
            sh:datatype xsd:integer ; sh:maxInclusive 9           | <customer>9</customer>             | <customer>10</customer>
            sh:minExclusive 0                                     | <customer>0.5</customer>           | <customer>0</customer>
            sh:in ( "a" "bb" ) ; sh:maxLength 1                   | <customer>a</customer>             | <customer>bb</customer>
            sh:pattern "b+?c"                                     | <customer>abbcd</customer>         | <customer>ac</customer>
            sh:pattern "^(?:a)b"                                  | <customer>abc</customer>           | <customer>cab</customer>
            sh:hasValue "a"                                       | <customer>a</customer>             |
            sh:or ( [ sh:datatype xsd:date ] [ sh:in ( "now" ) ] )| <customer>now</customer>           | <customer>1</customer>
            sh:node [ sh:property [ sh:path shop:name ] ]         | <customer><name>n</name></customer> | <customer><nick/></customer>
            """)
    void anEditTakesEffect(String constraints, String taken, String refused) {
        Ontology ontology = edited(CUSTOMER, "sh:path shop:customer ; sh:order 1 ; " + constraints)
                .fromTurtle(Imports.STRICT);

        assertThat(ontology.warnings()).isEmpty();
        assertThat(Imports.errors(ontology, Fixtures.order("", Objects.toString(taken, ""))))
                .isEmpty();
        assertThat(Imports.errors(ontology, Fixtures.order("", Objects.toString(refused, ""))))
                .isNotEmpty();
    }

    @Test
    void anAddedPropertyStandsAtItsOrderOrElseAnywhere() {
        Ontology ontology = edited(
                        CUSTOMER,
                        CUSTOMER
                                + " ], [ sh:path shop:fee ; sh:order 1.5 ; sh:datatype xsd:decimal ; sh:maxCount 1 ], [ sh:path shop:memo")
                .fromTurtle(Imports.STRICT);

        assertThat(Format.JSONLD.write(Fixtures.event(
                        ontology, Fixtures.order("<memo>a</memo><fee>1.5</fee><tag>t</tag><memo>b</memo>"))))
                .contains("\"fee\":1.5", "\"memo\":[\"a\",\"b\"]");
        assertThat(Imports.errors(ontology, Fixtures.order("<tag>t</tag><fee>1</fee>")))
                .extracting(Problem::code)
                .containsExactly(Code.OUT_OF_ORDER);
    }

    @Test
    void aRemovedPropertyIsUndeclaredAndItsShapeIsNoFault() {
        Ontology ontology = edited("sh:property [ sh:path shop:line ; sh:order 6 ; sh:node shop:lineShape ] ;", "")
                .fromTurtle(Imports.STRICT);

        assertThat(ontology.warnings()).isEmpty();
        for (String event : List.of(
                Fixtures.order("<line/>"), Fixtures.PREFIXES + "[] a shop:order ; shop:customer 'c' ; shop:line 1 .")) {
            assertThat(Imports.errors(ontology, event))
                    .extracting(Problem::code)
                    .containsExactly(Code.UNDECLARED);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            sh:path shop:c ; sh:datatype xsd:strng                          | allowed: xsd:string
            sh:path shop:c ; sh:datatype xsd:int, xsd:long                  | already has sh:datatype
            sh:path shop:c ; sh:maxcount 1                                  | allowed: sh:maxCount
            sh:path shop:c ; ob:nilable true                                | allowed: ob:nillable
            sh:path shop:c ; sh:lessThan shop:due                           | a shape of its own
            sh:path shop:c ; sh:minCount -1                                 | a whole number
            sh:path shop:c ; sh:minCount 2 ; sh:maxCount 1                  | at least 2 and at most 1
            sh:path shop:c ; sh:order "first"                               | a number
            sh:path shop:c ; sh:node shop:lineShap                          | allowed: lineShape
            sh:path shop:c ; sh:in "a"                                      | a list
            sh:path shop:c ; sh:datatype xsd:int ; sh:in ( "a" )            | sh:in cannot be applied
            sh:path shop:c ; sh:datatype xsd:int ; sh:maxLength 2           | sh:maxLength cannot be applied
            sh:path shop:c ; sh:datatype xsd:int ; sh:defaultValue "a"      | allowed: xsd:int
            sh:path shop:c ; sh:datatype xsd:int ; ob:xmlType xsd:ID        | contradicts
            sh:path shop:c ; sh:datatype xsd:int ; sh:node shop:lineShape   | sh:node
            sh:path shop:c ; sh:minInclusive 2 ; sh:maxInclusive 1          | cannot be applied
            sh:path shop:c ; sh:pattern "(a"                                | sh:pattern cannot be applied
            sh:path shop:c ; sh:pattern "a^b"                               | only at its ends
            sh:path shop:c ; ob:attribute true ; sh:node shop:lineShape     | an attribute holds one value
            sh:path shop:c ; ob:attribute "yes"                             | true, false
            sh:path shop:c ; ob:fixed true                                  | needs the value
            sh:path ( shop:a shop:b )                                       | ends in its XML name
            sh:minCount 1                                                   | has no sh:path
            """)
    void aMistakeIsRefusedAtItsLine(String shape, String told) {
        Imports wrong = edited(CUSTOMER, shape);

        Problem problem = Fixtures.refusal(wrong::fromTurtle);

        assertThat(problem.file()).isEqualTo("imported.ttl");
        assertThat(wrong.turtle().lines().toList().get(problem.line() - 1)).contains(shape);
        assertThat(problem.toString()).contains(told).doesNotContain("null");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "shop:lineShape sh:node shop:lineShape .",
                "shop:lineShape ob:part [ sh:node shop:lineShape ] .",
                "shop:lineShape ob:part _:a . _:a ob:part _:a .",
                "shop:v a ob:SourceShape ; sh:datatype xsd:int ; sh:node shop:v ."
            })
    void aShapeCannotBeMadeOfItself(String statements) {
        assertThat(Fixtures.refusal(new Imports(ORDER.xsd(), ORDER.turtle() + statements)::fromTurtle)
                        .message())
                .contains("itself");
    }

    @Test
    void aSourcesShapesDoNotBindAnotherSourceOfTheSameType() {
        Ontology ontology =
                ORDER.fromTurtle(Fixtures.PREFIXES + "ex:Sale a owl:Class ; owl:equivalentClass shop:order .");

        assertThat(Imports.errors(ontology, Fixtures.PREFIXES + "[] a ex:Sale ; shop:state 'lost' ."))
                .isEmpty();
        assertThat(Imports.errors(ontology, Fixtures.order("<state>lost</state>")))
                .isNotEmpty();
    }

    @Test
    void editedShapesReplaceTheirXsdWhenBothAreLoaded() {
        Ontology ontology =
                ORDER.fromXsd(edited(CUSTOMER, "sh:path shop:customer").turtle());

        assertThat(Imports.errors(ontology, Fixtures.order("", ""))).isEmpty();
        assertThat(ontology.warnings()).singleElement().asString().contains("an XSD too");
    }

    @Test
    void twoImportsWithAPartInCommonLoadTogether() {
        String common =
                "<xs:complexType name='T'><xs:attribute name='n' type='xs:int' use='required'/></xs:complexType>";
        Ontology ontology = new Schemas(Stream.of("a", "b")
                        .map(name -> new SchemaFile(
                                name + ".ttl",
                                Imports.of(Fixtures.xsd(common + "<xs:element name='" + name + "' type='shop:T'/>"))
                                        .turtle()))
                        .toList())
                .compile();

        assertThat(ontology.warnings()).isEmpty();
        assertThat(Imports.errors(ontology, "<a xmlns='urn:shop' n='1'/>")).isEmpty();
        assertThat(Imports.errors(ontology, "<b xmlns='urn:shop'/>")).hasSize(1);
    }

    private static Imports edited(String before, String after) {
        assertThat(ORDER.turtle()).containsOnlyOnce(before);
        return new Imports(ORDER.xsd(), ORDER.turtle().replace(before, after));
    }
}
