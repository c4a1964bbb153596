package org.ontobus.correlation.queries.language;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.queries.sharing.Signature;
import org.ontobus.ontology.types.EventType;
import org.ontobus.subscription.Filter;

/**
 * A continuous query, compiled against one ontology.
 *
 * @param filter all that an event must meet. Cells of the table and changes are properties of its message.
 * @param feed the events that it must see, to be matched with nothing but the event
 * @param groupBy what makes a group, if it has aggregates
 * @param interval how often it gives rows; zero for at once
 * @param rank the column by which it keeps the top rows, or -1
 * @param life how long it runs, if that is said as a span
 */
public record Query(
        EventType type,
        Filter filter,
        Filter feed,
        List<Column> columns,
        @Nullable Join join,
        List<Watch> watches,
        List<Term> groupBy,
        Duration interval,
        Retention retention,
        int rank,
        @Nullable Duration life,
        @Nullable Instant until,
        Signature signature) {

    /**
     * One value of each row.
     *
     * @param key what it is called in the row; empty if it only ranks the rows
     * @param term null for {@code COUNT(*)}
     * @param starred whether it is left out where it has no value
     */
    public record Column(
            String key, @Nullable Measure measure, @Nullable Term term, boolean starred) {}

    /**
     * How an event finds its rows.
     *
     * @param columns the table's columns that must equal the properties
     * @param outer whether an event with no row is kept
     * @param tested whether the filter looks at the row
     */
    public record Join(
            String table, List<Term.OfEvent> properties, List<String> columns, boolean outer, boolean tested) {}

    /** A property that is compared with its last value in an event of this type with the same keys. */
    public record Watch(EventType type, Term.OfEvent property, List<Term.OfEvent> keys) {
        /** What the names of its differences start with. No property's name can. */
        public static final String PERCENT = "%";

        public static final String AMOUNT = "+";
        public static final String DIFFERS = "~";

        /** Part of a stored format. */
        public String name() {
            return property.name() + " per " + keys.stream().map(Term::name).collect(joining(",")) + " of "
                    + type.iri();
        }
    }

    public boolean aggregates() {
        return !groupBy.isEmpty() || columns.stream().anyMatch(column -> column.measure != null);
    }

    /** When it ends, if it is added at this time. */
    public @Nullable Instant end(Instant added) {
        return life != null ? added.plus(life) : until;
    }
}
