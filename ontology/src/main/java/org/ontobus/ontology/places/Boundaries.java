package org.ontobus.ontology.places;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.ontobus.ontology.geometry.BadPlace;
import org.ontobus.ontology.geometry.Region;

/** The regions that geocodes stand for, by scheme and code. Immutable, and equal only to itself. */
public final class Boundaries {
    public static final Boundaries NONE = new Boundaries(Map.of());

    private final Map<String, Scheme> schemes = new HashMap<>();

    /** Codes that a file wrote as numbers have lost any leading zeros, so they are kept apart. */
    record Scheme(Map<String, List<Region>> byText, Map<String, List<Region>> byNumber) {}

    /** Each property of a file is a scheme unless statements choose, so most codes are never asked for and never joined. */
    private final Map<List<String>, Region> joined = new ConcurrentHashMap<>();

    Boundaries(Map<String, Scheme> schemes) {
        this.schemes.putAll(schemes);
    }

    static String key(String scheme) {
        return scheme.strip().toLowerCase(Locale.ROOT);
    }

    public boolean hasScheme(String scheme) {
        return schemes.containsKey(key(scheme));
    }

    /** Throws {@link BadPlace}, saying whether it is the scheme or the code that is unknown. */
    public Region region(String scheme, String written) {
        Scheme known = schemes.get(key(scheme));
        String code = written.strip();
        String plain = known == null || known.byText.containsKey(code) ? code : code.replaceFirst("^0+(?=\\d)", "");
        List<Region> regions = known == null ? null : known.byText.getOrDefault(code, known.byNumber.get(plain));
        if (regions == null) {
            throw new BadPlace(
                    "the geocode " + BadPlace.quote(code) + " of the scheme " + BadPlace.quote(scheme.strip())
                            + " is unknown: no boundary file has that " + (known == null ? "scheme" : "code"));
        }
        return regions.size() == 1
                ? regions.get(0)
                : joined.computeIfAbsent(List.of(key(scheme), plain), unused -> Region.union(regions));
    }
}
