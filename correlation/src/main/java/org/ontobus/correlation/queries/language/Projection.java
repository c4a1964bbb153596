package org.ontobus.correlation.queries.language;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;

/** Works out a query's columns, its groups, and the column that ranks its rows. Used for one query. */
final class Projection {
    final List<Query.Column> columns = new ArrayList<>();
    final List<Term> groupBy;
    int rank = -1;

    private final Cursor cursor;
    private final Scope scope;
    private final boolean aggregates;

    Projection(Cursor cursor, Draft draft, Scope scope) {
        this.cursor = cursor;
        this.scope = scope;
        groupBy = draft.groupBy.stream()
                .map(name -> grouping(name, draft.items))
                .distinct()
                .toList();
        aggregates = !groupBy.isEmpty() || draft.items.stream().anyMatch(item -> item.measure() != null);
        draft.items.forEach(this::select);
        if (draft.rank != null) {
            rank = rank(draft.rank);
        }
    }

    /** What each column is of, whatever it is called. */
    Set<String> attributes() {
        return Set.copyOf(columns.stream()
                .filter(column -> !column.key().isEmpty())
                .map(column -> call(
                                column.measure(),
                                column.term() == null ? "*" : column.term().name())
                        .intern())
                .toList());
    }

    private Term grouping(Expr.Name name, List<Draft.Item> items) {
        Expr.Name meant = items.stream()
                .filter(item -> item.measure() == null && item.alias().equals(name.text()))
                .map(Draft.Item::name)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(name);
        return scope.resolve(meant).term();
    }

    private void select(Draft.Item item) {
        if (item.measure() == null && item.name() == null) {
            scope.everything().forEach(found -> add(new Query.Column(found.key(), null, found.term(), true), item));
            return;
        }
        Scope.Found found = item.name() == null ? null : scope.resolve(item.name());
        String key = item.alias().isEmpty() ? call(item.measure(), found == null ? "*" : found.key()) : item.alias();
        if (item.alias().isEmpty() && item.name() != null && indexOf(key) >= 0) {
            key = call(item.measure(), item.name().text());
        }
        add(new Query.Column(key.intern(), item.measure(), found == null ? null : found.term(), false), item);
    }

    private void add(Query.Column column, Draft.Item item) {
        if (!column.key().isEmpty() && indexOf(column.key()) >= 0) {
            throw cursor.refuse(
                    item.at(),
                    Problem.of(Code.BAD_QUERY, "two columns have this name; give one another with AS")
                            .withFound(column.key()));
        } else if (aggregates && column.measure() == null && !groupBy.contains(column.term())) {
            throw cursor.refuse(
                    item.at(),
                    Problem.of(
                                    Code.BAD_QUERY,
                                    "beside aggregates, a column must be in GROUP BY, or in an aggregate itself")
                            .withFound(item.name() == null ? "*" : item.name().text()));
        }
        columns.add(column);
    }

    /** By a column's name, or by anything that could be one. "Top 5 volumes" are the top 5 by volume. */
    private int rank(Draft.Item item) {
        Expr.Name name = item.name();
        if (name == null && item.measure() == null) {
            throw cursor.refuse(item.at(), "the rows must be ranked by one column");
        }
        Term term = null;
        if (name != null) {
            Expr.Name singular =
                    new Expr.Name(List.of(name.text().replaceFirst("s$", "").split("\\.", -1)), name.at());
            Expr.Name meant = indexOf(name.text()) >= 0 || scope.find(name) != null ? name : singular;
            if (item.measure() == null && indexOf(meant.text()) >= 0) {
                return indexOf(meant.text());
            }
            term = scope.resolve(scope.find(meant) == null ? name : meant).term();
        }
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).measure() == item.measure()
                    && Objects.equals(columns.get(i).term(), term)) {
                return i;
            }
        }
        if (item.measure() != null && !aggregates) {
            throw cursor.refuse(
                    item.at(), "only a query with aggregates or GROUP BY can rank its rows by an aggregate");
        }
        add(new Query.Column("", item.measure(), term, false), item);
        return columns.size() - 1;
    }

    private int indexOf(String key) {
        return IntStream.range(0, columns.size())
                .filter(i -> columns.get(i).key().equals(key))
                .findFirst()
                .orElse(-1);
    }

    private static String call(@Nullable Measure measure, String argument) {
        return measure == null ? argument : measure + "(" + argument + ")";
    }
}
