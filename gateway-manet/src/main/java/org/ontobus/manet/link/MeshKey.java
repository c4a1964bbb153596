package org.ontobus.manet.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import javax.crypto.SecretKey;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.SecretKeySpec;

/** The secret that the nodes of a mesh share. */
public final class MeshKey {
    private static final int LEAST_CHARS = 16;

    /** Whoever hears one packet can try guesses at leisure, so each is made costly. */
    private static final int ROUNDS = 100_000;

    final SecretKey aes;

    /** Whitespace around it is no part of it. Throws an {@link IllegalArgumentException} if it is too short. */
    public MeshKey(String secret) {
        char[] chars = secret.strip().toCharArray();
        if (chars.length < LEAST_CHARS) {
            throw new IllegalArgumentException(
                    "the mesh key has " + chars.length + " characters, but needs at least " + LEAST_CHARS);
        }
        try {
            PBEKeySpec stretched = new PBEKeySpec(chars, "ontobus mesh 1".getBytes(UTF_8), ROUNDS, 256);
            aes = new SecretKeySpec(
                    SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                            .generateSecret(stretched)
                            .getEncoded(),
                    "AES");
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every JDK has PBKDF2", e);
        }
    }
}
