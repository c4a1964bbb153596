package org.ontobus.manet.transcoding;

import java.util.concurrent.atomic.LongAdder;

/** Counts the values that could not be made smaller as the ontology says. */
final class Faults {
    final LongAdder images = new LongAdder();
    final LongAdder places = new LongAdder();
}
