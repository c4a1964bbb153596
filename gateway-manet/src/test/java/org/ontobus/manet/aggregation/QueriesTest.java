package org.ontobus.manet.aggregation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ontobus.manet.aggregation.folding.Fold;
import org.ontobus.manet.aggregation.folding.Question;
import org.ontobus.manet.aggregation.language.Queries;
import org.ontobus.manet.aggregation.language.Query;
import org.ontobus.ontology.problems.RefusedException;

class QueriesTest {
    @Test
    void readsAQueryInAnyCaseWithCommentsAndKeywordsInItsText() {
        Query query = Query.of("""
                north-2:select site as "the site", count(*), Avg(temperature) AS mean -- of all
                from Sample where site <> 'GROUP BY; EVERY 1s' /* odd */ group by site, indoor every 1m30s;""", Motes.EDITION);

        assertThat(query.name()).isEqualTo("north-2");
        assertThat(query.epoch()).hasSeconds(90);
        assertThat(query.keyLabels()).containsExactly("the site", "indoor");
        assertThat(query.labels()).containsExactly("COUNT(*)", "mean");
        assertThat(query.question())
                .isEqualTo(new Question(
                        "urn:motes#Sample",
                        "site <> 'GROUP BY; EVERY 1s'",
                        List.of("site", "indoor"),
                        List.of(new Question.Measure(Fold.COUNT, ""), new Question.Measure(Fold.AVG, "temperature"))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT AVG(temprature) FROM Sample EVERY 5s                 | 12 | allowed: temperature,
            SELECT AVERAGE(mote) FROM Sample EVERY 5s                   | 8  | allowed: AVG,
            SELECT COUNT(*) FROM Sampel EVERY 5s                        | 22 | allowed: Sample,
            SELECT COUNT(*) FROM Sample WHERE mote > 1 AND sitte = 'a' EVERY 5s | 48 | allowed: site,
            SELECT COUNT(*) FROM Sample WHERE mote != 1 EVERY 5s        | 40 | allowed: <>
            SELECT COUNT(*) FROM Sample WHERE site = 'a EVERY 5s        | 42 | never closed
            SELECT COUNT(*) FROM Sample WHERE EVERY 5s                  | 35 | a condition
            SELECT COUNT(*) FROM Sample GROUP BY indor EVERY 5s         | 38 | allowed: indoor,
            SELECT MAX(probes.dept) FROM Sample EVERY 5s                | 12 | allowed: depth
            SELECT SUM(site) FROM Sample EVERY 5s                       | 12 | SUM needs numbers
            SELECT SUM(*) FROM Sample EVERY 5s                          | 12 | a property
            SELECT site, COUNT(*) FROM Sample EVERY 5s                  | 8  | GROUP BY site
            SELECT site FROM Sample GROUP BY site EVERY 5s              | 8  | no aggregate
            SELECT COUNT(*), FROM Sample EVERY 5s                       | 18 | an aggregate such as
            SELECT COUNT(*), COUNT(*) FROM Sample EVERY 5s              | 18 | two columns
            SELECT COUNT(*) FROM Sample                                 | 28 | EVERY 30s
            SELECT COUNT(*) FROM Sample EVERY 5                         | 35 | from 1s to 1h
            SELECT COUNT(*) FROM Sample EVERY 2 hours                   | 35 | from 1s to 1h
            SELECT COUNT(*) FROM Sample EVERY 5s SELECT                 | 38 | semicolon
            SELECT COUNT(*) INTO Sample FROM Sample EVERY 5s            | 22 | subClassOf ob:Aggregate
            SELECT MAX(mote) AS warmt INTO Climate FROM Sample EVERY 5s | 21 | allowed: warmth,
            SELECT MAX(mote) AS nodes INTO Climate FROM Sample EVERY 5s | 21 | every result has
            """)
    void aRefusalGivesThePlaceAndWhatIsAllowed(String text, int column, String hint) {
        assertThatThrownBy(() -> Query.of("\n" + text, Motes.EDITION))
                .isInstanceOf(RefusedException.class)
                .hasMessageStartingWith("line 2, column " + column + ": ")
                .hasMessageContaining(hint);
    }

    @Test
    void readsFilesAsWindowsSavesThemBesideQueriesOnTheCommandLine(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("my queries.sql");
        String text =
                "\uFEFF# Two\r\na: SELECT COUNT(*) FROM Sample EVERY 5s;\r\n\r\nSELECT MAX(mote)\r\n  FROM Sample EVERY 10 minutes\r\n";
        Files.writeString(file, text, StandardCharsets.UTF_16LE);

        assertThat(Query.all(
                        Queries.read(List.of(file.toString(), "b : SELECT COUNT(*) FROM Sample EVERY 1h")),
                        Motes.EDITION))
                .extracting(Query::name)
                .containsExactly("a", "SELECT MAX(mote) FROM Sample EVERY 10 minutes", "b");
        assertThatThrownBy(() -> Queries.read(List.of(file.toString(), file.toString())))
                .hasMessageStartingWith(file + ":2:1: two queries have this name");
        assertThatThrownBy(() -> Queries.read(List.of("absent.sql")))
                .hasMessageStartingWith("absent.sql: this is neither");
    }
}
