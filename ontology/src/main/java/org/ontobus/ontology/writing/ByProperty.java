package org.ontobus.ontology.writing;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.events.Subject;
import org.ontobus.ontology.types.Member;
import org.ontobus.ontology.types.Property;

/** A node's statements, with those of each property together. Properties and their values keep their order. */
final class ByProperty implements Subject.Visitor {
    private static final int FEW_PROPERTIES = 24;

    private final List<Statement> statements;

    private record Statement(Field field, @Nullable String object) {}

    private ByProperty(int size) {
        statements = new ArrayList<>(size);
    }

    static ByProperty of(Subject subject) {
        ByProperty all = new ByProperty(subject.fields().size());
        subject.forEachStatement(all);
        if (!all.areTogether()) {
            Map<Property, Integer> ranks = new HashMap<>();
            all.statements.forEach(each -> ranks.putIfAbsent(each.field.property(), ranks.size()));
            all.statements.sort(Comparator.comparing(each -> requireNonNull(ranks.get(each.field.property()))));
        }
        return all;
    }

    @Override
    public void statement(Field field, @Nullable String object) {
        statements.add(new Statement(field, object));
    }

    int size() {
        return statements.size();
    }

    Field field(int index) {
        return statements.get(index).field;
    }

    /** The IRI that it points to, unless it is a literal. */
    @Nullable
    String object(int index) {
        return statements.get(index).object;
    }

    /** The index after the last statement with the property of this one. */
    int endOfProperty(int index) {
        Property property = field(index).property();
        int end = index + 1;
        while (end < size() && field(end).property().equals(property)) {
            end++;
        }
        return end;
    }

    /** Puts those of one property that fit the member's shape before those that do not, and says where they end. */
    int bringForward(int from, int to, Member member) {
        int end = from;
        while (end < to && fits(field(end), member, end == from)) {
            end++;
        }
        if (end == to) {
            return end;
        }
        List<Statement> surplus = new ArrayList<>();
        for (int i = end; i < to; i++) {
            if (fits(field(i), member, end == from)) {
                statements.set(end++, statements.get(i));
            } else {
                surplus.add(statements.get(i));
            }
        }
        Collections.copy(statements.subList(end, to), surplus);
        return end;
    }

    private static boolean fits(Field field, Member member, boolean first) {
        return (first || member.repeats()) && !(field.isNode() && member.shape().isValue());
    }

    /** Most sources have them so, which for a few properties is quicker to check than to bring about. False if unsure. */
    private boolean areTogether() {
        int[] hashes = new int[Math.min(size(), FEW_PROPERTIES)];
        int count = 0;
        for (int i = 0; i < size(); i = endOfProperty(i)) {
            int hash = field(i).property().hashCode();
            for (int j = 0; j < count; j++) {
                if (hashes[j] == hash) {
                    return false;
                }
            }
            if (count == hashes.length) {
                return false;
            }
            hashes[count++] = hash;
        }
        return true;
    }
}
