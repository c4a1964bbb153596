package org.ontobus.manet.custody;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;

/** The names in one message or record. Each is spelt once, and then given by its position. */
final class Spellings {
    private final List<String> spelt = new ArrayList<>();
    private final Map<String, Integer> positions = new HashMap<>();

    /** The reader knows the first name already. */
    Spellings(String first) {
        spelt.add(first);
        positions.put(first, 0);
    }

    void write(String name, Packer out) {
        Integer position = positions.putIfAbsent(name, positions.size());
        if (position == null) {
            out.number(positions.size() - 1).text(name);
        } else {
            out.number(position);
        }
    }

    String read(Unpacker in) {
        int position = in.upTo(spelt.size());
        if (position == spelt.size()) {
            // Thousands of letters name the same few nodes.
            spelt.add(in.text().intern());
        }
        return spelt.get(position);
    }
}
