package org.ontobus.ontology.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import org.jetbrains.annotations.ApiStatus;

/** A SHA-256 over a sequence of texts, in which no two different sequences run together. */
@ApiStatus.Internal
public final class Digest {
    private final MessageDigest sha;

    public Digest() {
        try {
            sha = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }

    /** Adds the same for two events with the same identity and content, however their sources were laid out. */
    public Digest add(Event event) {
        // The source of a mapped event may be a new document each time, though the event is the same.
        return add(event.id())
                .add(event.root().property().iri())
                .add(event.root().children().stream()
                        .filter(field -> !Provenance.isLink(field))
                        .toList());
    }

    public Digest add(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        sha.update(ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
        sha.update(bytes);
        return this;
    }

    private Digest add(Field field) {
        add(field.property().iri())
                .add(field.isNode() ? "" : field.trimmed())
                .add(field.datatype().language());
        return add(field.children());
    }

    private Digest add(List<Field> fields) {
        add(Integer.toString(fields.size()));
        fields.stream()
                .sorted(Comparator.comparing(child -> child.property().iri()))
                .forEach(this::add);
        return this;
    }

    public String hex(int digits) {
        return HexFormat.of().formatHex(sha.digest(), 0, digits / 2);
    }
}
