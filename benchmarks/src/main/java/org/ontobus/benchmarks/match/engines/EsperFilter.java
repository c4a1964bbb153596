package org.ontobus.benchmarks.match.engines;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import org.ontobus.benchmarks.match.workloads.Term;

/**
 * A filter as Esper needs it: an expression that all filters of its form share, and the values that are its own.
 *
 * @param blocks the paths of the blocks it looks into, each ending in a slash
 */
record EsperFilter(Set<String> blocks, Set<Column> columns, String expression, List<Object> values) {
    /**
     * A field as a property of Esper's events.
     *
     * @param length how much of a text to keep, or 0 for all: Esper indexes no {@code like}, but does an equality
     */
    record Column(String block, String field, int length, boolean numeric) {
        String name() {
            return "f_" + block.replace('/', '_') + field + (length == 0 ? "" : length);
        }

        Object value(Object found) {
            if (numeric) {
                return ((Number) found).doubleValue();
            }
            String text = (String) found;
            return length == 0 || text.length() <= length ? text : text.substring(0, length);
        }
    }

    static EsperFilter of(Term filter) {
        EsperFilter parts = new EsperFilter(new TreeSet<>(), new LinkedHashSet<>(), "", new ArrayList<>());
        String expression = parts.write(filter, "");
        return new EsperFilter(parts.blocks, parts.columns, expression, parts.values);
    }

    private String write(Term term, String block) {
        if (term instanceof Term.Junction junction) {
            StringJoiner parts = new StringJoiner(term instanceof Term.All ? " and " : " or ", "(", ")");
            junction.terms().forEach(part -> parts.add(write(part, block)));
            return parts.toString();
        }
        if (term instanceof Term.Within within) {
            String inner = block + within.name() + "/";
            blocks.add(inner);
            return write(within.term(), inner);
        }
        Term.Test test = (Term.Test) term;
        int length = test instanceof Term.StartsWith start ? start.prefix().length() : 0;
        Column column =
                new Column(block, test.name(), length, test instanceof Term.AtLeast || test instanceof Term.Between);
        columns.add(column);
        return column.name() + comparison(test);
    }

    private String comparison(Term.Test test) {
        if (test instanceof Term.Is is) {
            return " = " + parameter(is.value());
        }
        if (test instanceof Term.StartsWith start) {
            return " = " + parameter(start.prefix());
        }
        if (test instanceof Term.IsNot not) {
            return " != " + parameter(not.value());
        }
        if (test instanceof Term.OneOf set) {
            return set.values().stream().map(this::parameter).collect(joining(", ", " in (", ")"));
        }
        if (test instanceof Term.Contains contains) {
            return ".contains(" + parameter(contains.part()) + ")";
        }
        if (test instanceof Term.AtLeast least) {
            return " >= " + parameter(least.low());
        }
        if (test instanceof Term.Between range) {
            return " in [" + parameter(range.low()) + ":" + parameter(range.high()) + ")";
        }
        return " is not null";
    }

    private String parameter(Object value) {
        values.add(value);
        return "context.s.p" + (values.size() - 1);
    }
}
