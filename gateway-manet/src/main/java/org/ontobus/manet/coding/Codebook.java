package org.ontobus.manet.coding;

import java.time.Instant;
import java.util.Collections;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.coding.entropy.ReadingTape;
import org.ontobus.manet.coding.entropy.Tape;
import org.ontobus.manet.coding.entropy.WritingTape;
import org.ontobus.manet.coding.layouts.Layouts;
import org.ontobus.manet.coding.layouts.Vocabulary;
import org.ontobus.manet.coding.values.Values;
import org.ontobus.manet.wire.Garbage;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.types.TypeSystem;

/**
 * Codes envelopes against one ontology, so that no declared name goes on the air. Two codebooks whose ontologies have one
 * version read each other's bytes. Each envelope stands alone. Safe for any thread.
 */
public final class Codebook {
    private final TypeSystem system;
    private final Vocabulary vocabulary;
    private final Layouts layouts;
    private final Derivations derivations;

    public Codebook(Ontology ontology) {
        system = ontology.typeSystem();
        vocabulary = new Vocabulary(ontology);
        layouts = new Layouts(ontology, vocabulary);
        derivations = new Derivations(ontology);
    }

    /**
     * The envelope as bytes.
     *
     * @throws RefusedException if no peer could decode it: it is too large, or this ontology lacks one of its types
     */
    public byte[] encode(Envelope envelope) {
        WritingTape tape = new WritingTape();
        try {
            code(tape, envelope, envelope.event().arrival());
        } catch (Garbage e) {
            boolean typed = envelope.event().types().stream()
                    .allMatch(type -> Collections.binarySearch(vocabulary.types(), type.iri()) >= 0);
            throw new RefusedException(
                    !typed ? Code.UNKNOWN_TYPE : tape.isExhausted() ? Code.TOO_LARGE : Code.BAD_VALUE,
                    "the event cannot go on the mesh: " + e.getMessage());
        }
        return tape.finish();
    }

    /**
     * The envelope, whose event is neither validated nor reasoned about. Its fields have no lines.
     *
     * @throws Garbage if the bytes are not an envelope
     */
    public Envelope decode(byte[] coded, Instant arrival) {
        ReadingTape tape = new ReadingTape(coded);
        Envelope envelope = code(tape, null, arrival);
        tape.finish();
        return envelope;
    }

    private Envelope code(Tape tape, @Nullable Envelope known, Instant arrival) {
        Values values = new Values(tape, vocabulary.terms());
        Terms terms = new Terms(tape, values, system, vocabulary);
        Events events = new Events(tape, values, terms, new Fields(tape, values, terms, layouts), derivations);
        Event event = events.code(known == null ? null : known.event(), arrival);
        return new Headers(tape, values).code(known == null ? Envelope.of(event) : known, event);
    }
}
