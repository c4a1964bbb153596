package org.ontobus.correlation.queries.language;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.queries.tables.Table;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Spelling;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Member;
import org.ontobus.ontology.types.Shape;
import org.ontobus.ontology.types.TypeSystem;
import org.ontobus.ontology.xpath.Resolution;
import org.ontobus.subscription.sql.PropertyNames;

/** What the names in one query mean. A name that fits only in another case is taken too, if it fits once. */
final class Scope {
    private final Cursor cursor;
    private final EventType type;
    private final PropertyNames paths;
    private final List<Member> members;
    private final Set<String> typeNames = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final Set<String> tableNames = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final @Nullable Table table;
    private final List<String> columns;

    /** The columns that the join holds equal to a property of the same name, which is then not ambiguous. */
    final Set<String> common = new HashSet<>();

    Scope(Cursor cursor, Draft draft, TypeSystem types, EventType type, PropertyNames paths, @Nullable Table table) {
        this.cursor = cursor;
        this.type = type;
        this.paths = paths;
        this.table = table;
        columns = table == null ? List.of() : table.columns();
        // A defined class has the properties of those that can qualify for it.
        members = Stream.concat(
                        Stream.of(type), types.isDefined(type) ? types.qualifying(type).stream() : Stream.empty())
                .flatMap(each -> each.shape().members().stream())
                .toList();
        type.terms().forEach(term -> typeNames.add(Names.localName(term)));
        typeNames.addAll(List.of(draft.from.name().text(), draft.from.alias()));
        typeNames.remove("");
        if (draft.table != null) {
            tableNames.addAll(List.of(draft.table.name().text(), draft.table.alias()));
            tableNames.remove("");
        }
    }

    /** A term, and its name as it was written, without its source's. */
    record Found(Term term, String key) {}

    Found resolve(Expr.Name name) {
        Found found = find(name);
        if (found == null) {
            throw unknown(name);
        }
        return found;
    }

    @Nullable
    Found find(Expr.Name name) {
        Found property = property(name);
        Found cell = cell(name);
        if (property != null && cell != null && !common.contains(cell.term.name())) {
            throw cursor.refuse(
                    name.at(),
                    Problem.of(Code.BAD_QUERY, "both the type and the table have this name")
                            .withFound(name.text())
                            .withAllowed(type.name() + "." + name.text() + ", "
                                    + tableNames.iterator().next() + "." + name.text()));
        }
        return property != null ? property : cell;
    }

    Term.OfEvent ofEvent(Expr.Name name) {
        Found found = property(name);
        if (found == null) {
            throw cell(name) == null
                    ? unknown(name)
                    : cursor.refuse(
                            name.at(), "a property of the event must stand here, and this is a column of the table");
        }
        return (Term.OfEvent) found.term;
    }

    @Nullable
    Found property(Expr.Name name) {
        for (List<String> steps : readings(name, typeNames)) {
            String text = String.join(".", steps);
            List<Member> way = PropertyNames.STAMPS.contains(text) ? List.of() : way(members, steps);
            if (way != null) {
                return new Found(way.isEmpty() ? term(text, way) : term(way), text);
            }
        }
        return null;
    }

    @Nullable
    Found cell(Expr.Name name) {
        for (List<String> steps : readings(name, tableNames)) {
            String text = String.join(".", steps);
            String column = pick(columns, text, Stream::of);
            if (column != null) {
                return new Found(new Term.OfTable(column), text);
            }
        }
        return null;
    }

    /** Whether it is known to be a number: a constant, a sum, or a property or column of numbers. */
    boolean isNumber(Expr expr) {
        if (expr instanceof Expr.Name name) {
            Term term = resolve(name).term();
            return term instanceof Term.OfTable cell
                    ? requireNonNull(table).kind(cell.column()) == Table.Kind.NUMBER
                    : ((Term.OfEvent) term).numeric();
        }
        return expr instanceof Expr.Arithmetic
                || (expr instanceof Expr.Constant constant && constant.value() instanceof BigDecimal);
    }

    boolean isColumn(Expr expr) {
        return expr instanceof Expr.Name name && resolve(name).term() instanceof Term.OfTable;
    }

    /** Refuses a column of text where a number must stand, since no row would ever match. */
    void needNumber(Expr expr) {
        if (expr instanceof Expr.Name name && resolve(name).term() instanceof Term.OfTable cell) {
            requireNonNull(table).firstWord(cell.column()).ifPresent(word -> {
                throw cursor.refuse(
                        name.at(),
                        Problem.of(
                                        Code.BAD_QUERY,
                                        "the column " + cell.column()
                                                + " is used as a number, but has a value that is none; change that, or compare it with text in quotes")
                                .withFound(word));
            });
        }
    }

    /** What a star stands for. */
    List<Found> everything() {
        List<Found> all = new ArrayList<>();
        type.shape().members().stream()
                .filter(member -> member.key().equals(member.property().name()))
                .forEach(member -> all.add(new Found(term(List.of(member)), member.key())));
        for (String column : columns) {
            Term term = new Term.OfTable(column);
            if (!common.contains(term.name())) {
                all.add(new Found(
                        term,
                        type.shape().hasKey(column) ? tableNames.iterator().next() + "." + column : column));
            }
        }
        return all;
    }

    /** The parts of the type's key that say what an event is about, and not when or which one it is. */
    List<Term.OfEvent> keys() {
        EventType.Key key = type.key();
        return key == null
                ? List.of()
                : key.properties().stream()
                        .map(type.shape()::member)
                        .filter(member -> member != null
                                && !member.isTime()
                                && !member.property().name().equals("timestamp"))
                        .map(member -> term(List.of(member)))
                        .toList();
    }

    RefusedException unknown(Expr.Name name) {
        List<List<String>> readings = readings(name, typeNames);
        List<String> steps = readings.get(readings.size() - 1);
        List<String> known = new ArrayList<>();
        if (readings(name, tableNames).size() > 1) {
            return noColumn(name);
        }
        Collection<Member> here = members;
        int step = 0;
        for (Member member; step < steps.size() - 1 && (member = member(here, steps.get(step))) != null; step++) {
            here = member.shape().members();
        }
        here.forEach(member -> member.property().names().forEach(known::add));
        if (step > 0) {
            return refusal(
                    name, String.join(".", steps.subList(0, step)) + " has no such property", steps.get(step), known);
        } else if (steps.size() > 1) {
            return refusal(
                    name,
                    "the query reads nothing of this name; FROM " + type.name() + " AS " + steps.get(0)
                            + " would give it",
                    steps.get(0),
                    Stream.of(typeNames, tableNames).flatMap(Set::stream).toList());
        }
        known.addAll(columns);
        return refusal(
                name,
                type.name() + " has no such property" + (columns.isEmpty() ? "" : ", and the table no such column"),
                steps.get(0),
                known);
    }

    RefusedException noColumn(Expr.Name name) {
        return refusal(
                name,
                "the table has no such column",
                name.steps().get(name.steps().size() - 1),
                columns);
    }

    private RefusedException refusal(Expr.Name name, String message, String typed, List<String> known) {
        return cursor.refuse(
                name.at(),
                Problem.of(Code.UNKNOWN_NAME, message).withFound(typed).withAllowed(Spelling.nearest(typed, known)));
    }

    /** The name as it is, and then without each start that names its source. */
    private static List<List<String>> readings(Expr.Name name, Set<String> sources) {
        List<String> steps = name.steps();
        return IntStream.range(0, steps.size())
                .filter(from -> from == 0 || sources.contains(String.join(".", steps.subList(0, from))))
                .mapToObj(from -> steps.subList(from, steps.size()))
                .toList();
    }

    /** An XML name may itself have a dot. */
    private static @Nullable List<Member> way(Collection<Member> top, List<String> steps) {
        Member whole = member(top, String.join(".", steps));
        if (whole != null) {
            return List.of(whole);
        }
        List<Member> way = new ArrayList<>();
        Collection<Member> here = top;
        for (String step : steps) {
            Member member = member(here, step);
            if (member == null) {
                return null;
            }
            way.add(member);
            here = member.shape().members();
        }
        return way;
    }

    private static @Nullable Member member(Collection<Member> members, String name) {
        return members.stream()
                .filter(member -> member.property().name().equals(name))
                .findFirst()
                .orElseGet(() -> pick(members, name, member -> member.property().names()));
    }

    static <T> @Nullable T pick(Collection<T> choices, String name, Function<T, Stream<String>> names) {
        List<T> loosely = choices.stream()
                .filter(each -> names.apply(each).anyMatch(name::equalsIgnoreCase))
                .toList();
        return loosely.stream()
                .filter(each -> loosely.size() == 1 || names.apply(each).anyMatch(name::equals))
                .findFirst()
                .orElse(null);
    }

    private Term.OfEvent term(List<Member> way) {
        return term(way.stream().map(member -> member.property().name()).collect(joining(".")), way);
    }

    private Term.OfEvent term(String name, List<Member> way) {
        Member last = way.isEmpty() ? null : way.get(way.size() - 1);
        return new Term.OfEvent(
                name.intern(),
                paths.path(name, new Resolution(Map.of())),
                way.stream().anyMatch(member -> member.repeats() && member.declaration() != null),
                last != null
                        && last.valueTypes().stream()
                                .anyMatch(each -> each.datatype().isNumber()),
                last == null ? Shape.VALUE : last.shape());
    }
}
