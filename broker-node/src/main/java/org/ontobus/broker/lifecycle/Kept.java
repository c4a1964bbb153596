package org.ontobus.broker.lifecycle;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;
import org.ontobus.broker.routing.Sieve;
import org.ontobus.broker.routing.Stamp;
import org.ontobus.ontology.NormalForm;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.JsonInput;
import org.ontobus.ontology.types.EventType;

/**
 * An event from which any node can match, and write every format, without reading its document again.
 *
 * <pre>
 * packed   plain:0 fields   or   deflated:1 length:4 fields
 * fields   normal form   ontology   rule   message
 * </pre>
 *
 * @param message the published message with its stamp, as the broker encodes it
 */
@SuppressWarnings("ArrayRecordComponent")
public record Kept(Stamp stamp, byte[] message) {
    private static final ThreadLocal<Deflater> DEFLATERS =
            ThreadLocal.withInitial(() -> new Deflater(Deflater.BEST_SPEED, true));
    private static final ThreadLocal<Inflater> INFLATERS = ThreadLocal.withInitial(() -> new Inflater(true));
    private static final ObjectMapper JSON = new ObjectMapper(JsonInput.withLongStrings());

    /** Deflating is worth its time for one that stays on the heap. */
    public byte[] pack(boolean deflate) {
        Wire wire = deflate ? new Wire() : new Wire().small(0);
        byte[] fields = wire.text(NormalForm.write(stamp.event()))
                .text(stamp.ontology())
                .text(Objects.requireNonNullElse(stamp.rule(), ""))
                .bytes(message)
                .done();
        if (!deflate) {
            return fields;
        }
        Deflater deflater = DEFLATERS.get();
        // What cannot be deflated grows by less than this.
        ByteBuffer out = ByteBuffer.allocate(fields.length + fields.length / 8 + 64)
                .put((byte) 1)
                .putInt(fields.length);
        try {
            deflater.setInput(fields);
            deflater.finish();
            deflater.deflate(out);
        } finally {
            deflater.reset();
        }
        return Arrays.copyOf(out.array(), out.position());
    }

    public static Kept unpack(Vitals vitals, byte[] packed, Ontology ontology) {
        ByteBuffer in = ByteBuffer.wrap(packed);
        if (in.get() != 0) {
            in = inflated(in);
        }
        Event event = event(Wire.text(in), vitals, ontology);
        String version = Wire.text(in);
        String rule = Wire.text(in);
        return new Kept(
                new Stamp(
                        event,
                        vitals.channel(),
                        vitals.publisher(),
                        version,
                        rule.isEmpty() ? null : rule,
                        vitals.mesh().isEmpty() ? null : vitals.mesh()),
                Wire.bytes(in));
    }

    private static ByteBuffer inflated(ByteBuffer in) {
        ByteBuffer out = ByteBuffer.allocate(in.getInt());
        Inflater inflater = INFLATERS.get();
        try {
            inflater.setInput(in);
            inflater.inflate(out);
            return out.flip();
        } catch (DataFormatException e) {
            throw new RefusedException(Code.UNREADABLE, "a stored event is damaged: " + e.getMessage());
        } finally {
            inflater.reset();
        }
    }

    /** It has the supertypes of the present ontology too. If that lacks its type, it goes as the nearest that is there. */
    private static Event event(String form, Vitals vitals, Ontology ontology) {
        List<EventType> types = Sieve.typesOf(vitals.types(), ontology);
        String known = types.get(0).iri();
        return NormalForm.read(
                        known.equals(vitals.types().get(0)) ? form : retyped(form, known),
                        ontology,
                        Limits.WIDEST,
                        Instant.ofEpochMilli(vitals.arrivalMs()))
                .withTypes(types);
    }

    private static String retyped(String form, String type) {
        try {
            ObjectNode document = (ObjectNode) JSON.readTree(form);
            document.putArray("types").add(type);
            return document.toString();
        } catch (JsonProcessingException e) {
            throw new RefusedException(Code.UNREADABLE, "a stored event is damaged: " + e.getOriginalMessage());
        }
    }
}
