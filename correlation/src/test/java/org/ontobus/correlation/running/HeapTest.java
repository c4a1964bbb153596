package org.ontobus.correlation.running;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ontobus.correlation.Harness;
import org.ontobus.correlation.rules.Allowance;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.syntax.SchemaFile;

/** Rules that stay within their counts, but would fill the heap. */
class HeapTest {
    private static final Allowance MEBIBYTE = new Allowance(1_000_000, 1_000_000, 1000, 1_000_000, 1L << 30, 1 << 20);
    private static final Ontology NOTES = new Schemas(List.of(new SchemaFile("note.xsd", """
            <xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema'><xs:element name='Note'><xs:complexType><xs:sequence>
              <xs:element name='timestamp' type='xs:dateTime'/><xs:element name='text' type='xs:string'/>
            </xs:sequence></xs:complexType></xs:element></xs:schema>"""))).compile();

    private static Harness flooded(String file, String rule, int events, int chars) {
        Harness harness = new Harness(Harness.compile(NOTES, file, rule), MEBIBYTE);
        for (int i = 0; i < events; i++) {
            harness.send("<Note><timestamp>%s</timestamp><text>%d%s</text></Note>"
                    .formatted(Instant.EPOCH.plusSeconds(i), i, "x".repeat(chars)));
        }
        return harness;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            r.epl       | insert into Seen select text from Note#time(%d sec) having count(*) < 0                  | 200  | 10000
            r.pattern   | match Note(text = $t) -> Note(text = $t) within %ds emit new Seen($t)                    | 200  | 10000
            r.incidents | from Note;group by text;wait 0s;resolve after %ds                                         | 1000 | 0
            """)
    void suspendsWhatHoldsTooMuchAndNotWhatLetsGo(String file, String rule, int events, int chars) {
        try (Harness holding = flooded(file, rule.replace(';', '\n').formatted(3600), events, chars);
                Harness passing = flooded(file, rule.replace(';', '\n').formatted(20), events, chars)) {
            assertThat(holding.suspensions.get("r")).contains("1 MiB of heap");
            assertThat(passing.suspensions).isEmpty();
        }
    }

    @Test
    void letsTheOldestGoAheadWhenThoseThatWaitWeighTooMuch() {
        try (Harness harness =
                flooded("r.epl", "@Lateness('1h') insert into Seen select text from Note", 100, 10_000)) {
            RuleStatus status = harness.status("r");

            assertThat(status.waiting()).isBetween(20L, 26L);
            assertThat(status.hurried()).isEqualTo(100 - status.waiting());
            assertThat(harness.crash().status("r").waiting()).isEqualTo(status.waiting());
            assertThat(harness.finish().values("text")).hasSize(100);
        }
    }
}
