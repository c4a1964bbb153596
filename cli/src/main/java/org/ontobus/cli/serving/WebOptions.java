package org.ontobus.cli.serving;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.Node;
import org.ontobus.broker.tls.TlsFiles;
import org.ontobus.cli.shell.Values;
import picocli.CommandLine.Option;

/** Where a node's HTTP port listens, and where its webhooks may go. */
final class WebOptions {
    @Option(
            names = "--http-host",
            paramLabel = "ADDRESS",
            converter = Values.Host.class,
            description = "The address that --http-port is bound to (default: 127.0.0.1).")
    String host = "127.0.0.1";

    @Option(
            names = "--http-origin",
            paramLabel = "URL",
            description =
                    "A further origin of the HTTP port, such as a proxy's https://bus.example.org. Repeat it for more.")
    List<String> origins = new ArrayList<>();

    @Option(
            names = "--webhook-allow",
            paramLabel = "HOST",
            description =
                    "Where webhooks may go: a name, *.DOMAIN, an address or a network, perhaps with :PORT (default: nowhere). Repeat it for more.")
    List<String> webhookHosts = new ArrayList<>();

    @Option(
            names = "--webhook-truststore",
            paramLabel = "FILE",
            description = "The certificates to trust in a webhook's server, as PEM (default: the JVM's).")
    @Nullable
    Path webhookTruststore;

    void apply(Node.Builder builder) {
        builder.httpHost(host);
        origins.forEach(builder::httpOrigin);
        webhookHosts.forEach(builder::allowWebhooksTo);
        if (webhookTruststore != null) {
            builder.webhookTrust(new TlsFiles().trusting(webhookTruststore, "").context());
        }
    }
}
