package org.ontobus.manet.editions;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.host.Shelf;
import org.ontobus.manet.wire.Garbage;
import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Versions;

/** The editions that a node has: its own, a few others compiled, and some more on its shelf. */
public final class Editions {
    private static final String SHELVED = "edition/";
    private static final String GRID = "grid-edition";
    private static final int FORMAT = 1;
    private static final int MAX_COMPILED = 6;
    private static final int MAX_SHELVED = 32;

    private final Host host;
    private final Map<Integer, Edition> compiled = new LinkedHashMap<>(8, 0.75f, true);
    private final List<Runnable> listeners = new ArrayList<>();
    /** Those on the shelf that do not compile here. They stay, for a release that can read them. */
    private final Set<Integer> unreadable = new HashSet<>();

    private Supplier<Set<Integer>> needed = Set::of;
    private Edition own;
    private @Nullable Edition grid;

    public Editions(Host host, Edition own) {
        this.host = host;
        this.own = own;
        for (String key : host.shelf().keys(SHELVED)) {
            Versions.require(
                    "a stored ontology", Objects.requireNonNull(host.shelf().get(key))[0] & 0xff, FORMAT);
        }
        shelve(own);
        byte[] last = host.shelf().get(GRID);
        grid = last == null ? null : get(new Unpacker(last).i32());
    }

    /** Tells when there is another edition, or when the {@link #preferred} ones change. */
    public void onChange(Runnable listener) {
        listeners.add(listener);
    }

    /** Never lets go of these, however old, since stored events are coded in them. */
    public void spare(Supplier<Set<Integer>> ids) {
        needed = ids;
        trim();
    }

    public Edition own() {
        return own;
    }

    public void own(Edition edition) {
        add(own);
        own = edition;
        add(edition);
    }

    /** Takes this as the grid's, which then comes before the node's own, so that its mappings run at the source. */
    public void follow(Edition edition) {
        if (grid == null || grid.id() != edition.id()) {
            grid = edition;
            host.shelf().put(GRID, new Packer().i32(edition.id()).toBytes());
            listeners.forEach(Runnable::run);
        }
    }

    /** The grid's, if there is one, and the node's own. */
    public List<Edition> preferred() {
        return grid == null || grid.id() == own.id() ? List.of(own) : List.of(grid, own);
    }

    /** The preferred ones, and then the others that are at hand. */
    public List<Edition> all() {
        Map<Integer, Edition> all = new LinkedHashMap<>();
        Stream.concat(preferred().stream(), compiled.values().stream())
                .forEach(each -> all.putIfAbsent(each.id(), each));
        return List.copyOf(all.values());
    }

    public @Nullable Edition get(int id) {
        if (own.id() == id) {
            return own;
        }
        Edition edition = grid != null && grid.id() == id ? grid : compiled.get(id);
        return edition != null ? edition : unshelve(id);
    }

    void add(Edition edition) {
        keep(edition);
        shelve(edition);
        trim();
        listeners.forEach(Runnable::run);
    }

    private void keep(Edition edition) {
        compiled.put(edition.id(), edition);
        if (compiled.size() > MAX_COMPILED) {
            compiled.remove(compiled.keySet().iterator().next());
        }
    }

    /** Stored events stay readable by this, when the node is next started with other schemas, or is of another release. */
    private void shelve(Edition edition) {
        byte[] bundle = Bundle.pack(edition.ontology(), Set.of());
        if (bundle == null) {
            return;
        }
        unreadable.remove(edition.id());
        host.shelf()
                .put(
                        key(edition.id()),
                        new Packer()
                                .u8(FORMAT)
                                .i64(host.clock().millis())
                                .raw(bundle)
                                .toBytes());
    }

    /** Lets go of the oldest. */
    private void trim() {
        Shelf shelf = host.shelf();
        List<String> keys = new ArrayList<>(shelf.keys(SHELVED));
        if (keys.size() <= MAX_SHELVED) {
            return;
        }
        Stream.concat(needed.get().stream(), preferred().stream().map(Edition::id))
                .forEach(id -> keys.remove(key(id)));
        while (keys.size() > MAX_SHELVED) {
            String oldest = Collections.min(
                    keys,
                    Comparator.comparingLong(
                            key -> ByteBuffer.wrap(shelf.get(key)).getLong(1)));
            keys.remove(oldest);
            shelf.remove(oldest);
            host.counters().drop("old-edition");
        }
    }

    private @Nullable Edition unshelve(int id) {
        byte[] record = unreadable.contains(id) ? null : host.shelf().get(key(id));
        if (record == null) {
            return null;
        }
        Edition edition = compile(id, Arrays.copyOfRange(record, 1 + Long.BYTES, record.length), Map.of());
        if (edition == null) {
            unreadable.add(id);
        } else {
            keep(edition);
        }
        return edition;
    }

    /** Null, and counted, unless the files compile to the edition with this id. */
    @Nullable
    Edition compile(int id, byte[] bundle, Map<Long, String> known) {
        try {
            Edition edition = new Edition(Bundle.compile(bundle, known));
            if (edition.id() == id) {
                return edition;
            }
            host.counters().drop("foreign-edition");
        } catch (Garbage | RefusedException e) {
            host.counters().drop("bad-edition");
        }
        return null;
    }

    private static String key(int id) {
        return SHELVED + HexFormat.of().toHexDigits(id);
    }
}
