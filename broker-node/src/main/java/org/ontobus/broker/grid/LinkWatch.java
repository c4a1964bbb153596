package org.ontobus.broker.grid;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.ontobus.broker.status.GridStatus;

/** Tells a link that is stuck, or goes only one way, from one that is busy. Safe for any thread. */
final class LinkWatch {
    private final Roll roll;
    private final Wires wires;
    private final Duration stuckAfter;
    private final Map<UUID, Progress> progress = new HashMap<>();
    private final Map<UUID, Long> unansweredSinceNs = new HashMap<>();

    private record Progress(long sent, long sinceNs) {}

    LinkWatch(Roll roll, Wires wires, Duration stuckAfter) {
        this.roll = roll;
        this.wires = wires;
        this.stuckAfter = stuckAfter;
    }

    /** It must be called every second or so, to notice when a backlog begins. */
    synchronized List<GridStatus.LinkStatus> look() {
        Map<UUID, Wires.Traffic> all = wires.traffic();
        progress.keySet().retainAll(all.keySet());
        List<GridStatus.LinkStatus> links = new ArrayList<>();
        all.forEach((link, traffic) -> {
            Progress last = progress.get(link);
            if (last == null || traffic.backlog() == 0 || traffic.sent() != last.sent) {
                last = new Progress(traffic.sent(), roll.now());
                progress.put(link, last);
            }
            Peer peer = roll.peer(link);
            boolean neighbour = peer != null && peer.isNeighbour();
            if (neighbour || traffic.backlog() > 0) {
                links.add(new GridStatus.LinkStatus(
                        roll.nameOf(link),
                        peer == null ? "" : String.join(", ", peer.known.addresses()),
                        wires.isConnected(link),
                        traffic.backlog() > 0 && roll.now() - last.sinceNs > stuckAfter.toNanos(),
                        traffic.backlog(),
                        traffic.backlogBytes(),
                        traffic.sent(),
                        traffic.received()));
            }
        });
        links.sort(Comparator.comparing(GridStatus.LinkStatus::to));
        return links;
    }

    /** A node that cannot link back, as when it distrusts this one's certificate, has no way to say so. */
    synchronized List<String> warnings() {
        List<Peer> unheard = roll.peers().stream()
                .filter(peer -> peer.hello == null && wires.isConnected(peer.id()))
                .toList();
        unansweredSinceNs.keySet().retainAll(unheard.stream().map(Peer::id).toList());
        List<String> warnings = new ArrayList<>();
        for (Peer peer : unheard) {
            long sinceNs = unansweredSinceNs.computeIfAbsent(peer.id(), unused -> roll.now());
            if (roll.now() - sinceNs > stuckAfter.toNanos()) {
                warnings.add("the node at " + String.join(", ", peer.known.addresses())
                        + " takes this node's link, but makes none back; it must reach the address that this node"
                        + " advertises, and with TLS accept its certificate for that address");
            }
        }
        return warnings;
    }
}
