package org.ontobus.manet.coding;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.coding.entropy.Choice;
import org.ontobus.manet.coding.entropy.Tape;
import org.ontobus.manet.coding.layouts.Entry;
import org.ontobus.manet.coding.layouts.Form;
import org.ontobus.manet.coding.layouts.Layout;
import org.ontobus.manet.coding.values.Habits;
import org.ontobus.manet.wire.Garbage;
import org.ontobus.ontology.types.Property;

/** One path through an event: what is expected there, and what the envelope has held there so far. */
final class Place {
    /** How many unexpected properties a node learns to expect. */
    private static final int MOST_LEARNT = 64;

    final Entry entry;
    final Choice present;
    final Choice repeated;

    private @Nullable Habits habits;
    private @Nullable Inside inside;
    private @Nullable Choice forms;
    private @Nullable Form lastOther;

    /** What the nodes at a place hold. */
    static final class Inside {
        final List<Place> places = new ArrayList<>();
        final Choice inOrder;
        final Choice known;
        private final Map<Property, Integer> positions = new HashMap<>();
        private int learnt;

        Inside(Layout layout, Tape tape) {
            tape.spend(64L * layout.entries().size());
            layout.entries().forEach(this::add);
            inOrder = Choice.flag(layout.order());
            known = Choice.flag(places.isEmpty() ? 16 : 44);
        }

        /** Its position, or -1. An undeclared property may have another namespace under the same IRI. */
        int find(Property property) {
            int at = positions.getOrDefault(property, -1);
            return at >= 0 && places.get(at).entry.property().namespace().equals(property.namespace()) ? at : -1;
        }

        Place learn(Entry entry) {
            return learnt++ < MOST_LEARNT ? add(entry) : new Place(entry);
        }

        private Place add(Entry entry) {
            positions.put(entry.property(), places.size());
            places.add(new Place(entry));
            return places.get(places.size() - 1);
        }
    }

    Place(Entry entry) {
        this.entry = entry;
        present = Choice.flag(entry.presence());
        repeated = Choice.flag(entry.repetition());
    }

    Habits habits() {
        habits = habits != null ? habits : new Habits(entry.property().name(), entry.listed());
        return habits;
    }

    Inside inside(Tape tape) {
        inside = inside != null ? inside : new Inside(entry.nested().get(), tape);
        return inside;
    }

    /** One of the expected forms, the last unexpected one again, or a new one, which {@code other} codes. */
    Form form(Tape tape, Form known, UnaryOperator<Form> other) {
        List<Map.Entry<Form, Integer>> expected = entry.forms();
        if (forms == null) {
            tape.spend(512);
            forms = new Choice(IntStream.concat(expected.stream().mapToInt(Map.Entry::getValue), IntStream.of(1, 4))
                    .toArray());
        }
        int index = 0;
        while (index < expected.size() && !expected.get(index).getKey().equals(known)) {
            index++;
        }
        index = forms.code(tape, index < expected.size() || known.equals(lastOther) ? index : index + 1);
        if (index < expected.size()) {
            return expected.get(index).getKey();
        } else if (index > expected.size()) {
            lastOther = other.apply(known);
        } else if (lastOther == null) {
            throw new Garbage("it repeats a datatype that it has not named");
        }
        return lastOther;
    }
}
