package org.ontobus.correlation.queries.language;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ontobus.correlation.queries.sharing.Signature;
import org.ontobus.correlation.queries.tables.Table;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Spelling;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Text;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.TypeNames;
import org.ontobus.subscription.Filter;
import org.ontobus.subscription.Filters;
import org.ontobus.subscription.sql.PropertyNames;

/** Compiles continuous queries against one ontology. Safe for any thread. */
public final class Queries {
    private final Ontology ontology;
    private final Limits limits;
    private final Filters filters;
    private final Map<EventType, PropertyNames> paths = new ConcurrentHashMap<>();

    public Queries(Ontology ontology, Limits limits) {
        this.ontology = ontology;
        this.limits = limits;
        // The text is held to the limits. The selector that is written from it is longer.
        filters = new Filters(ontology, Limits.WIDEST);
    }

    public Ontology ontology() {
        return ontology;
    }

    public Filters filters() {
        return filters;
    }

    /**
     * Compiles one.
     *
     * @param typeIri what its type's name meant when it was added; empty for a new query
     * @throws RefusedException with the line and column
     */
    public Query compile(String text, String typeIri, Map<String, Table> tables) {
        if (typeIri.isEmpty() && Text.exceedsAsUtf8(text, limits.filterBytes())) {
            throw new RefusedException(
                    Code.TOO_LARGE, "the query is larger than max-filter-bytes, which is " + limits.filterBytes());
        }
        Cursor cursor = new Cursor(text);
        Draft draft = Parser.parse(cursor, typeIri.isEmpty() ? limits : Limits.WIDEST);
        EventType type = placed(
                cursor,
                draft.from.name().at(),
                () -> type(typeIri.isEmpty() ? draft.from.name().text() : typeIri));
        String table = draft.table == null ? null : table(cursor, draft.table.name(), tables.keySet());
        Scope scope = new Scope(
                cursor,
                draft,
                ontology.typeSystem(),
                type,
                paths.computeIfAbsent(type, unused -> new PropertyNames(ontology.typeSystem(), type)),
                table == null ? null : tables.get(table));
        List<Term.OfEvent> properties = new ArrayList<>();
        List<String> columns = new ArrayList<>();
        draft.on.forEach(pair -> key(scope, pair, properties, columns));

        Projection projection = new Projection(cursor, draft, scope);
        Selection selection = new Selection(
                draft.where,
                scope,
                name -> new Query.Watch(type, scope.ofEvent(name), keys(cursor, draft, scope, projection, name)));
        if (selection.watches.isEmpty() && !draft.per.isEmpty()) {
            throw cursor.refuse(
                    draft.per.get(0).at(),
                    "PER says whose values a change compares, and the query tests no change; for aggregates, use GROUP BY");
        }
        String selector = selection.selector();
        Filter filter = placed(cursor, draft.whereAt, () -> filters.selector(type, selector));
        return new Query(
                type,
                filter,
                selection.feed().equals(selector) ? filter : filters.selector(type, selection.feed()),
                List.copyOf(projection.columns),
                table == null ? null : new Query.Join(table, properties, columns, draft.outer, selection.testsTable),
                List.copyOf(selection.watches),
                projection.groupBy,
                draft.interval,
                retention(draft),
                projection.rank,
                draft.life,
                draft.until,
                new Signature(
                        table == null ? Set.of(type.iri()) : Set.of(type.iri(), table),
                        List.copyOf(selection.predicates),
                        projection.attributes()));
    }

    /** Why a query that was added earlier cannot be compiled now. */
    public Optional<Problem> objection(String text, String typeIri, Map<String, Table> tables) {
        try {
            compile(text, typeIri, tables);
            return Optional.empty();
        } catch (RefusedException e) {
            return Optional.of(e.problems().get(0));
        }
    }

    /** {@code nyse.stream} is a local name, or else a prefix and one. */
    private EventType type(String name) {
        TypeNames names = ontology.typeSystem().typeNames();
        String meant = Stream.of(name, name.replaceFirst("\\.", ":"))
                .filter(each -> !names.candidates(each).isEmpty())
                .findFirst()
                .orElseGet(() -> Objects.requireNonNullElse(
                        Scope.pick(
                                ontology.types().stream()
                                        .flatMap(type -> type.terms().stream())
                                        .map(Names::localName)
                                        .distinct()
                                        .toList(),
                                name,
                                Stream::of),
                        name));
        EventType type = ontology.type(meant);
        if (type.iri().equals(Names.QUERY_RESULT)) {
            throw new RefusedException(Code.BAD_QUERY, "a query cannot read the results of queries");
        }
        return type;
    }

    private static String table(Cursor cursor, Expr.Name name, Set<String> tables) {
        String found = Scope.pick(tables, name.text(), Stream::of);
        if (found == null) {
            Problem problem = Problem.of(
                            Code.UNKNOWN_NAME, "no table of this name is loaded; 'ontobus query table add' loads one")
                    .withFound(name.text());
            throw cursor.refuse(
                    name.at(), tables.isEmpty() ? problem : problem.withAllowed(Spelling.nearest(name.text(), tables)));
        }
        return found;
    }

    private static void key(Scope scope, Draft.Pair pair, List<Term.OfEvent> properties, List<String> columns) {
        boolean swapped = (scope.property(pair.left()) == null || scope.cell(pair.right()) == null)
                && scope.cell(pair.left()) != null
                && !pair.left().equals(pair.right())
                && (scope.property(pair.left()) == null || scope.property(pair.right()) != null);
        Expr.Name ofTable = swapped ? pair.left() : pair.right();
        Term.OfEvent property = scope.ofEvent(swapped ? pair.right() : pair.left());
        Scope.Found cell = scope.cell(ofTable);
        if (cell == null) {
            throw scope.property(ofTable) == null ? scope.unknown(ofTable) : scope.noColumn(ofTable);
        }
        String column = ((Term.OfTable) cell.term()).column();
        properties.add(property);
        columns.add(column);
        Scope.Found namesake = scope.property(new Expr.Name(List.of(column), 0));
        if (namesake != null && namesake.term().equals(property)) {
            scope.common.add(cell.term().name());
        }
    }

    private static List<Term.OfEvent> keys(
            Cursor cursor, Draft draft, Scope scope, Projection projection, Expr.Name changed) {
        List<Term.OfEvent> grouped = projection.groupBy.stream()
                .filter(Term.OfEvent.class::isInstance)
                .map(Term.OfEvent.class::cast)
                .toList();
        return Stream.of(draft.per.stream().map(scope::ofEvent).toList(), scope.keys(), grouped)
                .filter(keys -> !keys.isEmpty())
                .findFirst()
                .orElseThrow(() -> cursor.refuse(
                        changed.at(),
                        "nothing says whose " + changed.text()
                                + " this is; add PER and the property that does, or give the type an owl:hasKey"));
    }

    private static Retention retention(Draft draft) {
        int rows = draft.rows >= 0 ? draft.rows : draft.window.isZero() ? Retention.USUAL_ROWS : Retention.MOST_ROWS;
        Retention.Order order = draft.rank == null
                ? Retention.Order.LATEST
                : draft.highest ? Retention.Order.HIGHEST : Retention.Order.LOWEST;
        return new Retention(rows, draft.window, order, draft.rows >= 0 || draft.window.isZero());
    }

    private static <T> T placed(Cursor cursor, int at, Supplier<T> work) {
        try {
            return work.get();
        } catch (RefusedException e) {
            throw cursor.refuse(at, e.problems().get(0));
        }
    }
}
