package org.ontobus.subscription;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.testing.Fixtures;

class SubscriptionFileTest {
    private static final Ontology SHOP = Fixtures.ontology(Fixtures.ORDER_XSD);

    @TempDir
    Path folder;

    private SubscriptionFile read(String text) throws IOException {
        return SubscriptionFile.read(Files.writeString(folder.resolve("s.tsv"), text), SHOP, Limits.DEFAULT);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "all\torder\nann\torder\t/order[customer =\t('a', \"b;c\")]",
                "# id, type, filter\r\n\r\nall\torder\t\r\n\t\t\r\nann\torder\t/order[customer = ('a', 'x')]\t\r\n",
                "Who gets what\t\t\n\nID\tType\tFilter\nall\torder\t\nann\torder\t\"/order[customer = \"\"a\"\"]\"",
                "filter\ttype\t# id\n\torder\tall\n/order[customer = 'a']\torder\tann",
                "id\tnote\ttype\tfilter\towner\nall\tx\torder\t\tme\nann\t\torder\t/order[customer = 'a']\tyou",
                "id;type;filter\nall;order;\n;;\nann;order;\"/order[customer = ('a', \"\"b;c\"\")]\"",
                "\"id\",\"type\",\"filter\"\n\"all\",\"order\",\"\"\nann,order,/order[customer = ('a', 'x')]"
            })
    void aFileMeansTheSameHoweverASpreadsheetSavesIt(String text) throws IOException {
        SubscriptionFile file = read(text);
        SubscriptionIndex<SubscriptionFile.Row> index = new SubscriptionIndex<>();
        file.rows().forEach(index::add);
        Function<String, List<String>> matches = customer -> index
                .match(
                        new Candidate(
                                Fixtures.event(SHOP, Fixtures.order("", "<customer>" + customer + "</customer>"))),
                        (row, reason) -> {})
                .stream()
                .map(SubscriptionFile.Row::id)
                .toList();

        assertThat(file.errors()).isEmpty();
        assertThat(matches.apply("a")).containsExactlyInAnyOrder("all", "ann");
        assertThat(matches.apply("z")).containsExactly("all");
    }

    @Test
    void whatCannotBeToldIsRefusedByLine() throws IOException {
        assertThat(read("all,order,\nann\t\t/order\nid\ttype\twhere").errors())
                .extracting(Problem::line, Problem::code)
                .containsExactly(tuple(1, Code.MALFORMED), tuple(2, Code.MALFORMED), tuple(3, Code.UNKNOWN_TYPE));
    }
}
