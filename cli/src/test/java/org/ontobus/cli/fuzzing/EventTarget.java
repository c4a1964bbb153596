package org.ontobus.cli.fuzzing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;
import org.ontobus.manet.coding.Codebook;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.NormalForm;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.testing.Fixtures;

/** Reads a document in any syntax. Its events must survive each format, the normal form and the mesh's code. */
final class EventTarget implements Target {
    private final Ontology ontology = ontology();
    private final EventReader reader = Fixtures.reader(ontology);
    private final Codebook codebook = new Codebook(ontology);

    static Ontology ontology() {
        List<Path> samples = Stream.of("samples/flood/schemas", "samples/json/schemas")
                .map(Seeds.PROJECT::resolve)
                .toList();
        return new Schemas(Stream.of(Schemas.read(samples), Fixtures.schemas(Fixtures.ORDER_XSD, Shop.TERMS))
                        .flatMap(schemas -> schemas.files().stream())
                        .toList())
                .compile();
    }

    static List<String> documents() {
        return Stream.of(
                        Stream.of(Shop.ORDER, Shop.TURTLE),
                        Seeds.files("samples/flood/events", ".*").stream(),
                        Seeds.files("samples/json/events", ".*").stream())
                .flatMap(each -> each)
                .toList();
    }

    @Override
    public List<byte[]> seeds() {
        List<String> written = new ArrayList<>();
        for (String document : documents()) {
            Oracle.accepts(() -> {
                Event event = reader.read(document).events().get(0);
                written.add(NormalForm.write(event));
                EnumSet.complementOf(EnumSet.of(Format.ORIGINAL)).forEach(format -> written.add(format.write(event)));
            });
        }
        return Seeds.of(List.of(
                documents().stream(),
                written.stream(),
                Seeds.like(
                                "(?s)\\A[{\\[].*(order|specversion)",
                                Seeds.literals(
                                        "ontology", "PlainJsonTest|CloudEventsTest|JsonContextTest|RdfReadingTest"))
                        .map(json -> json.replace('\'', '"'))));
    }

    @Override
    public void run(byte[] input) {
        String text = new String(input, UTF_8);
        EventReader.Result result =
                text.startsWith("{\"format\"") ? reader.readNormalized(text, ontology.baseEvent()) : reader.read(input);
        result.events().stream().limit(3).forEach(this::assertSurvives);
    }

    private void assertSurvives(Event event) {
        Oracle.assertWritten(event);
        String normal = NormalForm.write(event);
        Event again = Oracle.must(
                "the normal form", () -> NormalForm.read(normal, ontology, Limits.DEFAULT, event.arrival()));
        assertThat(NormalForm.write(again)).as("through the normal form").isEqualTo(normal);
        Oracle.accepts(() -> assertThat(
                        NormalForm.write(codebook.decode(codebook.encode(Envelope.of(event)), event.arrival())
                                .event()))
                .as("through the mesh")
                .isEqualTo(normal));
    }
}
