package org.ontobus.ontology.xpath;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.types.Property;

/** A field with its place in its event, which a field alone does not know. Used by one thread. */
public final class Located {
    /** Each of so many children may ask for a sibling, as in {@code ../customer}. */
    private static final int WIDE = 32;

    private final Field field;
    private final @Nullable Located parent;
    private final int index;
    private @Nullable Map<String, List<Located>> found;

    private Located(Field field, @Nullable Located parent, int index) {
        this.field = field;
        this.parent = parent;
        this.index = index;
    }

    public static Located root(Field root) {
        return new Located(root, null, 0);
    }

    public static Located root(Event event) {
        return root(event.root());
    }

    public Field field() {
        return field;
    }

    /** Null for the event's root. */
    public @Nullable Located parent() {
        return parent;
    }

    /** Its position among its parent's fields; beyond them for a value that an expression computed. */
    public int index() {
        return index;
    }

    /** Its elements or attributes of this name, in a list that must not be changed. */
    List<Located> children(String name, boolean attribute) {
        if (field.children().size() < WIDE) {
            return scan(name, attribute);
        }
        found = found == null ? new HashMap<>() : found;
        return found.computeIfAbsent(attribute ? "@" + name : name, unused -> List.copyOf(scan(name, attribute)));
    }

    private List<Located> scan(String name, boolean attribute) {
        List<Field> fields = field.children();
        List<Located> named = List.of();
        for (int i = 0; i < fields.size(); i++) {
            Field each = fields.get(i);
            if (each.property().name().equals(name)
                    && (attribute ? each.role() == Field.Role.ATTRIBUTE : each.isElement())) {
                named = named.isEmpty() ? new ArrayList<>(2) : named;
                named.add(child(i));
            }
        }
        return named;
    }

    public Located child(int position) {
        return new Located(field.children().get(position), this, position);
    }

    /** A computed value, as a child that no step leads to. So {@code ..} leads back from it to where it was computed. */
    public Located computed(Datatype datatype, String text, int position) {
        return new Located(
                Field.value(Property.VALUE, Field.Role.ELEMENT, datatype, text, field.line()),
                this,
                field.children().size() + position);
    }

    public boolean isComputed() {
        return parent != null && index >= parent.field.children().size();
    }

    /** The way from the event's root, such as {@code info[2]/severity}. Text and computed values are where their node is. */
    public String path() {
        if (parent == null) {
            return "";
        }
        String above = parent.path();
        if (field.role() == Field.Role.TEXT || isComputed()) {
            return above;
        }
        List<Field> siblings = parent.field.children();
        IntPredicate alike = i -> siblings.get(i).isElement() == field.isElement()
                && siblings.get(i).role() != Field.Role.FLATTENED
                && siblings.get(i).property().name().equals(field.property().name());
        boolean repeats =
                IntStream.range(0, siblings.size()).filter(alike).limit(2).count() > 1;
        return (above.isEmpty() ? "" : above + "/")
                + (field.role() == Field.Role.ATTRIBUTE ? "@" : "")
                + field.property().name()
                + (repeats ? "[" + IntStream.rangeClosed(0, index).filter(alike).count() + "]" : "");
    }

    public int depth() {
        return parent == null ? 0 : parent.depth() + 1;
    }

    /** Negative if this comes first in document order, where attributes stand before content. */
    public int compareOrder(Located other) {
        int deeper = depth() - other.depth();
        int order = up(deeper).compareLevel(other.up(-deeper));
        return order != 0 ? order : deeper;
    }

    private Located up(int levels) {
        return levels <= 0 ? this : requireNonNull(parent).up(levels - 1);
    }

    private int compareLevel(Located other) {
        int above = parent == null ? 0 : parent.compareLevel(requireNonNull(other.parent));
        if (above != 0) {
            return above;
        }
        int kind = Boolean.compare(other.field.role() == Field.Role.ATTRIBUTE, field.role() == Field.Role.ATTRIBUTE);
        return kind != 0 ? kind : Integer.compare(index, other.index);
    }

    /** By place, since two equal fields are still two nodes. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Located that && index == that.index && Objects.equals(parent, that.parent);
    }

    @Override
    public int hashCode() {
        return 31 * Objects.hashCode(parent) + index;
    }
}
