package org.ontobus.benchmarks.soak;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import javax.management.JMException;
import org.ontobus.benchmarks.harness.Resources;
import org.ontobus.benchmarks.watching.WatchedNode;
import org.ontobus.broker.Node;
import org.ontobus.broker.lifecycle.Capacity;
import org.ontobus.broker.pressure.Bounds;

/** The process of the node that is soaked. */
public final class SoakedNode {
    private SoakedNode() {}

    public static void main(String[] arguments) throws IOException, JMException {
        Path data = Path.of(arguments[0]);
        // By default these fill over hours or days, and could not be told from a leak in minutes.
        Node.Builder builder = Node.builder(data)
                .schemas(Resources.schemas(SoakedNode.class, "reading.xsd", "notice.ttl"))
                .repeatWindow(Duration.ofSeconds(30))
                .rejectedCapacity(100)
                .artemis("journalCompactMinFiles", "2")
                .artemis("journalFileSize", Integer.toString(2 << 20))
                .lateCapacity(50)
                .active(new Capacity(500, Capacity.DEFAULT.bytes()))
                .bounds(Bounds.DEFAULT.withPageAfter(256 << 10));
        WatchedNode.serve(builder, data);
    }
}
