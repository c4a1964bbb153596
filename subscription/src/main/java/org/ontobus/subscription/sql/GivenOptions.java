package org.ontobus.subscription.sql;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.subscription.conditions.Operator;

/** The terms of one selector that say how events are delivered, and not which. */
public final class GivenOptions {
    public static final String FORMAT = "ob_format";
    public static final String START = "ob_start";
    public static final String FOLLOW = "ob_follow";
    public static final String EXPIRED = "ob_expired";

    static final List<String> NAMES = List.of(FORMAT, START, FOLLOW, EXPIRED);

    private final Map<String, Object> given = new HashMap<>();

    public static boolean isOption(Sql term) {
        return NAMES.stream().anyMatch(name -> valueOf(term, name) != null);
    }

    public static GivenOptions in(String selector) {
        GivenOptions options = new GivenOptions();
        if (selector.contains("ob_")) {
            terms(SqlParser.parse(selector, Limits.WIDEST)).forEach(options::take);
        }
        return options;
    }

    /** The selector without its terms on the lives of events. */
    public static String withoutLives(String selector) {
        if (Stream.of(START, FOLLOW, EXPIRED).noneMatch(selector::contains)) {
            return selector;
        }
        List<Sql> kept = terms(SqlParser.parse(selector, Limits.WIDEST))
                .filter(term -> !isOption(term) || valueOf(term, FORMAT) != null)
                .toList();
        return SqlWording.of(kept.size() == 1 ? kept.get(0) : new Sql.Junction(true, kept));
    }

    /** Those that must all hold, options included. */
    public static Stream<Sql> terms(Sql sql) {
        return sql instanceof Sql.Junction junction && junction.and()
                ? junction.terms().stream().flatMap(GivenOptions::terms)
                : Stream.of(sql);
    }

    /** Notes the term, if it gives an option. */
    boolean take(Sql term) {
        for (String name : NAMES) {
            Object written = valueOf(term, name);
            if (written != null) {
                Object value = checked(name, written);
                Object before = given.put(name, value);
                if (before != null && !before.equals(value)) {
                    throw new RefusedException(
                            Code.BAD_FILTER, name + " is given twice, as " + before + " and as " + written);
                }
                return true;
            }
        }
        return false;
    }

    public Format format() {
        return (Format) given.getOrDefault(FORMAT, Format.JSONLD);
    }

    public boolean startsActive() {
        return "active".equals(given.get(START));
    }

    public boolean follows() {
        return Boolean.TRUE.equals(given.get(FOLLOW));
    }

    public boolean dropsExpired() {
        return "drop".equals(given.get(EXPIRED));
    }

    /** A value to show in a message on how to write the option. */
    static String example(String name) {
        return switch (name) {
            case START -> "'active'";
            case FOLLOW -> "true";
            case EXPIRED -> "'drop'";
            default -> "'...'";
        };
    }

    /** The constant that the term sets the name equal to, if it is such a term. */
    static @Nullable Object valueOf(Sql term, String name) {
        if (!(term instanceof Sql.Compare compare) || compare.operator() != Operator.EQUAL) {
            return null;
        }
        Sql wanted = new Sql.Name(name);
        Sql other = compare.left().equals(wanted)
                ? compare.right()
                : compare.right().equals(wanted) ? compare.left() : null;
        return other instanceof Sql.Literal literal ? literal.value() : null;
    }

    private static Object checked(String name, Object value) {
        return switch (name) {
            case START -> oneOf(name, value, "active", "live");
            case FOLLOW -> oneOf(name, value, true, false);
            case EXPIRED -> oneOf(name, value, "drop", "keep");
            default -> Format.named(value.toString());
        };
    }

    private static Object oneOf(String name, Object value, Object on, Object off) {
        Object plain = value instanceof String text ? text.toLowerCase(Locale.ROOT) : value;
        if (!plain.equals(on) && !plain.equals(off)) {
            throw new RefusedException(Problem.of(Code.BAD_FILTER, name + " cannot have this value")
                    .withFound(written(value))
                    .withAllowed(written(on) + ", " + written(off)));
        }
        return plain;
    }

    private static String written(Object value) {
        return value instanceof String ? "'" + value + "'" : value.toString();
    }
}
