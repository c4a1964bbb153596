package org.ontobus.manet.gateway;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.ontobus.manet.custody.Registration;
import org.ontobus.manet.station.Station;

/**
 * What a gateway knows of its mesh. It comes of what is on the air anyway, so a peer that only relays, beyond the gateway's
 * range, is not in it.
 *
 * @param waiting the events that wait for the node
 */
record Survey(int format, String name, int waiting, Map<String, Long> counts, List<Sighting> peers) {
    private static final int MOST_PEERS = 200;
    private static final int MOST_NAME_CHARS = 64;

    /** One peer. {@code via} is the neighbour behind which it lies, and {@code hops} is 0 where they are not known. */
    record Sighting(String address, String name, String via, int hops, boolean present, long published, int waiting) {}

    /** On the station's thread. */
    static Survey of(Station station, Upward upward, Map<String, Long> counts) {
        Map<Integer, Integer> ways = new TreeMap<>(station.post().ways());
        ways.values().removeIf(neighbour -> !station.link().isNeighbour(neighbour));
        station.link().neighbours().forEach(neighbour -> ways.put(neighbour, neighbour));
        Map<Integer, Integer> hops = new HashMap<>();
        station.multicast().sources().forEach(query -> hops.put(query.origin(), query.hops() + 1));

        // A peer has a new address at each start, and the latest counts.
        Map<Integer, String> names = station.custody().names();
        Map<String, Integer> latest = new HashMap<>();
        names.forEach((address, name) -> latest.put(name, address));
        Map<String, Integer> awaited = station.custody().awaited();
        Set<String> away = station.custody().registrations().stream()
                .filter(registration -> !registration.gateway())
                .map(Registration::name)
                .collect(Collectors.toCollection(TreeSet::new));

        List<Sighting> peers = new ArrayList<>();
        ways.forEach((address, via) -> {
            String name = names.getOrDefault(address, "");
            if (name.isEmpty() || address.equals(latest.get(name))) {
                boolean near = via.equals(address);
                away.remove(name);
                peers.add(new Sighting(
                        hex(address),
                        cut(name),
                        near ? "" : hex(via),
                        near ? 1 : hops.getOrDefault(address, 0),
                        true,
                        upward.takenFrom(name),
                        awaited.getOrDefault(name, 0)));
            }
        });
        peers.sort(Comparator.comparing((Sighting peer) -> !peer.via.isEmpty()).thenComparing(Sighting::name));
        away.forEach(name -> peers.add(
                new Sighting("", cut(name), "", 0, false, upward.takenFrom(name), awaited.getOrDefault(name, 0))));
        return new Survey(
                Json.FORMAT,
                station.settings().name(),
                upward.stock().size(),
                counts,
                peers.stream().limit(MOST_PEERS).toList());
    }

    private static String hex(int address) {
        return HexFormat.of().toHexDigits(address);
    }

    private static String cut(String name) {
        return name.length() <= MOST_NAME_CHARS ? name : name.substring(0, MOST_NAME_CHARS);
    }
}
