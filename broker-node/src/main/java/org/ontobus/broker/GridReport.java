package org.ontobus.broker;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.artemis.Broker;
import org.ontobus.broker.grid.Grid;
import org.ontobus.broker.grid.Hello;
import org.ontobus.broker.grid.Peer;
import org.ontobus.broker.status.GridStatus;
import org.ontobus.broker.storage.Charter;
import org.ontobus.broker.storage.Member;

/** Gathers what one node knows of its grid. It asks no other node. */
final class GridReport {
    private GridReport() {}

    static GridStatus of(Grid grid, Broker.Services services, List<String> warnings) {
        Charter charter = grid.logbook().charter();
        Set<UUID> members = charter == null
                ? Set.of()
                : charter.members().stream().map(Member::id).collect(Collectors.toSet());
        Member self = grid.roll().self();
        long log = number(grid.logbook().position());
        List<GridStatus.NodeStatus> nodes = new ArrayList<>();
        nodes.add(new GridStatus.NodeStatus(
                self.name(),
                self.id().toString(),
                members.contains(self.id()),
                true,
                true,
                "",
                services.router().ontology().version(),
                log,
                services.router().subscriptions().size()));
        grid.roll().peers().stream().sorted(Comparator.comparing(Peer::name)).forEach(peer -> {
            UUID way = grid.roll().way(peer.id());
            Hello.Standing standing = peer.standing();
            nodes.add(new GridStatus.NodeStatus(
                    peer.name(),
                    peer.id().toString(),
                    members.contains(peer.id()),
                    peer.isReachable(),
                    grid.board().isCovered(peer),
                    way.equals(peer.id()) ? "" : grid.roll().nameOf(way),
                    standing == null ? "" : standing.ontology(),
                    number(peer.position()),
                    services.interests().countOf(peer.id())));
        });
        List<GridStatus.LinkStatus> links = new ArrayList<>(grid.links());
        grid.strangers()
                .forEach(address -> links.add(
                        new GridStatus.LinkStatus(address.toString(), address.toString(), false, false, 0, 0, 0, 0)));
        return new GridStatus(
                charter == null
                        ? grid.settings().registrar()
                        : charter.registrar().name(),
                log,
                grid.roll().isSelfRetired(),
                services.waiting().getAsLong(),
                nodes,
                links,
                services.unwanted().getAsLong(),
                services.moved().getAsLong(),
                grid.signalsDropped(),
                warnings);
    }

    private static long number(Charter.@Nullable Position position) {
        return position == null ? 0 : position.number();
    }
}
