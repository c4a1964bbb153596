package org.ontobus.benchmarks.limits;

import java.io.IOException;
import java.nio.file.Path;
import javax.management.JMException;
import org.ontobus.benchmarks.harness.Resources;
import org.ontobus.benchmarks.watching.WatchedNode;
import org.ontobus.broker.Node;

/** The process of a node with all its defaults. */
public final class LimitedNode {
    private LimitedNode() {}

    public static void main(String[] arguments) throws IOException, JMException {
        Path data = Path.of(arguments[0]);
        WatchedNode.serve(
                Node.builder(data)
                        .schemas(Resources.schemas(LimitedNode.class, "note.xsd", "programs.ttl", "endless.xsl")),
                data);
    }
}
