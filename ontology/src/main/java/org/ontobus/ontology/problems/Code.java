package org.ontobus.ontology.problems;

import java.util.Locale;

/** Why input was refused or warned about. Clients branch on {@link #toString()}, which never changes. */
public enum Code {
    UNREADABLE,
    UNAVAILABLE,
    SUBSCRIPTION_FULL,
    LINK_FULL,
    INBOX_FULL,
    WAITING_FULL,
    DISK_FULL,
    RETIRED,
    UNDELIVERABLE,
    MALFORMED,
    ENCODING,
    TOO_LARGE,
    TOO_DEEP,
    NOT_FETCHED,
    UNSUPPORTED,
    LATER_RELEASE,
    UNKNOWN_TYPE,
    AMBIGUOUS_TYPE,
    WRONG_TYPE,
    BAD_VALUE,
    MISSING,
    TOO_MANY,
    UNDECLARED,
    OUT_OF_ORDER,
    UNQUALIFIED,
    DATE_TIME_FOR_DATE,
    UNREACHABLE,
    CONSTRAINT,
    INCONSISTENT,
    MAPPING_FAILED,
    BAD_SCHEMA,
    IRREGULAR_SCHEMA,
    BAD_MAPPING,
    CYCLE,
    UNSATISFIABLE,
    CLASHING_RANGES,
    DANGLING_TERM,
    BREAKING_CHANGE,
    FORBIDDEN,
    NOT_OWNER,
    NOT_ADVERTISED,
    BAD_MANIFEST,
    BAD_CONFIGURATION,
    BAD_FILTER,
    UNKNOWN_NAME,
    NEVER_MATCHES,
    DOUBTFUL_FILTER,
    BAD_TOPIC,
    BAD_RULE,
    DOUBTFUL_RULE,
    BAD_QUERY,
    LATE,
    MORE_PROBLEMS,
    INTERNAL;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
