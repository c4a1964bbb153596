package org.ontobus.ontology.writing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.ontobus.ontology.syntax.Escapes;

class JsonTextTest {
    private static final String CHARACTERS = "aaaa \"\\\n\r\t\0\u007f\u009f\u00a0é中\u2028\u2029\ud83d\ude00";

    @Test
    void aNameOrABeginningMayBeLongerThanTheRoom() {
        String name = "n".repeat(100_000);

        assertThat(new JsonText().add(',').name(name).add(']').after(name)).isEqualTo(name + ",\"" + name + "\"]");
        assertThat(new JsonText().add(']').after(name)).isEqualTo(name + "]");
    }

    @Test
    void anyTextIsQuotedAsThePlainWayDoesAndReadsBack() throws Exception {
        Random random = new Random(11);
        for (int round = 0; round < 400; round++) {
            StringBuilder text = new StringBuilder();
            random.ints(random.nextInt(round % 100 == 0 ? 80_000 : 2_500), 0, CHARACTERS.length())
                    .forEach(index -> text.append(CHARACTERS.charAt(index)));

            String json = new JsonText().quoted(text.toString()).add(']').after("[");

            assertThat(json).isEqualTo(Escapes.quoted(text.toString(), new StringBuilder("[")) + "]");
            assertThat(new ObjectMapper().readTree(json).get(0).asText())
                    .isEqualTo(text.toString().replaceAll("\\p{Cs}", "\ufffd"));
        }
    }
}
