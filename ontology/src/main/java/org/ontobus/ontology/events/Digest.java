package org.ontobus.ontology.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Comparator;
import java.util.HexFormat;

/** A SHA-256 over a sequence of texts, in which no two different sequences run together. */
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
        return add(event.id()).add(event.root());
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
        add(Integer.toString(field.children().size()));
        field.children().stream()
                .sorted(Comparator.comparing(child -> child.property().iri()))
                .forEach(this::add);
        return this;
    }

    public String hex(int digits) {
        return HexFormat.of().formatHex(sha.digest(), 0, digits / 2);
    }
}
