package org.ontobus.manet.link;

import org.jspecify.annotations.Nullable;

/** Puts a datagram's head and tail around its body. Every datagram starts with its mark, and its sender's address. */
interface Wrapper {
    /** The mark's upper half. Then comes a bit for being sealed, and three for the version. */
    int MAGIC = 0xE0;

    int SEALED = 0x08;
    int VERSION = 1;
    int HEAD_BYTES = 5;

    int mark();

    int overhead();

    byte[] wrap(byte[] body);

    /** The body of a datagram that has this mark and is longer than the overhead; null, and counted, if it is refused. */
    byte @Nullable [] unwrap(int sender, byte[] datagram);
}
