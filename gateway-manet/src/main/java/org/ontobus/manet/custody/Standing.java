package org.ontobus.manet.custody;

import org.ontobus.manet.wire.Garbage;

/** How a letter stands with one addressee. Of two reports, the later in this order holds. */
enum Standing {
    PENDING(0),
    DECLINED(1),
    TAKEN(2);

    final int code;

    Standing(int code) {
        this.code = code;
    }

    static Standing of(int code) {
        return switch (code) {
            case 0 -> PENDING;
            case 1 -> DECLINED;
            case 2 -> TAKEN;
            default -> throw new Garbage("no letter stands so");
        };
    }
}
