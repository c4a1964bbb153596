package org.ontobus.manet.coding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.ontobus.manet.coding.entropy.ReadingTape;
import org.ontobus.manet.coding.entropy.Tape;
import org.ontobus.manet.coding.entropy.WritingTape;
import org.ontobus.manet.coding.values.Habits;
import org.ontobus.manet.coding.values.Values;
import org.ontobus.manet.wire.Garbage;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.testing.Fixtures;

class CodebookPropertyTest {
    private static List<Event> events(Ontology ontology, Samples samples, int documents) {
        EventReader reader = Fixtures.reader(ontology);
        List<Event> events = new ArrayList<>();
        while (events.size() < documents) {
            try {
                events.addAll(reader.read(samples.document()).events());
            } catch (RefusedException e) {
                assertThat(e.code()).isNotEqualTo(Code.BAD_SCHEMA);
            }
        }
        return events;
    }

    private static Ontology compile(List<String> texts) {
        return Fixtures.ontology(texts.toArray(String[]::new));
    }

    @Property(seed = "7001", tries = 15)
    void anyEventIsWrittenAlikeAfterwards(@ForAll long seed) {
        Samples samples = new Samples(new Random(seed));
        Ontology ontology = compile(samples.schemas());
        Codebook codebook = new Codebook(ontology);
        events(ontology, samples, 12).forEach(event -> RoundTrips.assertWrittenAlike(codebook, event));
    }

    @Property(seed = "7002", tries = 6)
    void neitherTheOrderOfFilesNorOfEventsChangesAByte(@ForAll long seed) {
        Random random = new Random(seed);
        Samples samples = new Samples(random);
        List<String> texts = new ArrayList<>(samples.schemas());
        Ontology ontology = compile(texts);
        Collections.shuffle(texts, random);
        Ontology shuffled = compile(texts);
        Codebook codebook = new Codebook(ontology);
        Codebook other = new Codebook(shuffled);
        List<byte[]> coded = new ArrayList<>();
        events(ontology, samples, 10).forEach(event -> coded.add(0, codebook.encode(Envelope.of(event))));

        assertThat(shuffled.version()).isEqualTo(ontology.version());
        for (byte[] bytes : coded) {
            Envelope there = other.decode(bytes, Fixtures.NOON);
            assertThat(RoundTrips.dump(there.event()))
                    .isEqualTo(RoundTrips.dump(
                            codebook.decode(bytes, Fixtures.NOON).event()));
            assertThat(other.encode(there)).isEqualTo(bytes);
        }
    }

    @Property(seed = "7003", tries = 40)
    void anyTextsComeBackAsTheyWere(@ForAll long seed) {
        Samples samples = new Samples(new Random(seed));
        List<String> texts =
                Stream.generate(samples::text).limit(seed % 20 == 0 ? 1500 : 30).toList();
        WritingTape out = new WritingTape();
        code(out, texts);
        ReadingTape in = new ReadingTape(out.finish());

        assertThat(code(in, Collections.nCopies(texts.size(), ""))).isEqualTo(texts);
        in.finish();
    }

    private static List<String> code(Tape tape, List<String> texts) {
        Values values = new Values(tape, List.of("urn:ontobus:core#id"));
        Habits habits = new Habits("place", List.of("1", "true"));
        return texts.stream()
                .map(text -> values.code(text, habits, Values.Guess.TEXT))
                .toList();
    }

    @Property(seed = "7004", tries = 4)
    void damagedBytesAreGarbageOrAnEventThatCanBeWritten(@ForAll long seed) {
        Random random = new Random(seed);
        Samples samples = new Samples(random);
        Ontology ontology = compile(samples.schemas());
        Codebook codebook = new Codebook(ontology);
        int garbage = 0;
        for (Event event : events(ontology, samples, 6)) {
            byte[] coded = codebook.encode(Envelope.of(event));
            assertThatThrownBy(() -> codebook.decode(Arrays.copyOf(coded, coded.length + 1), Fixtures.NOON))
                    .isInstanceOf(Garbage.class);
            for (int i = 0; i < 50; i++) {
                byte[] damaged = Arrays.copyOf(coded, i % 5 > 0 ? coded.length : 1 + random.nextInt(2 * coded.length));
                damaged[random.nextInt(damaged.length)] ^= (byte) (1 << random.nextInt(8));
                try {
                    Event decoded = codebook.decode(damaged, Fixtures.NOON).event();
                    RoundTrips.FORMATS.forEach(format -> RoundTrips.written(format, decoded));
                } catch (Garbage e) {
                    garbage++;
                }
            }
        }
        assertThat(garbage).isGreaterThan(150);
    }
}
