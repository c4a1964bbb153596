package org.ontobus.manet.editions;

import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import org.ontobus.manet.coding.Codebook;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.digesting.Digester;
import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.subscription.Filters;

/** One ontology, with all that the mesh derives from it. Immutable, and safe for any thread. */
public final class Edition {
    private final Ontology ontology;
    private final int id;
    private final Codebook codebook;
    private final Digester digester;
    private final Filters filters;

    public Edition(Ontology ontology) {
        this.ontology = ontology;
        id = HexFormat.fromHexDigits(ontology.version(), 0, 8);
        codebook = new Codebook(ontology);
        digester = new Digester(ontology);
        filters = new Filters(ontology, Limits.DEFAULT);
    }

    /** The first 32 bits of the ontology's version. */
    public int id() {
        return id;
    }

    public Ontology ontology() {
        return ontology;
    }

    public Codebook codebook() {
        return codebook;
    }

    public Digester digester() {
        return digester;
    }

    public Filters filters() {
        return filters;
    }

    /** The event as it travels and is stored: this edition's id, and then its code. */
    public byte[] pack(Envelope envelope) {
        return new Packer().i32(id).raw(codebook.encode(envelope)).toBytes();
    }

    /** The id of the edition that can {@link #unpack} it. */
    public static int idIn(byte[] packed) {
        return new Unpacker(packed).i32();
    }

    public Envelope unpack(byte[] packed, Instant arrival) {
        return codebook.decode(Arrays.copyOfRange(packed, Integer.BYTES, packed.length), arrival);
    }
}
