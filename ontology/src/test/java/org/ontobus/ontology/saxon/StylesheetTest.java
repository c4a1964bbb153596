package org.ontobus.ontology.saxon;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.sf.saxon.om.NamespaceUri;
import org.junit.jupiter.api.Test;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.ontology.work.Budget;
import org.ontobus.testing.Fixtures;

class StylesheetTest {
    @Test
    void theNamesInEventsAreNotKeptForEver() {
        Stylesheet stylesheet = Stylesheet.compile(new SchemaFile("count.xsl", """
                <xsl:stylesheet version='3.0' xmlns:xsl='http://www.w3.org/1999/XSL/Transform'>
                  <xsl:template match='/'><xsl:value-of select='count(r/*)'/></xsl:template>
                </xsl:stylesheet>"""));
        String many = IntStream.range(0, Stylesheet.MOST_NAMES)
                .mapToObj(number -> "<made-up" + number + "/>")
                .collect(Collectors.joining("", "<r>", "</r>"));

        assertThat(stylesheet.apply(many, Fixtures.NOON, Budget.ofCompiling(Limits.DEFAULT)))
                .containsExactly("" + Stylesheet.MOST_NAMES);

        assertThat(List.of(
                        stylesheet.names(),
                        Engine.PROCESSOR.getUnderlyingConfiguration().getNamePool()))
                .allMatch(names -> names.getFingerprint(NamespaceUri.NULL, "made-up7") < 0);
        assertThat(stylesheet.apply("<r><a/></r>", Fixtures.NOON, Budget.ofCompiling(Limits.DEFAULT)))
                .containsExactly("1");
    }
}
