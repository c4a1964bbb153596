package org.ontobus.ontology.work;

/** An evaluation has used up its {@link Budget}. It can happen for every event, so it has no stack trace. */
public final class CutOff extends RuntimeException {
    CutOff(String reason) {
        super(reason, null, false, false);
    }
}
