package org.ontobus.manet.custody;

import java.util.Collection;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.host.Shelf;
import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;

/** The latest durable events that a node's subscriptions have acknowledged. It needs no clock, and outlasts a restart. */
final class Taken {
    static final int CAPACITY = 50_000;
    private static final String SHELVED = "custody/taken/";

    private final Shelf shelf;
    private final Map<Long, Note> notes = new LinkedHashMap<>();
    private long next;

    private record Note(long number, List<String> owed) {}

    Taken(Self self) {
        shelf = self.host.shelf();
        self.load(SHELVED, (key, record) -> {
            next = HexFormat.fromHexDigitsToLong(key) + 1;
            notes.put(record.i64(), new Note(next - 1, List.copyOf(record.list(Integer.MAX_VALUE, Unpacker::text))));
        });
    }

    /** The subscriptions that have yet to acknowledge it; null if none has. */
    @Nullable
    List<String> owed(long event) {
        Note note = notes.get(event);
        return note == null ? null : note.owed;
    }

    void put(long event, Collection<String> owed) {
        Note known = notes.get(event);
        Note note = new Note(known == null ? next++ : known.number, List.copyOf(owed));
        notes.put(event, note);
        shelf.put(
                key(note),
                new Packer().i64(event).list(owed, (id, out) -> out.text(id)).toBytes());
        if (notes.size() > CAPACITY) {
            Iterator<Note> oldest = notes.values().iterator();
            shelf.remove(key(oldest.next()));
            oldest.remove();
        }
    }

    private static String key(Note note) {
        return SHELVED + HexFormat.of().toHexDigits(note.number);
    }
}
