package org.ontobus.manet;

import java.time.Duration;

/**
 * The settings that peers and gateways share. A wrong value gives an {@link IllegalArgumentException} at once. Only their two
 * builders are meant to implement it.
 */
public interface RadioBuilder<B extends RadioBuilder<B>> {
    /** What it is known by, as a publisher and across restarts. No two nodes of a mesh may share one. */
    B name(String name);

    /** The mesh's UDP port, by default 6161. With 0 it takes a free one, and uses unicast alone. */
    B port(int port);

    /** Broadcasts on these interfaces. With no interface and no neighbour, it meets this machine's nodes on loopback. */
    B on(String... interfaces);

    /** Sends to this IPv4 or IPv6 multicast group in place of broadcasting. */
    B group(String address);

    /** Adds a node to send to by unicast. One of two naming the other is enough. */
    B neighbour(String host, int port);

    /** The largest datagram, from 200 bytes up, and by default 1200. */
    B mtu(int bytes);

    /** The most that it sends, by default 64,000. */
    B rate(int bytesPerSecond);

    /** Has packets encrypted and authenticated with the mesh's secret, of 16 characters or more. */
    B key(String secret);

    /** How often a source renews its routes: from 100 ms to the default of 3 s, and the same on all nodes of a mesh. */
    B queryPeriod(Duration period);
}
