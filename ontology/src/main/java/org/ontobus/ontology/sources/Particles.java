package org.ontobus.ontology.sources;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Automaton;
import org.ontobus.ontology.constraints.Declaration;
import org.ontobus.ontology.constraints.Grammar;
import org.ontobus.ontology.constraints.Requirement;
import org.ontobus.ontology.constraints.Wildcard;

/**
 * Flattens one content model into a list of children, each with how often and how early it may occur, and a
 * requirement that ignores order. Tolerant reading needs this: an automaton is lost after the first misplaced element.
 * Whatever these refuse, the model does too; where they accept more, there is an automaton as well.
 */
final class Particles {
    private final Function<Part.Item, Declaration> declarations;
    private final List<Declaration> children = new ArrayList<>();
    private final Map<Key, Integer> indexes = new HashMap<>();
    private final Set<Wildcard> wildcards = new LinkedHashSet<>();

    /** The children that have more than one place in the model. */
    private final BitSet shared = new BitSet();

    private final BitSet anywhere = new BitSet();
    private final Flat whole;
    private boolean exact = true;

    private record Key(Part.Name name, boolean attribute) {
        Key(Part.Item item) {
            this(item.name(), item.place() == Part.Place.ATTRIBUTE);
        }
    }

    /** What one part contributes: the most that each child occurs in it, and what it requires. */
    private record Flat(Map<Integer, Long> most, Requirement required, Grammar expression, int nextRank) {}

    Particles(List<Part> parts, Function<Part.Item, Declaration> declarations) {
        this.declarations = declarations;
        items(parts)
                .sorted(Comparator.comparing(item -> item.place() != Part.Place.ATTRIBUTE))
                .forEach(this::declare);
        whole = flatten(new Part.Group(false, parts, 1, 1), 0, true);
        whole.most.forEach((index, most) -> {
            Declaration child = children.get(index);
            boolean free = anywhere.get(index);
            children.set(
                    index,
                    child.placed(
                            most.intValue(),
                            free ? 0 : child.firstRank(),
                            free ? Integer.MAX_VALUE : child.lastRank()));
        });
    }

    /** The items within these parts, at any depth. */
    static Stream<Part.Item> items(List<Part> parts) {
        return parts.stream().flatMap(part -> part instanceof Part.Item item ? Stream.of(item) : items(members(part)));
    }

    List<Declaration> children() {
        return List.copyOf(children);
    }

    Requirement required() {
        return whole.required;
    }

    List<Wildcard> wildcards() {
        return List.copyOf(wildcards);
    }

    /** Null where counts and ranks say it all. */
    @Nullable
    Automaton automaton() {
        return exact && shared.isEmpty() ? null : new Automaton(whole.expression, children());
    }

    private static List<Part> members(Part part) {
        return part instanceof Part.Group group
                ? group.parts()
                : part instanceof Part.Include include ? include.group().allParts() : List.of();
    }

    private void declare(Part.Item item) {
        Integer known = indexes.putIfAbsent(new Key(item), children.size());
        if (known == null) {
            children.add(declarations.apply(item).placed(1, Integer.MAX_VALUE, 0));
        } else {
            shared.set(known);
        }
        if (item.place() != Part.Place.IN_ORDER) {
            anywhere.set(known != null ? known : children.size() - 1);
        }
    }

    private Flat flatten(Part part, int rank, boolean ordered) {
        Flat once;
        if (part instanceof Part.Item item) {
            once = item(item, rank);
        } else if (part instanceof Part.Any any) {
            wildcards.add(any.wildcard());
            exact = false;
            once = new Flat(new HashMap<>(), Requirement.NONE, new Grammar.Any(any.wildcard()), rank);
        } else {
            once = group(part, rank, ordered && part.max() <= 1);
        }
        once.most.replaceAll((index, most) -> Math.min(most * part.max(), Declaration.UNBOUNDED));
        return part.isOnce()
                ? once
                : new Flat(
                        once.most,
                        once.required,
                        new Grammar.Repeat(once.expression, part.min(), part.max()),
                        once.nextRank);
    }

    private Flat item(Part.Item item, int rank) {
        int index = requireNonNull(indexes.get(new Key(item)));
        Declaration known = children.get(index);
        children.set(index, known.placed(1, Math.min(known.firstRank(), rank), Math.max(known.lastRank(), rank)));
        return new Flat(
                new HashMap<>(Map.of(index, 1L)),
                new Requirement.Child(index, item.min(), shared.get(index)),
                anywhere.get(index) ? Grammar.EMPTY : new Grammar.Child(index),
                anywhere.get(index) ? rank : rank + 1);
    }

    private Flat group(Part part, int rank, boolean ordered) {
        boolean choice = part instanceof Part.Group group && group.choice();
        exact &= !choice && part.max() <= 1;
        Map<Integer, Long> most = new HashMap<>();
        List<Requirement> required = new ArrayList<>();
        List<Grammar> expressions = new ArrayList<>();
        int next = rank;
        for (Part member : members(part)) {
            Flat flat = flatten(member, ordered && !choice ? next : rank, ordered);
            flat.most.forEach((index, count) ->
                    most.merge(index, count, choice ? Math::max : (a, b) -> Math.min(a + b, Declaration.UNBOUNDED)));
            required.add(flat.required);
            expressions.add(flat.expression);
            next = Math.max(next, flat.nextRank);
        }
        return choice
                ? new Flat(most, new Requirement.OneOf(required, part.min()), new Grammar.Choice(expressions), next)
                : new Flat(most, new Requirement.All(required, part.min()), new Grammar.Sequence(expressions), next);
    }
}
