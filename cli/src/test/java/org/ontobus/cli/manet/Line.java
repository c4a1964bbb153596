package org.ontobus.cli.manet;

import java.io.IOException;
import java.util.List;

/** A place for nodes in which each hears only the one before it and the one after, and a fifth of all datagrams is lost. */
interface Line extends AutoCloseable {
    int LOSS_PERCENT = 20;

    /** The command under which a process runs at this node's place. */
    List<String> prefix(int node);

    /** The options that put a process, which is about to start, on this node's links. */
    List<String> radio(int node);

    /** Breaks or mends the link between this node and the next. */
    void cut(int node, boolean broken) throws IOException;

    /** How many datagrams chance has taken. */
    long lost() throws IOException;

    /** How many have met a broken link. */
    long stopped() throws IOException;

    @Override
    void close() throws IOException;
}
