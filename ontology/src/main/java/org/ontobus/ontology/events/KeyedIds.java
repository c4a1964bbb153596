package org.ontobus.ontology.events;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/**
 * The identities that keys give. Where a key has loose parts, which references may get wrong, the digits before the hyphen
 * come from the other parts alone:
 *
 * <pre>
 * urn:ontobus:event:0123456789abcdef0123456789abcdef
 * urn:ontobus:event:0123456789abcdef01234567-89abcdef
 * </pre>
 */
@ApiStatus.Internal
public final class KeyedIds {
    public static final int DIGITS = 32;
    public static final int FIRM_DIGITS = 24;

    private static final int HYPHEN = Event.KEYED.length() + FIRM_DIGITS;

    private KeyedIds() {}

    public static String of(Digest key) {
        return Event.KEYED + key.hex(DIGITS);
    }

    public static String of(Digest firm, Digest loose) {
        return Event.KEYED + firm.hex(FIRM_DIGITS) + "-" + loose.hex(DIGITS - FIRM_DIGITS);
    }

    /** The identity without its loose part; null if it has none. */
    public static @Nullable String stem(String id) {
        return id.length() == Event.KEYED.length() + DIGITS + 1
                        && id.charAt(HYPHEN) == '-'
                        && id.startsWith(Event.KEYED)
                ? id.substring(0, HYPHEN)
                : null;
    }
}
