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
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.wire.Garbage;
import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.syntax.SchemaFile;

/** Schema files, deflated. A file that the reader is known to have is given by its fingerprint alone. */
final class Bundle {
    static final int MAX_FILES = 1024;

    /** What a peer with a small heap can still compile. */
    static final int MAX_BYTES = 4 << 20;

    private Bundle() {}

    static long fingerprint(SchemaFile file) {
        return HexFormat.fromHexDigitsToLong(
                new org.ontobus.ontology.events.Digest().add(file.text()).hex(16));
    }

    /** Null if the files are too large. */
    static byte @Nullable [] pack(Schemas schemas, Set<Long> known) {
        int folder = commonFolder(schemas.files());
        Packer plain = new Packer().list(schemas.files(), (file, out) -> {
            long fingerprint = fingerprint(file);
            out.text(file.name().substring(folder));
            if (known.contains(fingerprint)) {
                out.u8(0).i64(fingerprint);
            } else {
                out.u8(1).text(file.text());
            }
        });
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

    static Schemas unpack(byte[] packed, Map<Long, String> known) {
        try (InputStream plain = new InflaterInputStream(new ByteArrayInputStream(packed))) {
            return new Schemas(new Unpacker(plain.readNBytes(MAX_BYTES)).list(MAX_FILES, in -> {
                String name = in.text();
                String text = in.u8() == 0 ? known.get(in.i64()) : in.text();
                if (text == null) {
                    throw new Garbage("a schema file is left out");
                }
                return new SchemaFile(name, text);
            }));
        } catch (IOException e) {
            throw new Garbage("schema files do not inflate");
        }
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
