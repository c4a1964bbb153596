package org.ontobus.manet.udp;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a node's datagrams go. With no interface and no neighbour, it multicasts on loopback, and so meets the other
 * nodes of this machine that have its port.
 *
 * @param port the same for all who share a medium; with 0 it takes a free one, and uses unicast alone
 * @param interfaces the names of those to broadcast or multicast on
 * @param group the multicast group; null to broadcast where the interface can
 * @param neighbours those that get each datagram by unicast
 */
public record UdpSettings(
        int port, List<String> interfaces, @Nullable InetAddress group, List<InetSocketAddress> neighbours) {
    public static final int USUAL_PORT = 6161;
    public static final UdpSettings DEFAULT = new UdpSettings(USUAL_PORT, List.of(), null, List.of());

    public UdpSettings {
        interfaces = interfaces.stream().distinct().toList();
        neighbours = List.copyOf(neighbours);
        if (port < 0 || port > 65_535) {
            throw new IllegalArgumentException("port is " + port + ", but must be from 0 to 65535");
        }
        if (group != null && !group.isMulticastAddress()) {
            throw new IllegalArgumentException("group is " + group.getHostAddress()
                    + ", but must be a multicast address, such as 239.255.61.61 or ff02::6161");
        }
        if (port == 0 && (group != null || !interfaces.isEmpty())) {
            throw new IllegalArgumentException(
                    "port is 0, but all who share an interface or a group need the same port");
        }
    }

    public UdpSettings at(int otherPort) {
        return new UdpSettings(otherPort, interfaces, group, neighbours);
    }

    public UdpSettings on(List<String> otherInterfaces) {
        return new UdpSettings(port, otherInterfaces, group, neighbours);
    }

    public UdpSettings toGroup(String address) {
        return new UdpSettings(port, interfaces, group(address), neighbours);
    }

    public UdpSettings andNeighbour(String host, int itsPort) {
        InetSocketAddress added = InetSocketAddress.createUnresolved(host, itsPort);
        return new UdpSettings(
                port,
                interfaces,
                group,
                Stream.concat(neighbours.stream(), Stream.of(added)).toList());
    }

    /** Unicast alone, from a free port of loopback to these others there. */
    public static UdpSettings loopback(int... neighbours) {
        return new UdpSettings(
                0,
                List.of(),
                null,
                IntStream.of(neighbours)
                        .mapToObj(each -> new InetSocketAddress(Medium.LOOPBACK, each))
                        .toList());
    }

    /** Reads a group's address, and never looks up a name. */
    public static InetAddress group(String address) {
        try {
            if (address.matches("((25[0-5]|2[0-4]\\d|1?\\d?\\d)(\\.(?!$)|$)){4}|\\p{XDigit}*:[\\p{XDigit}:]+")) {
                return InetAddress.getByName(address);
            }
        } catch (UnknownHostException e) {
            // It is refused below.
        }
        throw new IllegalArgumentException(
                "group is '" + address + "', but must be a multicast address, such as 239.255.61.61 or ff02::6161");
    }
}
