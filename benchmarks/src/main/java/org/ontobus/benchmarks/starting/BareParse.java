package org.ontobus.benchmarks.starting;

import org.apache.jena.riot.RDFParser;

/** Parses one file with Jena, and prints how many triples it has. */
public final class BareParse {
    private BareParse() {}

    public static void main(String[] arguments) {
        System.out.println(RDFParser.source(arguments[0]).toGraph().size());
    }
}
