package org.ontobus.cli.manet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DocumentsTest {
    private static final List<String> WHOLE = List.of(
            "{\"a\": \"}\\\"{\"}\n",
            "{\"items\": [\n{\"a\": 1},\n{\"a\": 2}\n]}\r\n",
            "\uFEFF<a x='>'/>\n",
            "<?xml version='1.0'?>\n<!-- <b> -->\n<!DOCTYPE a>\n<p:a xmlns:p='urn:x'\n  y=\"/>\">\n\n<b/><![CDATA[</p:a>\n]]>Łódź\n</p:a>\n",
            "no document\n");

    @Test
    void cutsAnyRunOfDocumentsWhereEachEnds() throws IOException {
        Random random = new Random(1);
        for (int run = 0; run < 200; run++) {
            List<String> documents =
                    random.ints(6, 0, WHOLE.size()).mapToObj(WHOLE::get).toList();
            assertThat(cut(String.join(List.of("", "\n", "<!-- a -->\n").get(run % 3), documents), 1000))
                    .isEqualTo(documents);
        }
    }

    @Test
    void aDocumentThatIsCutShortOrTooLargeLeavesTheNextWhole() throws IOException {
        for (String broken : List.of("{\"a\": 1\n", "{\"a\": \"b\n")) {
            assertThat(cut(broken + "{\"a\": 2}", 100)).containsExactly(broken, "{\"a\": 2}");
        }
        assertThat(cut("<a><b>\n<a></a>\n", 100)).containsExactly("<a><b>\n", "<a></a>\n");
        assertThat(cut("{\"a\": 123456789}\n{}\n", 8)).containsExactly("{\"a\": 123", "{}\n");
    }

    @Test
    void whatHasNoClosingLineRunsToTheEnd() throws IOException {
        for (String rdf :
                List.of("@prefix : <urn:x#> .\n\n:a a :B .\n", "<urn:a> <urn:b> 1 .\n<urn:a> <urn:c> 2 .\n")) {
            assertThat(cut(rdf, 100)).containsExactly(rdf);
        }
        byte[] wide = "<a>\n</a>\n".getBytes(StandardCharsets.UTF_16);
        assertThat(new Documents(new ByteArrayInputStream(wide), 100).next().bytes())
                .isEqualTo(wide);
    }

    @Test
    void givesADocumentWithoutReadingBeyondIt() throws IOException {
        InputStream closed = InputStream.nullInputStream();
        closed.close();
        Documents documents = new Documents(
                new SequenceInputStream(new ByteArrayInputStream("\n\n<a>\n</a>\n".getBytes(UTF_8)), closed), 100);

        assertThat(documents.next().line()).isEqualTo(3);
    }

    private static List<String> cut(String stream, int maxBytes) throws IOException {
        Documents documents = new Documents(new ByteArrayInputStream(stream.getBytes(UTF_8)), maxBytes);
        List<String> all = new ArrayList<>();
        for (Documents.Document next = documents.next(); next != null; next = documents.next()) {
            all.add(new String(next.bytes(), UTF_8));
        }
        return all;
    }
}
