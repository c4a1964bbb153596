package org.ontobus.manet.editions;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.wire.Garbage;
import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.syntax.SchemaFile;

/**
 * All that an ontology is compiled from, deflated. That includes its core, since the coding of events depends on it, and the
 * reader may be of another release. A text that the reader is known to have is given by its fingerprint alone.
 */
final class Bundle {
    static final int MAX_FILES = 1024;

    /** What a peer with a small heap can still compile. */
    static final int MAX_BYTES = 4 << 20;

    private Bundle() {}

    static long fingerprint(String text) {
        return HexFormat.fromHexDigitsToLong(
                new org.ontobus.ontology.events.Digest().add(text).hex(16));
    }

    /** The core's, and then those of the files. */
    static Stream<String> texts(Ontology ontology) {
        return Stream.concat(
                Stream.of(ontology.core()), ontology.schemas().files().stream().map(SchemaFile::text));
    }

    /** Null if the files are too large. */
    static byte @Nullable [] pack(Ontology ontology, Set<Long> known) {
        Schemas schemas = ontology.schemas();
        int folder = commonFolder(schemas.files());
        Packer plain = new Packer();
        write(ontology.core(), known, plain);
        plain.list(
                schemas.files(),
                (file, out) -> write(file.text(), known, out.text(file.name().substring(folder))));
        if (plain.size() > MAX_BYTES || schemas.files().size() > MAX_FILES) {
            return null;
        }
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(packed)) {
            out.write(plain.toBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }

    /** Throws a {@link Garbage} if it is no bundle, and a {@link RefusedException} if its files are wrong. */
    static Ontology compile(byte[] packed, Map<Long, String> known) {
        try (InputStream plain = new InflaterInputStream(new ByteArrayInputStream(packed))) {
            Unpacker all = new Unpacker(plain.readNBytes(MAX_BYTES));
            String core = read(all, known);
            return new Schemas(all.list(MAX_FILES, in -> new SchemaFile(in.text(), read(in, known)))).compileOn(core);
        } catch (IOException e) {
            throw new Garbage("schema files do not inflate");
        }
    }

    private static void write(String text, Set<Long> known, Packer out) {
        long fingerprint = fingerprint(text);
        if (known.contains(fingerprint)) {
            out.u8(0).i64(fingerprint);
        } else {
            out.u8(1).text(text);
        }
    }

    private static String read(Unpacker in, Map<Long, String> known) {
        String text = in.u8() == 0 ? known.get(in.i64()) : in.text();
        if (text == null) {
            throw new Garbage("a schema file is left out");
        }
        return text;
    }

    /** Files refer to each other by relative names, and where they lie on a disk is nobody else's business. */
    private static int commonFolder(List<SchemaFile> files) {
        String common = files.isEmpty() ? "" : files.get(0).name();
        common = common.substring(0, common.lastIndexOf('/') + 1);
        for (SchemaFile file : files) {
            while (!file.name().startsWith(common)) {
                common = common.substring(0, common.lastIndexOf('/', common.length() - 2) + 1);
            }
        }
        return common.length();
    }
}
