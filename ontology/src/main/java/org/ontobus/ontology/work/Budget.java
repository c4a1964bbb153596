package org.ontobus.ontology.work;

import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.problems.Limits;

/**
 * The steps that one evaluation may take on one event. A step stands for a few nanoseconds and a few bytes. No clock is
 * read, so a filter is cut off on the same events on every node. Used by one thread.
 */
public final class Budget {
    /** Reading or copying text. */
    public static final int CHARS_PER_STEP = 4;

    /** Making a node, an item or a solution. */
    public static final int OBJECT = 8;

    /** An event earns the limit once more for so many characters, up to {@link #MOST_SHARES} times in all. */
    private static final int CHARS_PER_SHARE = 64 << 10;

    private static final int MOST_SHARES = 50;

    /** What a field counts for beside its text, which is about its tags in XML. */
    private static final int CHARS_PER_FIELD = 24;

    private static final long MAPPING_STEPS = 5L * Limits.DEFAULT.filterWork();

    private final long limit;
    private final String limitName;
    private final @Nullable Field event;
    private long earned = -1;
    private int shares = 1;
    private boolean extended;
    private long granted;
    private long left;

    private Budget(long limit, String limitName, @Nullable Field event) {
        this.limit = limit;
        this.limitName = limitName;
        this.event = event;
        renew();
    }

    public static Budget ofFilter(Event event, Limits limits) {
        return new Budget(limits.filterWork(), "max-filter-work", event.root());
    }

    public static Budget ofMapping(Event event) {
        return new Budget(MAPPING_STEPS, "a mapping's limit of work", event.root());
    }

    /** For all the shapes that Jena runs on the event. */
    public static Budget ofShapes(Event event) {
        return new Budget(MAPPING_STEPS, "the shapes' limit of work", event.root());
    }

    /** For what is done once, before there is any event. */
    public static Budget ofCompiling(Limits limits) {
        return new Budget(limits.filterWork(), "max-filter-work", null);
    }

    /** For work that is on no event. {@code name} says in a cut-off what the limit is. */
    public static Budget of(long steps, String name) {
        return new Budget(steps, name, null);
    }

    /** Starts the next evaluation on the same event. */
    public void renew() {
        renew(1);
    }

    /** The same, with one of so many equal shares of the steps. */
    void renew(int count) {
        shares = count;
        extended = false;
        granted = count == 1 ? limit : limit / count;
        left = granted;
    }

    boolean isWhole() {
        return shares == 1;
    }

    boolean isUsedUp() {
        return left < 0;
    }

    /** Pays for work that is about to be done. Once it has thrown, it throws until it is renewed. */
    public void spend(long steps) {
        left -= steps;
        if (left < 0) {
            overdraw();
        }
    }

    /** Throws if it has thrown before, for an engine that may have swallowed or wrapped that. */
    public void check() {
        spend(0);
    }

    public void spendOnText(long chars) {
        spend(1 + chars / CHARS_PER_STEP);
    }

    /** Pays for a product of sizes, which may be beyond a {@code long}. */
    public void spendProduct(double steps) {
        spend((long) Math.min(steps, 1e15));
    }

    public long spent() {
        return granted - left;
    }

    /** Few evaluations get this far, so the event is measured only now. */
    private void overdraw() {
        if (earned < 0) {
            long chars = event == null ? 0 : Math.min(size(event), (MOST_SHARES - 1L) * CHARS_PER_SHARE);
            earned = limit * chars / CHARS_PER_SHARE;
        }
        if (!extended) {
            extended = true;
            granted += earned / shares;
            left += earned / shares;
        }
        if (left < 0) {
            left = -1;
            throw new CutOff("cut off after " + granted + " steps, which is all that " + limitName + " allows"
                    + (event == null ? "" : " on an event of this size"));
        }
    }

    private static long size(Field field) {
        long chars = CHARS_PER_FIELD + (long) field.lexical().length();
        // An inferred node shares its fields with the one that it repeats.
        if (field.role() != Field.Role.INFERRED) {
            for (Field child : field.children()) {
                chars += size(child);
            }
        }
        return chars;
    }
}
