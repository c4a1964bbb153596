package org.ontobus.broker.registering;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.grid.Grid;
import org.ontobus.broker.grid.Hello;
import org.ontobus.broker.grid.Peer;
import org.ontobus.broker.storage.Charter;

/** Finds where the nodes of a grid disagree, or lack something. Safe for any thread. */
record Advisories(Grid grid, Registrar registrar, Holdings holdings, Supplier<Hello.Standing> own) {
    static String rivalry(List<Peer> rivals) {
        return "the grid has two logs, from two registrars or from one that was restored, and the other is on "
                + names(rivals) + "; choose with 'ontobus grid registrar NAME --force'";
    }

    List<String> list() {
        if (grid.isAlone()) {
            return grid.warnings();
        }
        List<String> warnings = new ArrayList<>(grid.warnings());
        Charter charter = grid.logbook().charter();
        String named = grid.settings().registrar();
        if (charter == null
                && named.isEmpty()
                && registrar.source() == null
                && !grid.roll().reachable().isEmpty()) {
            warnings.add("the grid has no registrar, so its schemas and rules cannot change"
                    + (holdings.rules().book().rules().isEmpty()
                            ? ""
                            : ", and this node's rules see only its own events")
                    + "; name one with --registrar");
        } else if (charter != null
                && !named.isEmpty()
                && !named.equals(charter.registrar().name())) {
            warnings.add("this node was started with --registrar " + named + ", but the registrar is "
                    + charter.registrar().name());
        }
        if (!registrar.rivals().isEmpty()) {
            warnings.add(rivalry(registrar.rivals()));
        }
        differentSchemas(charter).ifPresent(warnings::add);
        Stream.concat(
                        Stream.of(grid.roll().self().name()),
                        grid.roll().peers().stream().map(Peer::name))
                .collect(Collectors.groupingBy(name -> name, TreeMap::new, Collectors.counting()))
                .forEach((name, count) -> {
                    if (count > 1) {
                        warnings.add(count + " nodes are called " + name
                                + ", and only one can be a member; give each a --name, or retire the one that is gone");
                    }
                });
        return warnings;
    }

    /** Under a registrar, a node that was given no schemas wants the grid's. */
    private Optional<String> differentSchemas(@Nullable Charter charter) {
        String mine = own.get().given();
        List<Peer> others = grid.roll().reachable().stream()
                .filter(peer -> {
                    Hello.Standing standing = peer.standing();
                    String theirs = standing == null ? mine : standing.given();
                    // A node that has just joined is about to get the other's log.
                    boolean hasLog = charter != null || (standing != null && standing.position() != null);
                    return !theirs.equals(mine) && (!hasLog || (!theirs.isEmpty() && !mine.isEmpty()));
                })
                .toList();
        return others.isEmpty()
                ? Optional.empty()
                : Optional.of("this node was started with different --schemas than " + names(others)
                        + (charter == null
                                ? "; each reads events by its own"
                                : "; all use those of the registrar "
                                        + charter.registrar().name()));
    }

    private static String names(List<Peer> peers) {
        return peers.stream().map(Peer::name).sorted().collect(joining(", "));
    }
}
