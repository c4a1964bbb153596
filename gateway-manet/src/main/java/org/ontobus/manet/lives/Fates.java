package org.ontobus.manet.lives;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.wire.Garbage;
import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;

/** The latest so many events, to be found by what ends them. It holds one for each identity and publisher. */
public final class Fates {
    private final Host host;
    private final int capacity;
    private final @Nullable String shelved;
    private final Map<List<String>, Entry> entries = new LinkedHashMap<>();
    private final Map<String, Set<Entry>> byName = new HashMap<>();
    private long numbered;

    private static final class Entry {
        final long number;
        final Fate fate;

        Entry(long number, Fate fate) {
            this.number = number;
            this.fate = fate;
        }
    }

    /** With {@code shelved}, the start of its keys on the shelf, it outlasts a restart. */
    public Fates(Host host, int capacity, @Nullable String shelved) {
        this.host = host;
        this.capacity = capacity;
        this.shelved = shelved;
        if (shelved != null) {
            host.shelf().keys(shelved).forEach(key -> load(key, key.substring(shelved.length())));
        }
    }

    public void add(Fate fate) {
        remove(fate);
        Entry entry = new Entry(numbered, fate);
        enter(entry);
        if (shelved != null) {
            Packer record = new Packer();
            fate.write(record);
            host.shelf().put(key(entry), record.toBytes());
        }
        if (entries.size() > capacity) {
            remove(entries.values().iterator().next().fate);
            host.counters().count("lives.forgotten");
        }
    }

    /** The one with the same identity and publisher. */
    public @Nullable Fate like(Fate fate) {
        Entry entry = entries.get(identity(fate));
        return entry == null ? null : entry.fate;
    }

    public void remove(Fate fate) {
        Entry entry = entries.remove(identity(fate));
        if (entry == null) {
            return;
        }
        for (String name : entry.fate.names()) {
            byName.computeIfPresent(name, (unused, named) -> named.remove(entry) && named.isEmpty() ? null : named);
        }
        if (shelved != null) {
            host.shelf().remove(key(entry));
        }
    }

    public boolean hasName(String name) {
        return byName.containsKey(name);
    }

    public List<Fate> endedBy(Fate ender) {
        return ender.ends().stream()
                .flatMap(name -> byName.getOrDefault(name, Set.of()).stream())
                .distinct()
                .map(entry -> entry.fate)
                .filter(ender::isEndOf)
                .toList();
    }

    /** A copy, oldest first. */
    public List<Fate> all() {
        return entries.values().stream().map(entry -> entry.fate).toList();
    }

    private void load(String key, String number) {
        try {
            enter(new Entry(
                    HexFormat.fromHexDigitsToLong(number),
                    Fate.read(new Unpacker(requireNonNull(host.shelf().get(key))))));
        } catch (Garbage | IllegalArgumentException e) {
            host.shelf().remove(key);
            host.counters().drop("damaged-record");
        }
    }

    private void enter(Entry entry) {
        numbered = entry.number + 1;
        entries.put(identity(entry.fate), entry);
        entry.fate
                .names()
                .forEach(name -> byName.computeIfAbsent(name, unused -> new LinkedHashSet<>(2))
                        .add(entry));
    }

    private String key(Entry entry) {
        return shelved + HexFormat.of().toHexDigits(entry.number);
    }

    private static List<String> identity(Fate fate) {
        return List.of(fate.id(), fate.publisher());
    }
}
