package org.ontobus.manet.udp;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.Inet4Address;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InterfaceAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/**
 * One interface, as a way to reach all who are on it.
 *
 * @param own this machine's address there
 * @param all the broadcast address or multicast group
 */
record Medium(NetworkInterface device, InetAddress own, InetAddress all) {
    static final InetAddress LOOPBACK = UdpSettings.group("127.0.0.1");

    private static final InetAddress USUAL_GROUP = UdpSettings.group("239.255.61.61");
    private static final InetAddress USUAL_IPV6_GROUP = UdpSettings.group("ff02::6161");
    private static final int LONGEST_PREFIX_WITH_BROADCAST = 30;

    static List<Medium> of(UdpSettings settings) throws IOException {
        List<Medium> media = new ArrayList<>();
        for (String name : settings.interfaces()) {
            media.add(on(named(name), settings.group()));
        }
        if (media.isEmpty()
                && (settings.group() != null
                        || (settings.port() != 0 && settings.neighbours().isEmpty()))) {
            NetworkInterface loopback = NetworkInterface.getByInetAddress(LOOPBACK);
            if (loopback == null) {
                throw new RefusedException(
                        Code.UNAVAILABLE, "the loopback interface is down; bring it up, or name another");
            }
            media.add(on(loopback, settings.group()));
        }
        return media;
    }

    private static NetworkInterface named(String name) throws SocketException {
        NetworkInterface device = NetworkInterface.getByName(name);
        if (device == null) {
            throw new RefusedException(Problem.of(Code.BAD_CONFIGURATION, "no interface of this name has an address")
                    .withFound(name)
                    .withAllowed(NetworkInterface.networkInterfaces()
                            .map(NetworkInterface::getName)
                            .sorted()
                            .collect(joining(", "))));
        }
        return device;
    }

    private static Medium on(NetworkInterface device, @Nullable InetAddress group) throws IOException {
        InterfaceAddress own = ownAddress(device, group);
        InetAddress all;
        if (own.getAddress() instanceof Inet6Address) {
            all = Inet6Address.getByAddress(
                    null, Objects.requireNonNullElse(group, USUAL_IPV6_GROUP).getAddress(), device.getIndex());
        } else if (group != null
                || device.isLoopback()
                || own.getNetworkPrefixLength() > LONGEST_PREFIX_WITH_BROADCAST) {
            all = Objects.requireNonNullElse(group, USUAL_GROUP);
        } else {
            all = broadcast(own);
        }
        return new Medium(device, own.getAddress(), all);
    }

    private static InterfaceAddress ownAddress(NetworkInterface device, @Nullable InetAddress group) {
        List<InterfaceAddress> fitting = device.getInterfaceAddresses().stream()
                .filter(each ->
                        group == null || group instanceof Inet4Address == each.getAddress() instanceof Inet4Address)
                .sorted(Comparator.comparing((InterfaceAddress each) -> each.getAddress() instanceof Inet6Address)
                        .thenComparing(each -> each.getAddress() instanceof Inet6Address
                                && !each.getAddress().isLinkLocalAddress()))
                .toList();
        if (fitting.isEmpty()) {
            throw new RefusedException(
                    Code.BAD_CONFIGURATION,
                    "the interface " + device.getName() + " has no IPv" + (group instanceof Inet6Address ? 6 : 4)
                            + " address, which the group needs");
        }
        return fitting.stream()
                .filter(each -> isUsable(each.getAddress()))
                .findFirst()
                .orElseThrow(() -> new RefusedException(
                        Code.UNAVAILABLE,
                        "no address of the interface " + device.getName()
                                + " can be used; a new IPv6 address takes a second or two, and a duplicate never can"));
    }

    /** An IPv6 address is listed while the link is still asked whether another has it, and also if one has. */
    private static boolean isUsable(InetAddress address) {
        try (DatagramSocket trial = new DatagramSocket(0, address)) {
            return true;
        } catch (SocketException e) {
            return false;
        }
    }

    /** An address that was added by hand often has none set, though the subnet's last one works. */
    private static InetAddress broadcast(InterfaceAddress own) throws UnknownHostException {
        int last = ByteBuffer.wrap(own.getAddress().getAddress()).getInt() | (-1 >>> own.getNetworkPrefixLength());
        return InetAddress.getByAddress(
                ByteBuffer.allocate(Integer.BYTES).putInt(last).array());
    }
}
