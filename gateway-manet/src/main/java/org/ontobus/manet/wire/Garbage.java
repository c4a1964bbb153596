package org.ontobus.manet.wire;

/** Bytes that are not what they should be. It is an answer and not a fault, so it has no stack trace. */
public final class Garbage extends RuntimeException {
    public Garbage(String reason) {
        super(reason, null, false, false);
    }
}
