package org.ontobus.manet.coding.values;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.coding.entropy.Choice;
import org.ontobus.manet.coding.entropy.Count;
import org.ontobus.manet.coding.entropy.Tape;

/** What the values at one place of an envelope have been like so far. */
public final class Habits {
    private static final int RECENT = 16;

    final int place;
    final List<String> listed;
    final List<String> recent = new ArrayList<>();
    final Count kept = Count.wide();
    final Count replaced = Count.wide();
    private final Count age = Count.small();
    final Numbers.Style numbers = new Numbers.Style();

    @Nullable
    Choice spelling;

    @Nullable
    Choice entry;

    /** {@code listed} are the values that the schemas name for this place. */
    public Habits(String name, List<String> listed) {
        this.place = name.hashCode();
        this.listed = listed;
    }

    public Habits(String name) {
        this(name, List.of());
    }

    String recall(Tape tape, int known) {
        return recent.size() < 2 ? tape.oneOf(recent, 0) : recent.get(age.upTo(tape, recent.size() - 1, known));
    }

    void note(String value) {
        if (!recent.remove(value) && recent.size() == RECENT) {
            recent.remove(RECENT - 1);
        }
        recent.add(0, value);
    }
}
