package org.ontobus.manet.coding;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.ontobus.manet.coding.entropy.Choice;
import org.ontobus.manet.coding.entropy.Tape;
import org.ontobus.manet.coding.layouts.Entry;
import org.ontobus.manet.coding.layouts.Form;
import org.ontobus.manet.coding.layouts.Layout;
import org.ontobus.manet.coding.layouts.Layouts;
import org.ontobus.manet.coding.values.Habits;
import org.ontobus.manet.coding.values.Values;
import org.ontobus.manet.wire.Garbage;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Text;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Property;

/** Codes the tree of one event, each field against what its {@link Place} expects. */
final class Fields {
    /** Stands for the field that is not known yet, when reading. */
    static final Field UNKNOWN = Field.node(Property.VALUE, "", List.of(), 0);

    private static final int FIELD_BYTES = 96;
    private static final Pattern NUMBER =
            Pattern.compile("\\s*+(?:[+-]?(?:(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?|INF)|NaN)\\s*+");
    private static final Datatype TAGGED = Datatype.tagged("");

    private final Tape tape;
    private final Values values;
    private final Terms terms;
    private final Layouts layouts;

    private final Choice odd = Choice.flag(1);
    private final Choice named = Choice.flag(6);
    private final Choice inferred = Choice.flag(60);
    private final Choice copied = Choice.flag(56);
    private final Choice trimming = Choice.even(6);
    private final Habits nodeIris = new Habits("@id");
    private final Habits others = new Habits("@text");
    private final Map<Property, Place> superproperties = new HashMap<>();

    Fields(Tape tape, Values values, Terms terms, Layouts layouts) {
        this.tape = tape;
        this.values = values;
        this.terms = terms;
        this.layouts = layouts;
    }

    Field root(Field known, EventType type, String sourceType) {
        Property element = type.element();
        boolean usual = known.property().equals(element)
                && known.role() == Field.Role.ELEMENT
                && known.datatype().equals(Datatype.NODE)
                && known.lexical().isEmpty()
                && known.trimmed().isEmpty();
        Layout layout = layouts.of(type, sourceType);
        if (tape.flag(255, 256, usual)) {
            return Field.node(element, "", children(known.children(), new Place.Inside(layout, tape), element, 1), 0);
        }
        Property property =
                tape.flag(known.property().equals(element)) ? element : terms.property(known.property(), element);
        Field root = field(known, new Place(new Entry(property, 1, 1, List.of(), List.of(), () -> layout)), 0);
        if (!root.isNode()) {
            throw new Garbage("the event is no node");
        }
        return root;
    }

    private List<Field> children(List<Field> known, Place.Inside inside, Property parent, int depth) {
        if (depth > Limits.WIDEST.eventDepth() + 1) {
            throw new Garbage("it nests too deeply");
        }
        List<Field> coded = new ArrayList<>();
        BitSet seen = new BitSet();
        int at = -1;
        while (true) {
            boolean ends = coded.size() >= known.size();
            Field next = ends ? UNKNOWN : known.get(coded.size());
            int end = inside.places.size();
            int wanted = ends ? end : inside.find(next.property());
            Place place;
            if (inside.inOrder.code(
                    tape, ends || (wanted >= 0 && wanted == at) || (wanted > at && !seen.get(wanted)))) {
                at = walk(inside.places, seen, at, wanted);
                if (at == end) {
                    return List.copyOf(coded);
                }
                place = inside.places.get(at);
            } else if (end > 0 && inside.known.code(tape, wanted >= 0)) {
                at = (int) tape.among(end, wanted);
                place = inside.places.get(at);
            } else {
                place = inside.learn(layouts.anywhere(terms.property(next.property(), parent)));
                at = inside.places.size() > end ? end : at;
            }
            if (at >= 0) {
                seen.set(at);
            }
            long before = tape.spent();
            Field field = field(next, place, depth);
            coded.add(field);
            addInferred(field, tape.spent() - before, known, coded, depth);
        }
    }

    /** Asks of the last place whether it comes again, then of each later one that has not come whether it is next. */
    private int walk(List<Place> places, BitSet seen, int last, int wanted) {
        if (last >= 0 && places.get(last).repeated.code(tape, wanted == last)) {
            return last;
        }
        int at = seen.nextClearBit(last + 1);
        while (at < places.size() && !places.get(at).present.code(tape, wanted == at)) {
            at = seen.nextClearBit(at + 1);
        }
        return Math.min(at, places.size());
    }

    /** The copies of a field under its superproperties. Each is paid for in full, though it shares the field's memory. */
    private void addInferred(Field field, long cost, List<Field> known, List<Field> coded, int depth) {
        if (field.property().facts().ancestors().isEmpty()) {
            return;
        }
        List<Property> open = new ArrayList<>(field.property().facts().ancestors());
        open.sort(Comparator.comparing(Property::iri));
        while (!open.isEmpty()) {
            Field next = coded.size() < known.size() ? known.get(coded.size()) : UNKNOWN;
            if (!inferred.code(tape, next.role() == Field.Role.INFERRED && open.contains(next.property()))) {
                return;
            }
            Property ancestor = open.remove((int) tape.among(open.size(), open.indexOf(next.property())));
            if (copied.code(tape, isCopy(next, field))) {
                tape.spend(cost);
                coded.add(new Field(
                        ancestor,
                        Field.Role.INFERRED,
                        field.datatype(),
                        field.lexical(),
                        field.trimmed(),
                        field.children(),
                        0));
            } else {
                coded.add(field(
                        next,
                        superproperties.computeIfAbsent(ancestor, each -> new Place(layouts.anywhere(each))),
                        depth));
            }
        }
    }

    private Field field(Field known, Place place, int depth) {
        tape.spend(FIELD_BYTES);
        Form form = place.form(tape, Form.of(known), terms::form);
        Datatype datatype = form.datatype();
        Datatype.Kind kind = datatype.kind();
        boolean tagged = datatype.equals(TAGGED);
        boolean valued = kind != Datatype.Kind.NODE && kind != Datatype.Kind.NIL;
        boolean isOdd = odd.code(
                tape,
                known.line() == Field.STAMPED
                        || (!tagged && !known.datatype().language().isEmpty())
                        || !known.trimmed().equals(valued ? Text.trim(known.lexical()) : ""));
        if (tagged || (isOdd && tape.flag(1, 16, !known.datatype().language().isEmpty()))) {
            datatype = new Datatype(
                    kind, datatype.iri(), terms.language(known.datatype().language()));
        }
        String lexical = "";
        if (valued || named.code(tape, !known.lexical().isEmpty())) {
            lexical = values.code(known.lexical(), valued ? place.habits() : nodeIris, Values.Guess.of(datatype));
            check(datatype, lexical);
        }
        String trimmed = isOdd ? trimmed(known.trimmed(), lexical) : valued ? Text.trim(lexical) : "";
        int line = isOdd && tape.flag(known.line() == Field.STAMPED) ? Field.STAMPED : 0;
        Property property = place.entry.property();
        // Long names are shared here, but a writer spells them out for each field.
        tape.spend(Math.max(
                0,
                property.iri().length()
                        + datatype.iri().length()
                        + datatype.language().length()
                        - 2 * FIELD_BYTES));
        List<Field> children = kind == Datatype.Kind.NODE
                ? children(known.children(), place.inside(tape), property, depth + 1)
                : List.of();
        return new Field(property, form.role(), datatype, lexical, trimmed, children, line);
    }

    /** What filters see: part of mixed text, nothing of a default, or an {@code xsi:type} as it was written. */
    private String trimmed(String known, String lexical) {
        List<String> cuts =
                List.of(Text.trim(lexical), lexical, Text.trim(lexical, true, false), Text.trim(lexical, false, true));
        String name = lexical.substring(Names.stemOf(lexical).length());
        int named = cuts.size();
        int way = trimming.code(
                tape,
                cuts.contains(known)
                        ? cuts.indexOf(known)
                        : !name.isEmpty() && known.endsWith(name) ? named : named + 1);
        if (way < named) {
            return cuts.get(way);
        }
        String end = way == named ? name : "";
        return values.code(known.substring(0, Math.max(0, known.length() - end.length())), others, Values.Guess.TEXT)
                + end;
    }

    /** Nothing is validated, but what writers and filters take for granted must hold. */
    private static void check(Datatype datatype, String lexical) {
        if (datatype.kind() == Datatype.Kind.LINK || datatype.kind() == Datatype.Kind.NODE) {
            Terms.checked(lexical);
        } else if (datatype.isNumber() && !NUMBER.matcher(lexical).matches()) {
            throw new Garbage("a number is none");
        }
    }

    private static boolean isCopy(Field copy, Field field) {
        return copy.line() != Field.STAMPED
                && copy.datatype().equals(field.datatype())
                && copy.lexical().equals(field.lexical())
                && copy.trimmed().equals(field.trimmed())
                && areAlike(copy.children(), field.children());
    }

    private static boolean areAlike(List<Field> some, List<Field> others) {
        return some.size() == others.size()
                && IntStream.range(0, some.size()).allMatch(i -> isAlike(some.get(i), others.get(i)));
    }

    private static boolean isAlike(Field one, Field other) {
        return one.property().equals(other.property())
                && one.property().namespace().equals(other.property().namespace())
                && one.role() == other.role()
                && one.datatype().equals(other.datatype())
                && one.lexical().equals(other.lexical())
                && one.trimmed().equals(other.trimmed())
                && (one.line() == Field.STAMPED) == (other.line() == Field.STAMPED)
                && areAlike(one.children(), other.children());
    }
}
