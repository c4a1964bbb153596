package org.ontobus.ontology.reasoning;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.events.EventNodes;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.owl.Concept;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Property;

/** Applies the rules to one event until nothing more follows. Used by one thread. */
final class Inference {
    /** A node or a linked thing, with the classes that it is known to be in. */
    private static final class Thing {
        final Field field;
        final List<Field> fields;
        final BitSet classes;

        /** The things whose classes depend on this one's. */
        final List<Thing> holders = new ArrayList<>(0);

        boolean started;
        boolean waiting;

        Thing(Field field, List<Field> fields, BitSet classes) {
            this.field = field;
            this.fields = fields;
            this.classes = classes;
        }
    }

    private final Rules rules;
    private final Individuals individuals;
    private final EventNodes nodes;
    private final boolean everyNode;
    private final IdentityHashMap<Field, Thing> described = new IdentityHashMap<>(4);
    private final Map<String, Thing> linked = new HashMap<>();
    private final List<Thing> things = new ArrayList<>();
    private final Deque<Thing> waiting = new ArrayDeque<>();

    /** Without {@code everyNode} only the root is looked at, which is enough where no other node bears on it. */
    Inference(Rules rules, Individuals individuals, EventNodes nodes, boolean everyNode) {
        this.rules = rules;
        this.individuals = individuals;
        this.nodes = nodes;
        this.everyNode = everyNode;
        Thing root = thing(nodes.event().root());
        nodes.event().types().forEach(type -> rules.addAll(root.classes, rules.of(type)));
    }

    /** The numbers of the classes that a node or a link is in. */
    BitSet classes(Field field) {
        Thing thing = thing(field);
        while (!waiting.isEmpty()) {
            apply(waiting.remove());
        }
        return thing.classes;
    }

    /** Reports each node that is in classes that exclude each other, and each value that its node's class excludes. */
    void findContradictions(BiConsumer<Field, Problem> found) {
        for (Thing thing : things) {
            Rules.Clash clash = rules.clash(thing.classes);
            if (clash != null) {
                String classes = clash.one() == clash.other()
                        ? "it is " + rules.name(clash.one()) + ", which nothing can be"
                        : "it is both " + rules.name(clash.one()) + " and " + rules.name(clash.other())
                                + ", which are disjoint";
                found.accept(
                        thing.field,
                        Problem.of(
                                Code.INCONSISTENT,
                                classes + " by " + clash.place().where()));
            }
            for (Rules.Restriction only : rules.only) {
                Predicate<Field> allowed = only.literals();
                if (allowed == null || !thing.classes.get(only.number()) || !DataRanges.isUnderstood(only.filler())) {
                    continue;
                }
                for (Field field : thing.fields) {
                    Field value = field.property().equals(only.property()) ? field.valueField() : null;
                    if (value != null && !allowed.test(value)) {
                        found.accept(
                                field,
                                Problem.of(
                                                Code.INCONSISTENT,
                                                "the value is outside the range that the ontology gives it here")
                                        .withFound(value.lexical()));
                    }
                }
            }
        }
    }

    private Thing thing(Field mention) {
        Field field = nodes.described(mention);
        Thing known = field.isNode() ? described.get(field) : linked.get(field.lexical());
        if (known != null) {
            return known;
        }
        String iri = nodes.isRoot(field) ? nodes.event().id() : field.lexical();
        List<Field> further = individuals.about(iri);
        Thing thing = new Thing(
                field,
                further.isEmpty()
                        ? field.children()
                        : Stream.concat(field.children().stream(), further.stream())
                                .toList(),
                rules.nothingKnown());
        nodes.typesBehind(field).forEach(type -> rules.addAll(thing.classes, rules.of(type)));
        BitSet listed = rules.listed.get(iri);
        if (listed != null) {
            rules.addAll(thing.classes, listed);
        }
        if (field.isNode()) {
            described.put(field, thing);
        } else {
            linked.put(iri, thing);
        }
        things.add(thing);
        wake(thing);
        return thing;
    }

    private void apply(Thing thing) {
        thing.waiting = false;
        boolean first = !thing.started;
        thing.started = true;
        boolean changed = false;
        for (Field field : thing.fields) {
            if (field.datatype().kind() != Datatype.Kind.NIL) {
                changed |= first && start(thing, field);
                changed |= restrict(thing, field, first);
            }
        }
        if (changed) {
            thing.holders.forEach(this::wake);
            if (!rules.only.isEmpty()) {
                wake(thing);
            }
        }
    }

    /** What follows from a field whatever else is known. */
    private boolean start(Thing thing, Field field) {
        boolean resource = !EventNodes.isLiteral(field);
        if (resource && field.property().equals(Property.TYPE)) {
            EventType type = rules.types.typeWithIri(field.lexical());
            return type != null && rules.addAll(thing.classes, rules.of(type));
        }
        Rules.Effects effects = rules.effects.get(field.property());
        if (resource && everyNode && (field.isNode() || effects != null)) {
            Thing value = thing(field);
            if (effects != null && rules.addAll(value.classes, effects.onValue)) {
                grown(value);
            }
        }
        return effects != null && rules.addAll(thing.classes, effects.onSubject);
    }

    private boolean restrict(Thing thing, Field field, boolean first) {
        Rules.Effects effects = rules.effects.get(field.property());
        if (effects == null) {
            return false;
        }
        boolean resource = !EventNodes.isLiteral(field);
        boolean changed = false;
        for (Rules.Restriction some : effects.some) {
            Predicate<Field> literals = some.literals();
            boolean met;
            if (thing.classes.get(some.number())) {
                continue;
            } else if (literals != null) {
                Field value = first ? field.valueField() : null;
                met = value != null && EventNodes.isLiteral(value) && literals.test(value);
            } else if (resource) {
                Thing value = thing(field);
                met = value.classes.get(some.nodes());
                if (first) {
                    value.holders.add(thing);
                }
            } else {
                met = some.filler().equals(Concept.anything());
            }
            changed |= met && rules.add(thing.classes, some.number());
        }
        for (Rules.Restriction only : effects.only) {
            if (resource && only.literals() == null && thing.classes.get(only.number())) {
                Thing value = thing(field);
                if (rules.add(value.classes, only.nodes())) {
                    grown(value);
                }
            }
        }
        return changed;
    }

    private void grown(Thing thing) {
        wake(thing);
        thing.holders.forEach(this::wake);
    }

    private void wake(Thing thing) {
        if (!thing.waiting) {
            thing.waiting = true;
            waiting.add(thing);
        }
    }
}
