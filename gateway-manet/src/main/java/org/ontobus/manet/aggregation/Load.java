package org.ontobus.manet.aggregation;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import org.ontobus.manet.aggregation.folding.Partial;
import org.ontobus.manet.aggregation.folding.Question;
import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;

/**
 * The partials that a node is to pass on. Those that have taken one way only are merged. One that was sent to a second
 * parent may have reached the first as well, and so is a spare: it travels apart, since all that was merged with it would
 * be lost where it meets its twin.
 */
final class Load {
    private static final int MAX_SPARES = 62;

    private final Question question;
    private final Partial merged;
    private final List<Partial> spares = new ArrayList<>();

    Load(Question question) {
        this.question = question;
        merged = new Partial(question);
    }

    boolean isEmpty() {
        return merged.nodes().isEmpty() && spares.isEmpty();
    }

    /** Says whether there was room. */
    boolean add(Partial partial, boolean spare) {
        return (!spare && merged.merge(partial)) || (spares.size() < MAX_SPARES && spares.add(partial));
    }

    /** Gives each partial, and whether it is a spare. */
    void forEach(BiConsumer<Partial, Boolean> take) {
        if (!merged.nodes().isEmpty()) {
            take.accept(merged, false);
        }
        spares.forEach(spare -> take.accept(spare, true));
    }

    /** The same partials, all as spares. */
    Load doubted() {
        Load doubted = new Load(question);
        forEach((partial, spare) -> doubted.spares.add(partial));
        return doubted;
    }

    /** Ends it. Two spares are apart, or one lies within the other, so taking the largest first leaves nobody out. */
    Partial settle() {
        spares.sort(Comparator.comparingInt(spare -> -spare.nodes().size()));
        spares.forEach(merged::merge);
        return merged;
    }

    Packer write(Packer out) {
        out.u8(spares.size() << 1 | (merged.nodes().isEmpty() ? 0 : 1));
        forEach((partial, spare) -> partial.write(out));
        return out;
    }

    static Load read(Question question, Unpacker in) {
        Load load = new Load(question);
        int head = in.upTo((MAX_SPARES + 1) << 1);
        for (int i = (head & 1) == 0 ? 1 : 0; i <= head >> 1; i++) {
            Partial partial = Partial.read(question, in);
            if (i > 0 || !load.merged.merge(partial)) {
                load.spares.add(partial);
            }
        }
        return load;
    }
}
