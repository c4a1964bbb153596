package org.ontobus.subscription.merging;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.types.EventType;
import org.ontobus.subscription.conditions.Condition;
import org.ontobus.subscription.covering.Covering;
import org.ontobus.subscription.covering.Work;
import org.ontobus.subscription.domains.Domain;

/**
 * Merges one set of filters. It joins those that differ at one path only, drops those that another covers, and while
 * there are still too many, widens the nearest pairs. A new filter is made by compiling its text, so the two agree.
 *
 * @param <F> a filter
 */
public final class Merger<F> {
    private static final int MAX_ROUNDS = 4;

    /** Up to this many, each is compared with every other; beyond, with those that sort beside it. */
    private static final int FEW = 64;

    private static final int NEIGHBOURS = 8;
    private static final long BASE_WORK = 5_000_000;
    private static final long WORK_PER_FILTER = 2_000;

    private final Function<F, Compiled> parts;
    private final Compiler<F> compiler;
    private final Map<List<Object>, Boolean> writable = new HashMap<>();

    public record Compiled(EventType type, String channel, Condition condition) {}

    public interface Compiler<F> {
        /** Throws a {@link RefusedException} if the selector is wrong or too long. */
        F compile(EventType type, String channel, String selector);
    }

    /** An outline, with the filter that it was given as unless it is new. */
    private final class Item {
        final Outline outline;
        final Condition condition;
        final @Nullable F given;

        Item(Outline outline, @Nullable F given) {
            this.outline = outline;
            this.condition = outline.condition();
            this.given = given;
        }
    }

    private record Pair(int one, int other, double loss) {}

    public Merger(Function<F, Compiled> parts, Compiler<F> compiler) {
        this.parts = parts;
        this.compiler = compiler;
    }

    public List<F> merge(Collection<F> filters, int most) {
        Map<Outline, Item> distinct = new LinkedHashMap<>();
        for (F filter : filters) {
            Compiled compiled = parts.apply(filter);
            Outline outline = Outline.of(compiled.type, compiled.channel, compiled.condition);
            distinct.putIfAbsent(outline, new Item(outline, filter));
        }
        List<Item> items = List.copyOf(distinct.values());
        for (int round = 0, before = -1; round < MAX_ROUNDS && items.size() != before; round++) {
            before = items.size();
            items = joined(items);
        }
        items = uncovered(items);
        if (items.size() > most) {
            while (items.size() > most) {
                items = widened(items, most);
            }
            items = uncovered(items);
        }
        return items.stream()
                .map(item -> item.given != null ? item.given : compile(item.outline))
                .toList();
    }

    private List<Item> joined(List<Item> given) {
        Map<Outline.Axis, Set<Item>> byAxis = new LinkedHashMap<>();
        Consumer<Item> file = item -> item.outline
                .extents()
                .keySet()
                .forEach(axis -> byAxis.computeIfAbsent(axis, unused -> new LinkedHashSet<>())
                        .add(item));
        given.forEach(file);
        Set<Item> items = new LinkedHashSet<>(given);
        for (Outline.Axis axis : List.copyOf(byAxis.keySet())) {
            Map<Outline, List<Item>> alike = new LinkedHashMap<>();
            requireNonNull(byAxis.get(axis)).stream()
                    .filter(items::contains)
                    .forEach(item -> alike.computeIfAbsent(item.outline.with(axis, null), unused -> new ArrayList<>())
                            .add(item));
            alike.forEach((rest, group) -> {
                if (group.size() > 1 && isWritable(rest)) {
                    List<Item> swept = sweep(group, axis);
                    group.forEach(items::remove);
                    items.addAll(swept);
                    swept.forEach(file);
                }
            });
        }
        return List.copyOf(items);
    }

    /** Joins each to the one before it, wherever that takes no more than the two did. */
    private List<Item> sweep(List<Item> group, Outline.Axis axis) {
        Function<Item, Extent> extent =
                item -> requireNonNull(item.outline.extents().get(axis));
        group.sort(Comparator.comparing(item -> extent.apply(item).least(), Extent::compare));
        List<Item> swept = new ArrayList<>();
        for (int start = 0, end; start < group.size(); start = end) {
            Item first = group.get(start);
            Extent run = extent.apply(first);
            for (end = start + 1; end < group.size(); end++) {
                Extent next = extent.apply(group.get(end));
                Extent hull = Extent.hull(run, next);
                if (hull == null || !(hull instanceof Extent.Listed || isExact(axis, run, next, hull))) {
                    break;
                }
                run = hull;
            }
            Outline joined = first.outline.with(axis, run);
            if (end > start + 1 && says(joined.type(), joined.terms())) {
                swept.add(new Item(joined, null));
            } else {
                swept.addAll(group.subList(start, end));
            }
        }
        return swept;
    }

    private static boolean isExact(Outline.Axis axis, Extent one, Extent other, Extent hull) {
        Function<Extent, Condition> test = extent -> Condition.all(Outline.terms(axis, extent));
        return includes(
                Condition.any(List.of(test.apply(one), test.apply(other))), test.apply(hull), Work.ofOneProof());
    }

    /** Without those that one other covers, as far as a bounded amount of work shows. */
    private List<Item> uncovered(List<Item> items) {
        Work work = new Work(BASE_WORK + WORK_PER_FILTER * Math.min(items.size(), 5_000));
        // Those with few terms cover most, so they come first.
        List<Item> sorted = new ArrayList<>(items);
        sorted.sort(Comparator.comparingInt(item -> item.outline.terms().size()));
        Set<Item> covered = new HashSet<>();
        for (int i = 0; i < sorted.size() && !work.isSpent(); i++) {
            Item wide = sorted.get(i);
            for (int j = 0; j < sorted.size() && !work.isSpent() && !covered.contains(wide); j++) {
                Item narrow = sorted.get(j);
                if (i != j && !covered.contains(narrow) && includes(wide.condition, narrow.condition, work)) {
                    covered.add(narrow);
                }
            }
        }
        return items.stream().filter(item -> !covered.contains(item)).toList();
    }

    /** Puts the hull in place of the nearest pair, or of many pairs while there are many filters. */
    private List<Item> widened(List<Item> given, int most) {
        List<Item> items = sorted(given);
        boolean few = items.size() <= FEW;
        List<Pair> pairs = new ArrayList<>();
        for (int i = 0; i < items.size(); i++) {
            for (int j = i + 1; j < items.size() && (few || j <= i + NEIGHBOURS); j++) {
                pairs.add(new Pair(i, j, items.get(i).outline.loss(items.get(j).outline)));
            }
        }
        pairs.sort(Comparator.comparingDouble(Pair::loss));
        int wanted = Math.min(items.size() - most, few ? 1 : items.size() / 4);
        List<Item> result = new ArrayList<>();
        BitSet taken = new BitSet();
        for (Pair pair : pairs) {
            if (result.size() < wanted && !taken.get(pair.one) && !taken.get(pair.other)) {
                taken.set(pair.one);
                taken.set(pair.other);
                result.add(new Item(items.get(pair.one).outline.hull(items.get(pair.other).outline), null));
            }
        }
        IntStream.range(0, items.size()).filter(i -> !taken.get(i)).forEach(i -> result.add(items.get(i)));
        return result;
    }

    /** By type, channel and paths, and then by the values at each path. */
    private List<Item> sorted(List<Item> items) {
        Map<Outline.Axis, Integer> numbers = new HashMap<>();
        Map<Item, List<@Nullable Object>> keys = new HashMap<>();
        for (Item item : items) {
            Map<Integer, Extent> byNumber = new TreeMap<>();
            item.outline
                    .extents()
                    .forEach((axis, extent) ->
                            byNumber.put(numbers.computeIfAbsent(axis, unused -> numbers.size()), extent));
            List<@Nullable Object> key = new ArrayList<>(
                    List.of(item.outline.type().iri(), byNumber.keySet().toString(), item.outline.channel()));
            byNumber.values().forEach(extent -> key.add(extent.least()));
            keys.put(item, key);
        }
        return items.stream()
                .sorted((a, b) -> Arrays.compare(
                        requireNonNull(keys.get(a)).toArray(),
                        requireNonNull(keys.get(b)).toArray(),
                        Extent::compare))
                .toList();
    }

    /** With those of its terms that can be written for its type; leaving one out only widens it. */
    private F compile(Outline outline) {
        List<Condition> terms = new ArrayList<>(outline.terms());
        terms.removeIf(term -> !says(outline.type(), List.of(term)));
        while (!says(outline.type(), terms)) {
            terms.remove(terms.size() - 1);
        }
        return compiler.compile(outline.type(), outline.channel(), requireNonNull(text(terms)));
    }

    private boolean isWritable(Outline outline) {
        return outline.terms().stream()
                .allMatch(term -> writable.computeIfAbsent(
                        List.of(outline.type(), term), unused -> says(outline.type(), List.of(term))));
    }

    /** Whether the terms have a text, which for this type compiles to their equivalent. */
    private boolean says(EventType type, List<Condition> terms) {
        String text = text(terms);
        if (text == null) {
            return false;
        }
        try {
            Condition compiled = parts.apply(compiler.compile(type, "", text)).condition;
            Condition meant = Condition.all(terms);
            return includes(compiled, meant, Work.ofOneProof()) && includes(meant, compiled, Work.ofOneProof());
        } catch (RefusedException notThere) {
            return false;
        }
    }

    private static @Nullable String text(List<Condition> terms) {
        List<@Nullable String> texts = terms.stream().map(Selectors::of).toList();
        return texts.stream().anyMatch(Objects::isNull) ? null : String.join(" AND ", texts);
    }

    private static boolean includes(Condition wide, Condition narrow, Work work) {
        return Covering.includes(wide, narrow, Domain.ANYTHING, work);
    }
}
