package org.ontobus.benchmarks.normalize;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.ontobus.benchmarks.harness.CheckFailure;
import org.ontobus.ontology.problems.RefusedException;
import org.xml.sax.SAXException;

class SameGraphTest {
    private static final String READING = new String(Corpus.READING.documents().get(0), UTF_8);

    private final OntobusWay ontobus = new OntobusWay(Corpus.READING, () -> new UUID(0, 1));
    private final UsualWay usual;

    SameGraphTest() throws Exception {
        usual = new UsualWay(Corpus.READING, () -> new UUID(0, 1));
    }

    @Test
    void bothWaysAgreeOnEventAfterEvent() throws Exception {
        for (String reading : List.of(READING, READING.replace("17.5", "3.25"))) {
            byte[] document = reading.getBytes(UTF_8);
            SameGraph.check(ontobus.normalize(document), usual.normalize(document));
        }
    }

    @Test
    void bothWaysValidate() {
        byte[] wrong = READING.replace("240", "400").getBytes(UTF_8);

        assertThatThrownBy(() -> ontobus.normalize(wrong)).isInstanceOf(RefusedException.class);
        assertThatThrownBy(() -> usual.normalize(wrong)).isInstanceOf(SAXException.class);
    }

    @Test
    void failsOnAChangedOrMissingValue() throws Exception {
        String ours = ontobus.normalize(READING.getBytes(UTF_8));
        String theirs = usual.normalize(READING.getBytes(UTF_8));

        for (String wrong :
                List.of(ours.replace("17.5", "17.6"), ours.replace("17.5", "\"17.5\""), ours.replace("17.5", "null"))) {
            assertThatThrownBy(() -> SameGraph.check(wrong, theirs)).isInstanceOf(CheckFailure.class);
            assertThatThrownBy(() -> SameGraph.check(theirs, wrong)).isInstanceOf(CheckFailure.class);
        }
    }

    @Test
    void failsOnEmptyGraphs() {
        assertThatThrownBy(() -> SameGraph.check("{}", "{}")).isInstanceOf(CheckFailure.class);
    }
}
