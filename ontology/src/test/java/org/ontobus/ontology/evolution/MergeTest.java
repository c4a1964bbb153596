package org.ontobus.ontology.evolution;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.testing.Fixtures;

class MergeTest {
    private static SchemaFile turtle(String name, String text) {
        return new SchemaFile(name, Fixtures.PREFIXES + text);
    }

    private static List<String> names(List<SchemaFile> present, SchemaFile... pushed) {
        return Merge.of(present, List.of(pushed)).schemas().files().stream()
                .map(SchemaFile::name)
                .toList();
    }

    @Test
    void aFileReplacesItsEarlierVersionWhereverThatWasKept() {
        List<SchemaFile> present = List.of(
                new SchemaFile("old/shop.xsd", Fixtures.ORDER_XSD),
                turtle("old/types.ttl", "ex:A a owl:Class ."),
                turtle("old/v1.ttl", "<urn:onto> a owl:Ontology ."));

        assertThat(names(
                        present,
                        new SchemaFile("shop-2.xsd", Fixtures.ORDER_XSD + "\n"),
                        turtle("new/types.ttl", "ex:A a owl:Class . ex:B a owl:Class ."),
                        turtle("v2.ttl", "<urn:onto> a owl:Ontology ; rdfs:label 'two' .")))
                .containsExactly("shop-2.xsd", "new/types.ttl", "v2.ttl");
    }

    @Test
    void filesThatOnlyShareANameOrASubjectBothStay() {
        List<SchemaFile> present = List.of(turtle("ours/types.ttl", "ex:A a owl:Class ."));

        assertThat(names(
                        present,
                        turtle("theirs/types.ttl", "ex:B a owl:Class ."),
                        turtle("more.ttl", "ex:A rdfs:label 'a' .")))
                .containsExactly("ours/types.ttl", "theirs/types.ttl", "more.ttl");
    }

    @Test
    void aStylesheetStaysWhereItsMappingLooksForIt() {
        List<SchemaFile> present =
                List.of(turtle("ours/a.ttl", "ex:A ob:xslt 'map.xsl' ."), new SchemaFile("ours/map.xsl", "one"));
        SchemaFile other = new SchemaFile("theirs/map.xsl", "two");

        assertThat(Merge.of(present, List.of(other)).schemas().files())
                .containsExactly(present.get(0), new SchemaFile("ours/map.xsl", "two"));
        assertThat(names(present, turtle("theirs/b.ttl", "ex:B ob:xslt 'map.xsl' ."), other))
                .containsExactly("ours/a.ttl", "ours/map.xsl", "theirs/b.ttl", "theirs/map.xsl");
    }
}
