package org.ontobus.broker.webhooks;

import io.netty.util.NetUtil;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/**
 * Where the operator lets webhooks go. A URL's host must be listed as it is written. A name must also resolve to a public address, or
 * to one that is listed too, since whoever runs a name can point it into the node's own network.
 */
public final class AllowedHosts {
    private static final Pattern ENTRY = Pattern.compile(
            "(?:\\[(?<six>[0-9a-f:.]+)]|(?<bare>[0-9a-f]*:[0-9a-f]*:[0-9a-f:.]*)|(?<name>(?:\\*\\.)?[a-z0-9-]+(?:\\.[a-z0-9-]+)*+))"
                    + "(?:/(?<bits>\\d{1,3}))?(?::(?<port>\\d{1,5}))?");

    /** What is not routed on the internet, or leads by a tunnel to what may not be. */
    private static final List<Entry> INTERNAL = Stream.of(
                    "0.0.0.0/8",
                    "10.0.0.0/8",
                    "100.64.0.0/10",
                    "127.0.0.0/8",
                    "169.254.0.0/16",
                    "172.16.0.0/12",
                    "192.0.0.0/24",
                    "192.168.0.0/16",
                    "198.18.0.0/15",
                    "224.0.0.0/3",
                    "::/3",
                    "4000::/2",
                    "8000::/1",
                    "2001::/32",
                    "2002::/16")
            .map(Entry::parse)
            .toList();

    private final List<Entry> entries;
    private final Resolver resolver;

    /** Looks a name up. */
    public interface Resolver {
        InetAddress[] resolve(String name) throws UnknownHostException;
    }

    /** A name, or else a network of so many leading bits. A port of 0 is any. */
    public static final class Entry {
        private final String name;
        private final byte[] network;
        private final int bits;
        private final int port;

        private Entry(String name, byte[] network, int bits, int port) {
            this.name = name;
            this.network = network;
            this.bits = bits;
            this.port = port;
        }

        /** Throws a {@link RefusedException} if the text is none. */
        public static Entry parse(String text) {
            Matcher parts = ENTRY.matcher(text.strip().toLowerCase(Locale.ROOT));
            if (parts.matches()) {
                String name = parts.group("name");
                String host = name != null ? name : Objects.requireNonNullElse(parts.group("six"), parts.group("bare"));
                byte[] address = NetUtil.createByteArrayFromIpAddressString(host);
                int port = parts.group("port") == null ? 0 : Integer.parseInt(parts.group("port"));
                boolean portFits = parts.group("port") == null || (port > 0 && port <= 65_535);
                if (portFits && address != null) {
                    int bits = parts.group("bits") == null ? 8 * address.length : Integer.parseInt(parts.group("bits"));
                    if (bits <= 8 * address.length) {
                        return new Entry("", address, bits, port);
                    }
                } else if (portFits && name != null && parts.group("bits") == null && !name.matches("[*\\d.]+")) {
                    return new Entry(name, new byte[0], 0, port);
                }
            }
            throw new RefusedException(Problem.of(Code.BAD_CONFIGURATION, "this is no host to allow webhooks to")
                    .withFound(text)
                    .withAllowed("hooks.example.org, *.example.org, 10.1.2.3 or 10.1.0.0/16, each perhaps with :PORT"));
        }

        private boolean hasName(String host, int wanted) {
            return (port == 0 || port == wanted)
                    && (name.startsWith("*.") ? host.endsWith(name.substring(1)) : name.equals(host));
        }

        private boolean hasAddress(InetAddress address, int wanted) {
            byte[] bytes = address.getAddress();
            return (port == 0 || port == wanted)
                    && bytes.length == network.length
                    && new BigInteger(1, bytes).xor(new BigInteger(1, network)).bitLength() <= 8 * bytes.length - bits;
        }
    }

    public AllowedHosts(List<Entry> entries, Resolver resolver) {
        this.entries = List.copyOf(entries);
        this.resolver = resolver;
    }

    /**
     * The addresses that may be called for a URL. Connect to these, and not to the name, which could give others the next time. A name
     * that is not listed is not even looked up.
     *
     * @throws RefusedException if there are none
     */
    List<InetSocketAddress> addresses(Destination url) throws UnknownHostException {
        int port = url.port();
        byte[] numeric = NetUtil.createByteArrayFromIpAddressString(url.host());
        if (numeric != null) {
            InetAddress address = InetAddress.getByAddress(numeric);
            if (!isListed(address, port)) {
                throw unlisted(url);
            }
            return List.of(new InetSocketAddress(address, port));
        }
        if (entries.stream().noneMatch(entry -> entry.hasName(url.host(), port))) {
            throw unlisted(url);
        }
        List<InetSocketAddress> allowed = Stream.of(resolver.resolve(url.host()))
                .filter(address -> isListed(address, port)
                        || (url.host().equals("localhost")
                                ? address.isLoopbackAddress()
                                : INTERNAL.stream().noneMatch(network -> network.hasAddress(address, port))))
                .map(address -> new InetSocketAddress(address, port))
                .toList();
        if (allowed.isEmpty()) {
            throw new RefusedException(
                    Code.FORBIDDEN,
                    url.host()
                            + " resolves to an internal address, which the operator must allow too, with --webhook-allow");
        }
        return allowed;
    }

    private boolean isListed(InetAddress address, int port) {
        return entries.stream().anyMatch(entry -> entry.hasAddress(address, port));
    }

    private static RefusedException unlisted(Destination url) {
        return new RefusedException(
                Code.FORBIDDEN,
                "webhooks may not go to " + url + "; the operator can allow that with --webhook-allow " + url);
    }
}
