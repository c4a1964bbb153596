package org.ontobus.broker.artemis.bounding;

import java.util.function.LongSupplier;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.ontobus.broker.artemis.clustering.Links;
import org.ontobus.broker.grid.Grid;
import org.ontobus.broker.pressure.Bounds;
import org.ontobus.broker.pressure.Disk;
import org.ontobus.broker.pressure.Flags;
import org.ontobus.broker.storage.LimitStore;

/** What keeps a node's backlogs within their bounds. */
public record Pressure(Bounds bounds, Disk disk, Flags flags, Backlogs backlogs, Gate gate) {
    public static Pressure of(
            ActiveMQServer server, Bounds bounds, LongSupplier freeDisk, LimitStore limits, Links links, Grid grid) {
        String node = grid.roll().self().name();
        Disk disk = new Disk(freeDisk, bounds.minFreeDisk(), node);
        Flags flags = new Flags(grid.board());
        Backlogs backlogs = new Backlogs(bounds, disk, node, limits);
        return new Pressure(
                bounds, disk, flags, backlogs, new Gate(server, bounds, backlogs, disk, flags, links, grid.roll()));
    }
}
