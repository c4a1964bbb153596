package org.ontobus.ontology.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ontobus.testing.Fixtures.refusal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.testing.Fixtures;

/** Mappings by XSLT and by SPARQL. */
class ProgramsTest {
    @TempDir
    Path folder;

    private Ontology withStylesheet(String template) throws IOException {
        Files.writeString(folder.resolve("order.xsd"), Fixtures.ORDER_XSD);
        Files.writeString(folder.resolve("sale.ttl"), Fixtures.PREFIXES + Sales.mapping("ob:xslt 'sale.xsl'"));
        Files.writeString(folder.resolve("secret.txt"), "secret");
        Files.writeString(folder.resolve("sale.xsl"), """
                <xsl:stylesheet version='3.0' xmlns:xsl='http://www.w3.org/1999/XSL/Transform' xmlns='urn:ex#'
                    xmlns:f='urn:f' xpath-default-namespace='urn:shop' expand-text='yes'><xsl:template match='/order'>
                %s</xsl:template></xsl:stylesheet>""".formatted(template.replace(
                "SECRET", folder.resolve("secret.txt").toUri().toString())));
        return Schemas.read(List.of(folder)).compile();
    }

    private static Ontology withQuery(String query) {
        return Sales.ontology("ob:sparql '''" + query + " '''");
    }

    @Test
    void aStylesheetMakesAnEventOfEachElement() throws IOException {
        Ontology ontology = withStylesheet(
                "<xsl:for-each select='line'><Sale><buyer>{../customer}</buyer><total>{price * 2}</total></Sale></xsl:for-each>");

        assertThat(Sales.json(ontology)).containsExactly("'buyer':'Ada','total':5", "'buyer':'Ada','total':8");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            <xsl:sequence select='()'/>                         => yields nothing
            <Sale><total>{customer}</total></Sale>              => makes what is refused at /Sale/total
            <Item/>                                             => makes what is refused
            <Sale><note>{unparsed-text('SECRET')}</note></Sale> => fails
            <Sale><note>{doc('SECRET')}</note></Sale>           => fails
            <Sale><note>{parse-xml('a')}</note></Sale>          => sale.xsl:3: a stylesheet cannot use parse-xml()
            <xsl:value-of select='1 +'/>                        => sale.xsl:3: the stylesheet is wrong
            <xsl:message terminate='yes'/>                      => fails
            <xsl:for-each select='1 to 2000000000'><xsl:if test='. lt 0'>x</xsl:if></xsl:for-each> => cut off after
            {some $a in 1 to 99999, $b in 1 to 99999 satisfies $a + $b lt count(line)} => cut off after
            <xsl:try>{count((1 to 2000000000)[. mod 7 = 9])}<xsl:catch/></xsl:try> => cut off after
            <xsl:result-document href='SECRET'>x</xsl:result-document> => result-document
            """)
    void saysWhatIsWrongWithAStylesheet(String template, String message) throws IOException {
        assertThatThrownBy(() -> Sales.events(withStylesheet(template)))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining(message);
        assertThat(folder.resolve("secret.txt")).hasContent("secret");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            <xsl:for-each select='line'><xsl:sort select='price' order='descending'/>{position()}{sku}</xsl:for-each> => 1x22x1
            <xsl:for-each-group select='line' group-by='substring(sku, 1, 1)'>{count(current-group())}</xsl:for-each-group> => 2
            <xsl:for-each-group select='*' group-starting-with='line[price > 3]'>g</xsl:for-each-group> => gg
            <xsl:for-each select='line'><xsl:number count='line[sku]'/></xsl:for-each> => 12
            <xsl:analyze-string select='customer' regex='d'><xsl:matching-substring>-</xsl:matching-substring><xsl:non-matching-substring>{.}</xsl:non-matching-substring></xsl:analyze-string> => A-a
            <xsl:iterate select='line'><xsl:param name='n' select='0'/><xsl:on-completion>{$n}</xsl:on-completion><xsl:next-iteration><xsl:with-param name='n' select='$n + price'/></xsl:next-iteration></xsl:iterate> => 6.5
            {line[last()]/sku}{(//line/sku)[1]}{fold-left(line, '', function($all, $line) { $all || $line/sku })} => x2x1x1x2
            <xsl:apply-templates select='line/sku'/> => x1x2
            """)
    void countingItsWorkLeavesAStylesheetsResultAlone(String content, String result) throws IOException {
        assertThat(Sales.json(withStylesheet("<Sale><buyer>" + content + "</buyer></Sale>")))
                .containsExactly("'buyer':'" + result + "'");
    }

    @Test
    void aStylesheetMayRecurseFarWithinItsBudget() throws IOException {
        Ontology ontology = withStylesheet("""
                <Sale><total>{f:sum(5000, 0)}</total><xsl:call-template name='down'><xsl:with-param name='n' select='5000'/></xsl:call-template></Sale>
                </xsl:template>
                <xsl:function name='f:sum'><xsl:param name='n'/><xsl:param name='sum'/>
                  <xsl:sequence select='if ($n = 0) then $sum else f:sum($n - 1, $sum + 1)'/></xsl:function>
                <xsl:template name='down'><xsl:param name='n'/><xsl:choose><xsl:when test='$n = 0'><buyer>last</buyer></xsl:when>
                  <xsl:otherwise><xsl:call-template name='down'><xsl:with-param name='n' select='$n - 1'/></xsl:call-template></xsl:otherwise>
                </xsl:choose>""");

        assertThat(Sales.json(ontology)).singleElement().asString().contains("'buyer':'last'", "'total':5000");
    }

    @Test
    void aQueryMakesAnEventOfEachSubject() {
        Ontology ontology = withQuery(
                "CONSTRUCT { [] a ex:Sale ; ex:buyer ?b } { ?this shop:line/shop:sku ?s BIND (UCASE(?s) AS ?b) } ORDER BY ?s");

        assertThat(Sales.json(ontology)).containsExactly("'buyer':'X1'", "'buyer':'X2'");
    }

    @Test
    void whatAQuerySaysOfTheSourceItselfIsAnotherEvent() {
        List<Event> events =
                Sales.events(withQuery("CONSTRUCT { ?this a ex:Sale ; ex:buyer ?b } { ?this shop:customer ?b }"));

        assertThat(events).extracting(Event::id).hasSize(2).doesNotHaveDuplicates();
        assertThat(Sales.json(events.get(1))).isEqualTo("'buyer':'Ada'");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            CONSTRUCT { [] a ex:Sale } { ?this shop:due ?d }                  => yields nothing
            CONSTRUCT { [] a ex:Sael } { }                                    => no loaded schema has this type
            CONSTRUCT { [] ex:byer 1 } { }                                    => no loaded schema has this property
            CONSTRUCT { [] a ex:Sale } { ?this shop:line/shop:skew ?d }       => no loaded schema has this property
            CONSTRUCT { [] a ex:Sale } FROM <urn:x> { }                       => cannot use FROM
            CONSTRUCT { [] a ex:Sale } { FILTER EXISTS { SERVICE <urn:x> { } } } => cannot use SERVICE
            CONSTRUCT { [] a ex:Sale } { FILTER (<java:java.lang.Object>()) } => no such function
            SELECT * { }                                                      => must be a CONSTRUCT
            CONSTRUCT { oops                                                  => the query is wrong
            """)
    void saysWhatIsWrongWithAQuery(String query, String message) {
        assertThat(refusal(() -> Sales.events(withQuery(query))).toString()).contains(message);
    }
}
