package org.ontobus.broker.webhooks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.ontobus.broker.local.Delivered;
import org.ontobus.broker.routing.Stamp;
import org.ontobus.broker.storage.WebhookRecord;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;

/** The headers of a delivery. They are signed as the Standard Webhooks specification says, so its libraries can check them. */
final class Letterhead {
    private static final String ENCODED = "whsec_";
    private static final String ALGORITHM = "HmacSHA256";
    private static final int LEAST_KEY_BYTES = 16;
    private static final int NEW_KEY_BYTES = 32;

    /** Servers refuse long headers, and an event must not be lost to one. */
    private static final int MOST_VALUE_CHARS = 1024;

    private static final List<String> STAMPS = List.of(
            "id",
            "type",
            "typeIri",
            "sourceType",
            "time",
            "channel",
            "publisher",
            "rule",
            "mesh",
            "expires",
            "supersedes",
            "cancels");

    private Letterhead() {}

    static String newSecret() {
        byte[] key = new byte[NEW_KEY_BYTES];
        new SecureRandom().nextBytes(key);
        return ENCODED + Base64.getEncoder().encodeToString(key);
    }

    /** Throws a {@link RefusedException} if the secret will not do. */
    static byte[] key(String secret) {
        byte[] key;
        try {
            key = secret.startsWith(ENCODED)
                    ? Base64.getDecoder().decode(secret.substring(ENCODED.length()))
                    : secret.getBytes(UTF_8);
        } catch (IllegalArgumentException e) {
            throw new RefusedException(Code.BAD_VALUE, "what follows " + ENCODED + " in the secret is not Base64");
        }
        if (key.length < LEAST_KEY_BYTES) {
            throw new RefusedException(
                    Code.BAD_VALUE,
                    "the secret needs at least " + LEAST_KEY_BYTES + " bytes; leave it out to have one made");
        }
        return key;
    }

    static Map<String, String> of(String name, WebhookRecord webhook, Delivered event, Instant now) {
        Map<String, String> headers = new LinkedHashMap<>();
        String id = "msg_" + event.id();
        headers.put("User-Agent", "Ontobus");
        headers.put("Content-Type", isPlain(event.contentType()) ? event.contentType() : "application/octet-stream");
        headers.put("webhook-id", id);
        headers.put("webhook-timestamp", Long.toString(now.getEpochSecond()));
        headers.put(
                "webhook-signature",
                "v1," + sign(webhook.secret(), id + "." + now.getEpochSecond() + ".", event.body()));
        headers.put("ob-webhook", name);
        for (String stamp : STAMPS) {
            String value = escaped(event.property(Stamp.PREFIX + stamp));
            if (isPlain(value)) {
                headers.put("ob-" + stamp, value);
            }
        }
        for (String trace : List.of("traceparent", "tracestate")) {
            if (isPlain(event.property(trace))) {
                headers.put(trace, event.property(trace));
            }
        }
        if (!webhook.authorization().isEmpty()) {
            headers.put("Authorization", webhook.authorization());
        }
        return headers;
    }

    /** Whether it can be a header's value as it is. */
    static boolean isPlain(String value) {
        return value.length() <= MOST_VALUE_CHARS && value.matches("[!-~][ -~]*");
    }

    private static String escaped(String value) {
        StringBuilder out = new StringBuilder();
        for (byte octet : value.getBytes(UTF_8)) {
            out.append(
                    octet > ' ' && octet <= '~' && octet != '%'
                            ? Character.toString(octet)
                            : "%%%02X".formatted(octet));
        }
        return out.toString();
    }

    private static String sign(String secret, String opening, byte[] body) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(key(secret), ALGORITHM));
            mac.update(opening.getBytes(UTF_8));
            return Base64.getEncoder().encodeToString(mac.doFinal(body));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this JVM has no " + ALGORITHM, e);
        }
    }
}
