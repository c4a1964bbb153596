package org.ontobus.manet.coding;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.manet.TestMesh;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.link.LinkSettings;
import org.ontobus.manet.link.MeshKey;
import org.ontobus.manet.station.StationSettings;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.testing.Fixtures;
import org.ontobus.testing.Shared;

class PublicDataTest {
    private static EventReader reader(Ontology ontology) {
        return new EventReader(
                ontology, Limits.DEFAULT, InstantSource.fixed(Fixtures.NOON), new ShortIds(new Random(1)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"schemas", "schemas/fig10-CD.xsd"})
    void thePapersCdTakesThirtyBytesAtMost(String schemas) throws IOException {
        Ontology ontology =
                Schemas.read(List.of(Shared.path("data/paper/" + schemas))).compile();
        Event cd = reader(ontology)
                .read(Files.readAllBytes(Shared.path("data/paper/events/fig11-ecco.xml")))
                .events()
                .get(0);

        byte[] coded = RoundTrips.assertSurvives(new Codebook(ontology), cd);
        System.out.println("the CD takes " + coded.length + " bytes");
        assertThat(coded.length).isLessThanOrEqualTo(30);
    }

    /** All that a station puts on the air for it, with the link's header and the routing's. */
    @Test
    void thePapersCdTakesAQuarterOfItsXmlAsAWholeDatagram() throws IOException {
        String xml = Files.readString(Shared.path("data/paper/events/fig11-ecco.xml"));
        Edition edition = new Edition(
                Schemas.read(List.of(Shared.path("data/paper/schemas"))).compile());
        List<Integer> sizes = new ArrayList<>();
        for (MeshKey key : Arrays.asList(null, new MeshKey("the valley's own secret"))) {
            TestMesh mesh = TestMesh.line(2);
            StationSettings settings = StationSettings.DEFAULT.with(new LinkSettings(200, 64_000, key));
            List.of(0, 1).forEach(node -> mesh.world.start(node, settings, edition));
            List<Envelope> got = mesh.subscribe(1, "CD", "");
            mesh.world.air().observe((node, datagram) -> {
                if (node == 0 && mesh.count(0, "sent.events") == 1) {
                    sizes.add(datagram.length);
                    mesh.world.air().observe((other, later) -> {});
                }
            });
            mesh.publish(0, xml);
            mesh.run(5);
            assertThat(got).hasSize(1);
        }
        System.out.println("the CD's datagram takes " + sizes + " bytes, open and sealed");
        assertThat(sizes.get(0)).isBetween(30, xml.getBytes(UTF_8).length / 4);
        assertThat(sizes.get(1)).isEqualTo(sizes.get(0) + 22);
    }

    /** The sizes that it prints are those of docs/mesh-wire.md. */
    @ParameterizedTest
    @CsvSource({"paper, 11", "cap, 32", "cot, 28", "epcis, 9", "quakeml, 4", "siri, 4", "sosa-ssn, 20"})
    @Tag("long")
    void everyRealEventSurvivesAndShrinks(String family, int mostPercent) throws IOException {
        List<Path> paths = new ArrayList<>(
                family.equals("sosa-ssn")
                        ? List.of(Shared.path("data/sosa-ssn/schema"))
                        : Shared.inputs(family).subList(0, 1));
        if (Set.of("cap", "cot", "quakeml").contains(family)) {
            paths.add(Path.of("../schemas/hazard"));
        }
        Ontology ontology = Schemas.read(paths).compile();
        List<SchemaFile> reversed = new ArrayList<>(ontology.schemas().files());
        Collections.reverse(reversed);
        Codebook codebook = new Codebook(ontology);
        Codebook other = new Codebook(new Schemas(reversed).compile());
        EventReader reader = reader(ontology);
        long[] sizes = new long[6];
        for (Path file : files(family)) {
            byte[] document = Files.readAllBytes(file);
            List<Event> events = read(reader, document);
            for (Event event : events) {
                byte[] coded = codebook.encode(Envelope.of(event));
                assertThat(RoundTrips.dump(other.decode(coded, Fixtures.NOON).event()))
                        .isEqualTo(RoundTrips.dump(event));
                boolean mapped = !event.type().terms().contains(event.sourceType());
                sizes[mapped ? 4 : 0]++;
                sizes[mapped ? 5 : 3] += coded.length;
            }
            if (!events.isEmpty()) {
                if (document.length < 2500) {
                    RoundTrips.assertWrittenAlike(codebook, events.get(events.size() - 1));
                }
                sizes[1] += document.length;
                sizes[2] += deflated(document);
            }
        }
        System.out.printf(
                "%s: %d events; documents %d, deflated %d, coded %d bytes; %d mapped events, %d bytes%n",
                family, sizes[0], sizes[1], sizes[2], sizes[3], sizes[4], sizes[5]);
        assertThat(sizes[0]).isGreaterThan(5);
        assertThat(sizes[3]).isLessThan(sizes[1] * mostPercent / 100);
    }

    /** Some of the public documents are invalid, or hold no event. */
    private static List<Event> read(EventReader reader, byte[] document) {
        try {
            return reader.read(document).events();
        } catch (RefusedException e) {
            return List.of();
        }
    }

    private static List<Path> files(String family) throws IOException {
        try (Stream<Path> files = Files.walk(Shared.path("data/" + family + "/events"))) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }

    private static int deflated(byte[] document) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(bytes)) {
            out.write(document);
        }
        return bytes.size();
    }
}
