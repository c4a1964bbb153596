package org.ontobus.ontology.regex;

/** A pattern, its flags or a replacement is wrong. A computed one can be so for every event, so it has no stack trace. */
public final class BadRegex extends RuntimeException {
    BadRegex(String reason) {
        super(reason, null, false, false);
    }
}
