package org.ontobus.correlation.queries;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.ontobus.correlation.queries.tables.Table;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.testing.Fixtures;

class TableTest {
    private static final Table CLEAN = Stocks.table("code,name,price\n007,\"Müller, \"\"M\"\"\",1234.5\n012,Ōno,\n");

    static Stream<Arguments> savings() {
        String plain = "code,name,price\n007,\"Müller, \"\"M\"\"\",1234.5\n012,Ōno,\n";
        return Stream.of(
                Arguments.of("\ufeff" + plain.replace("\n", "\r\n"), "UTF-8"),
                Arguments.of(plain.replace("\n", "\r").strip(), "UTF-8"),
                Arguments.of(
                        "\ufeffcode\tname\tprice\r\n007\t\"Müller, \"\"M\"\"\"\t1234.5\r\n012\tŌno\t\r\n", "UTF-16LE"),
                Arguments.of("code;name;price\n007;\"Müller, \"\"M\"\"\";1.234,5\n012;Ōno;\n", "UTF-8"),
                Arguments.of("sep=|\ncode|name|price\n=\"007\"|Müller, \"M\"|1234.5\n012|Ōno\n", "UTF-8"),
                Arguments.of(
                        "# Prices, as of March\nPrice list,,,,\n,,,,\n code , name,price,,\n\n007, \"Müller, \"\"M\"\"\" ,\"1,234.5\",,\n#later\n012,Ōno\u00a0,,,\n,,,,\n",
                        "UTF-8"));
    }

    @ParameterizedTest
    @MethodSource("savings")
    void aFileReadsAsACleanOneHoweverItWasSaved(String text, String charset) throws Exception {
        assertThat(Table.read("t.csv", text.getBytes(charset), warning -> {})).isEqualTo(CLEAN);
    }

    @Test
    void codesStayTextAndAnOldEncodingIsReadWithAWarning() throws Exception {
        List<Problem> warnings = new ArrayList<>();
        Table table = Table.read(
                "t.csv",
                "code,name,n,open\n007,Müller,7,TRUE\n#12,\"two\nlines\",8.50,false\n".getBytes("windows-1252"),
                warnings::add);
        assertThat(table.kinds())
                .containsExactly(Table.Kind.TEXT, Table.Kind.TEXT, Table.Kind.NUMBER, Table.Kind.BOOLEAN);
        assertThat(table.rows())
                .containsExactly(List.of("007", "Müller", "7", "TRUE"), List.of("#12", "two\nlines", "8.50", "false"));
        assertThat(warnings).singleElement().asString().startsWith("t.csv:2: ");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "a,b~1,#N/A~n/a,2~-,#DIV/0!      | [[1, ], [, 2], [, ]]",
                "a,b~TRUE,TRUE~n/a,maybe         | [[TRUE, TRUE], [, maybe]]",
                "a,b~(1.5),１２．５~3,4-          | [[-1.5, 12.5], [3, -4]]",
                "Who,,Sums,~a,b,c,d~1,2,3,4      | [[1, 2, 3, 4]]",
                "a,b~NA,007~US,NA                | [[NA, 007], [US, NA]]",
                "a,b~\"$1,200.50\",$1~($3.00),€2 | [[1200.50, $1], [-3.00, €2]]",
                "a;b~1.200,50 €;1.500~−3,00 €;40 | [[1200.50, 1500], [-3.00, 40]]",
                "a;b~1.25;1,500~2;40             | [[1.25, 1500], [2, 40]]",
                "a;b~1,5;5%~lots;6%              | [[1,5, 5%], [lots, 6%]]"
            })
    void numbersAreReadAsASpreadsheetShowsThem(String text, String rows) {
        assertThat(Stocks.table(text.replace('~', '\n')).rows()).hasToString(rows);
    }

    @Test
    void rdfHasARowForEachSubject() {
        Table table = Table.read(
                "t.ttl",
                (Fixtures.PREFIXES + "ex:o ex:symbol 'ORA' ; ex:staff 900 ; ex:site 'b', 'a' . [] ex:symbol 'SUN' .")
                        .getBytes(UTF_8),
                warning -> {});
        assertThat(table.columns()).containsExactly("iri", "symbol", "staff", "site");
        assertThat(table.rows()).containsExactly(List.of("urn:ex#o", "ORA", "900", "a, b"), List.of("", "SUN", "", ""));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "a,b~1,2~~3,4,5~6,7 | table.csv:4: the row has 3 cells",
                "a,b~1,\"2~3,4      | table.csv:2: a double quote",
                "a,a~1,2            | table.csv:1: two columns",
                "~ ~                | the table is empty",
                "PK\u0003\u0004....  | save its sheet as CSV"
            })
    void aRefusalNamesTheLine(String text, String words) {
        assertThat(Fixtures.refusal(() -> Stocks.table(text.replace('~', '\n'))).toString())
                .contains(words);
    }
}
