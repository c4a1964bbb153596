package org.ontobus.manet.host;

/** Sends a datagram to whoever is in range. It never blocks, and promises nothing. */
public interface Radio {
    void transmit(byte[] datagram);
}
