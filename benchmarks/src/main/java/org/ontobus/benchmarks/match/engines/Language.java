package org.ontobus.benchmarks.match.engines;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.stream.Stream;
import org.ontobus.benchmarks.match.workloads.Term;

/** Writes filters as text. */
public enum Language {
    /** Only for flat events. */
    SQL,
    XPATH_1,
    XPATH_3;

    public String write(String root, Term filter) {
        return this == SQL ? term(filter) : "/" + root + "[" + term(filter) + "]";
    }

    private String term(Term term) {
        if (term instanceof Term.Junction junction) {
            return junction.terms().stream()
                    .map(part -> part instanceof Term.Junction ? "(" + term(part) + ")" : term(part))
                    .collect(joining(keyword(junction instanceof Term.All ? " and " : " or ")));
        }
        if (term instanceof Term.Within within && this != SQL) {
            return within.name() + "[" + term(within.term()) + "]";
        }
        if (term instanceof Term.Is is) {
            return is.name() + " = " + quote(is.value());
        }
        if (term instanceof Term.IsNot not) {
            return not.name() + (this == SQL ? " <> " : " != ") + quote(not.value());
        }
        if (term instanceof Term.AtLeast least) {
            return least.name() + " >= " + number(least.low());
        }
        if (term instanceof Term.Between range) {
            return range.name() + " >= " + number(range.low()) + keyword(" and ") + range.name() + " < "
                    + number(range.high());
        }
        if (term instanceof Term.StartsWith start) {
            return this == SQL
                    ? start.name() + " LIKE " + quote(start.prefix() + "%")
                    : "starts-with(" + start.name() + ", " + quote(start.prefix()) + ")";
        }
        if (term instanceof Term.OneOf set && this != SQL) {
            Stream<String> values = set.values().stream().map(Language::quote);
            return this == XPATH_3
                    ? values.collect(joining(", ", set.name() + " = (", ")"))
                    : values.map(value -> set.name() + " = " + value).collect(joining(" or ", "(", ")"));
        }
        if (term instanceof Term.Contains contains && this != SQL) {
            return "contains(" + contains.name() + ", " + quote(contains.part()) + ")";
        }
        if (term instanceof Term.Exists exists && this != SQL) {
            return exists.name();
        }
        throw new IllegalArgumentException("no " + this + " is written for " + term);
    }

    private String keyword(String word) {
        return this == SQL ? word.toUpperCase(Locale.ROOT) : word;
    }

    static String quote(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    /** No exponent: XPath 1.0 has none. */
    private static String number(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }
}
