package org.ontobus.ontology.problems;

import org.jetbrains.annotations.ApiStatus;

/**
 * Reckons what one document will take of the heap while it is read and written, and refuses one that would exhaust it. Within
 * the limit on its size, a document of tiny values or long prefixes can need a hundred times that size. Used by one thread.
 */
@ApiStatus.Internal
public final class Footprint {
    /** The bytes that one document may take. */
    public static final long ROOM = Runtime.getRuntime().maxMemory() / 3;

    /** A field of an event or a cell of a table, with its share of what is written. */
    public static final int VALUE = 400;

    /** An RDF statement, with its terms and its place in the indexes. */
    public static final int STATEMENT = 1000;

    /** An event beside its fields, with a message for it. */
    public static final int EVENT = 1500;

    private long left = ROOM;

    /** The bound of one of a node's stores: this, or a sixteenth of a heap that is small for it. */
    public static long ofStore(long most) {
        return Math.min(most, Runtime.getRuntime().maxMemory() / 16);
    }

    /** Comes before the bytes are taken. {@code line} is 0 if it is not known. */
    public void add(long bytes, int line) {
        left -= bytes;
        if (left < 0) {
            throw new RefusedException(Problem.of(
                            Code.TOO_LARGE,
                            "the document has too many values, or too long names, for a heap of " + ((3 * ROOM) >> 20)
                                    + " MiB; send it in parts, or raise -Xmx in JAVA_OPTS")
                    .at(line));
        }
    }
}
