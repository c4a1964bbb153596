package org.ontobus.broker.access;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.text.Normalizer;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** Salted PBKDF2 hashes, written as {@code pbkdf2-sha256:ROUNDS:SALT:HASH}. Each says its own rounds, so those can be raised. */
public final class Passwords {
    public static final int ROUNDS = 600_000;
    private static final Pattern HASH = Pattern.compile("pbkdf2-sha256:([1-9]\\d{0,7}):([\\w-]{22}):([\\w-]{43})");
    private static final SecureRandom RANDOM = new SecureRandom();

    private Passwords() {}

    public static String hash(String password, int rounds) {
        byte[] salt = random(16);
        return "pbkdf2-sha256:" + rounds + ":" + encode(salt) + ":" + encode(derive(password, salt, rounds));
    }

    /** Text that nobody can guess. */
    public static String invent() {
        return encode(random(24));
    }

    static boolean isHash(String text) {
        return HASH.matcher(text).matches();
    }

    static boolean matches(String password, String hash) {
        Matcher parts = HASH.matcher(hash);
        Base64.Decoder decoder = Base64.getUrlDecoder();
        return parts.matches()
                && MessageDigest.isEqual(
                        derive(password, decoder.decode(parts.group(2)), Integer.parseInt(parts.group(1))),
                        decoder.decode(parts.group(3)));
    }

    /** Keyboards differ in how they compose accents. */
    private static byte[] derive(String password, byte[] salt, int rounds) {
        char[] chars = Normalizer.normalize(password, Normalizer.Form.NFC).toCharArray();
        try {
            return SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                    .generateSecret(new PBEKeySpec(chars, salt, rounds, 256))
                    .getEncoded();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this Java has no PBKDF2", e);
        }
    }

    private static byte[] random(int count) {
        byte[] bytes = new byte[count];
        RANDOM.nextBytes(bytes);
        return bytes;
    }

    private static String encode(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }
}
