package org.ontobus.manet.subscribing;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;
import org.ontobus.subscription.Filter;

/**
 * A subscription as text, which means something in each edition that has its type.
 *
 * @param type a local name, a prefixed name or an IRI
 * @param channel the channels wanted; empty for all
 * @param selector as in JMS; empty for every event of the type
 * @param resolution what its names were taken to mean, if it was made elsewhere
 */
public record Interest(String type, String channel, String selector, Map<String, List<String>> resolution) {
    public Interest(String type, String selector) {
        this(type, "", selector, Map.of());
    }

    /** Throws a {@link RefusedException} if the edition has no such type, or the selector is wrong there. */
    public Filter compile(Edition edition) {
        return edition.filters().selector(edition.ontology().type(type), channel, selector, resolution);
    }

    public void write(Packer out) {
        out.text(type).text(channel).text(selector);
        out.list(
                new TreeMap<>(resolution).entrySet(),
                (name, list) ->
                        list.text(name.getKey()).list(name.getValue(), (meaning, meanings) -> meanings.text(meaning)));
    }

    public static Interest read(Unpacker in) {
        Interest interest = new Interest(in.text(), in.text(), in.text(), new TreeMap<>());
        for (int left = in.upTo(in.remaining()); left > 0; left--) {
            interest.resolution.put(in.text(), in.list(in.remaining(), Unpacker::text));
        }
        return interest;
    }
}
