package org.ontobus.cli.jms;

import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;

/** A user's name and password; both are empty for none. */
public record Login(String name, String password) {
    public static final Login NONE = new Login("", "");

    public boolean isNone() {
        return name.isEmpty();
    }

    /** For when a node has not taken it. */
    public RefusedException refusal(String node) {
        return new RefusedException(
                Code.FORBIDDEN,
                isNone()
                        ? "the node at " + node + " has users; give --user, or set ONTOBUS_USER"
                        : "the node at " + node + " does not take this password for " + name
                                + ", or too many wrong ones were tried in the last minute");
    }

    /** Keeps the password out of logs. */
    @Override
    public String toString() {
        return name;
    }
}
