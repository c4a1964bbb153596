package org.ontobus.cli.http;

import java.net.URI;
import org.jspecify.annotations.Nullable;
import org.ontobus.cli.shell.LoginOptions;
import org.ontobus.cli.shell.TrustOptions;
import org.ontobus.cli.shell.Values;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The option of every command that uses a node's HTTP API. */
public final class NodeOption {
    @Option(
            names = "--node",
            paramLabel = "URL",
            converter = Values.HttpUrl.class,
            description = "The node's HTTP API (default: " + NodeApi.DEFAULT_URL + ").")
    public @Nullable URI url;

    @Mixin
    TrustOptions trust = new TrustOptions();

    @Mixin
    LoginOptions login = new LoginOptions();

    public NodeApi api() {
        return new NodeApi(
                        url == null ? URI.create(NodeApi.DEFAULT_URL) : url,
                        trust.truststore == null ? null : trust.trust(null).context())
                .as(login.get());
    }
}
