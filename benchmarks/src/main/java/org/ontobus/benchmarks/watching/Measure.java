package org.ontobus.benchmarks.watching;

/** What is sampled of the node's process, and how far it may rise and still count as flat. */
public enum Measure {
    HEAP("Heap after a full collection, MB", 1 << 20, 1.5),
    METASPACE("Metaspace, MB", 1 << 20, 1.5),
    DIRECT("Direct memory, MB", 1 << 20, 4),
    THREADS("Threads", 1, 4),
    FILES("Open files and sockets", 1, 6),
    /** The journal and the pages come and go by whole files. */
    DISK("Data folder, MB", 1 << 20, 6),
    STORED_FILES("Files in the data folder", 1, 10);

    public final String title;
    public final int unit;
    public final double allowance;

    Measure(String title, int unit, double allowance) {
        this.title = title;
        this.unit = unit;
        this.allowance = allowance;
    }
}
